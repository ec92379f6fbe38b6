"""The 8086's registers. Instructions know them by number; everyone else by name."""

AX, CX, DX, BX, SP, BP, SI, DI = range(8)
ES, CS, SS, DS = range(4)

_ALWAYS_SET = 0xF002  # the bits of the flags word that mean nothing


class Size:
    """A byte or a word. Most opcodes come in pairs, whose lowest bit says which is meant."""

    def __init__(self, length: int) -> None:
        self.length = length  # in bytes
        self.bits = 8 * length
        self.mask = (1 << self.bits) - 1
        self.top_bit = 1 << self.bits - 1

    def signed(self, value: int) -> int:
        """Reads the top bit as a sign: the byte FEh is -2."""
        return (value ^ self.top_bit) - self.top_bit


BYTE, WORD = SIZES = Size(1), Size(2)


class _Word:
    def __init__(self, number: int) -> None:
        self.number = number

    def __get__(self, registers: "Registers", owner: type) -> int:
        return registers.words[self.number]

    def __set__(self, registers: "Registers", value: int) -> None:
        registers.words[self.number] = value & 0xFFFF


class _Half:
    def __init__(self, number: int, shift: int) -> None:
        self.number, self.shift = number, shift

    def __get__(self, registers: "Registers", owner: type) -> int:
        return registers.words[self.number] >> self.shift & 0xFF

    def __set__(self, registers: "Registers", value: int) -> None:
        other_half = registers.words[self.number] & 0xFF00 >> self.shift
        registers.words[self.number] = other_half | (value & 0xFF) << self.shift


class _Segment:
    def __init__(self, number: int) -> None:
        self.number = number

    def __get__(self, registers: "Registers", owner: type) -> int:
        return registers.segments[self.number]

    def __set__(self, registers: "Registers", value: int) -> None:
        registers.segments[self.number] = value & 0xFFFF


class Registers:
    """A register is never negative, and keeps only as many bits as it has room for."""

    ax, cx, dx, bx = _Word(AX), _Word(CX), _Word(DX), _Word(BX)
    sp, bp, si, di = _Word(SP), _Word(BP), _Word(SI), _Word(DI)
    al, cl, dl, bl = _Half(AX, 0), _Half(CX, 0), _Half(DX, 0), _Half(BX, 0)
    ah, ch, dh, bh = _Half(AX, 8), _Half(CX, 8), _Half(DX, 8), _Half(BX, 8)
    es, cs, ss, ds = _Segment(ES), _Segment(CS), _Segment(SS), _Segment(DS)

    def __init__(self) -> None:
        self.words = [0] * 8
        self.segments = [0] * 4
        self._ip = 0
        # The flags are kept apart, since they are set far more often than read as a word.
        self.carry = False
        self.parity = False  # the result's low byte has an even number of ones
        self.half_carry = False  # out of the lowest four bits, for decimal arithmetic
        self.zero = False
        self.sign = False
        self.trap = False  # interrupt 1 follows each instruction
        self.interruptible = False
        self.backwards = False  # the direction of the string instructions
        self.overflow = False

    @property
    def ip(self) -> int:
        return self._ip

    @ip.setter
    def ip(self, value: int) -> None:
        self._ip = value & 0xFFFF

    @property
    def flags(self) -> int:
        return (
            _ALWAYS_SET
            | self.carry
            | self.parity << 2
            | self.half_carry << 4
            | self.zero << 6
            | self.sign << 7
            | self.trap << 8
            | self.interruptible << 9
            | self.backwards << 10
            | self.overflow << 11
        )

    @flags.setter
    def flags(self, word: int) -> None:
        self.carry = word & 1 != 0
        self.parity = word & 1 << 2 != 0
        self.half_carry = word & 1 << 4 != 0
        self.zero = word & 1 << 6 != 0
        self.sign = word & 1 << 7 != 0
        self.trap = word & 1 << 8 != 0
        self.interruptible = word & 1 << 9 != 0
        self.backwards = word & 1 << 10 != 0
        self.overflow = word & 1 << 11 != 0
