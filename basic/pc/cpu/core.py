"""What instructions work with: the registers, memory by segment and offset, and the stack."""

from basic.pc.bus import PAGE_BITS, WRAP, Bus
from basic.pc.cpu.registers import BYTE, CS, SP, SS, WORD, Registers, Size


class UnknownInstruction(Exception):
    """`code` is the instruction's bytes as far as they were read. CS:IP is left at the first."""

    def __init__(self, code: bytes, segment: int, offset: int) -> None:
        super().__init__(
            f"unknown instruction {code.hex(' ').upper()} at {segment:04X}:{offset:04X}"
        )
        self.code, self.segment, self.offset = code, segment, offset


class Halted(Exception):
    """Carries a HLT out of the run loop."""


class Core(Registers):
    def __init__(self, bus: Bus) -> None:
        super().__init__()
        self.bus = bus
        self.budget = 0  # how many more instructions this run may take
        # About the instruction in hand:
        self.start = 0  # the offset of its first byte
        self.override: int | None = None  # the segment register that a prefix named
        self.repeat: int | None = None  # its REP prefix
        self.loaded_ss = False  # if so, nothing may interrupt before the next has loaded SP

    def read(self, segment: int, offset: int, size: Size) -> int:
        """A word at offset FFFFh has its high byte at offset 0 of the same segment."""
        base, read = segment << 4, self.bus.read
        low = read(base + (offset & 0xFFFF) & WRAP)
        return low if size is BYTE else low | read(base + (offset + 1 & 0xFFFF) & WRAP) << 8

    def write(self, segment: int, offset: int, size: Size, value: int) -> None:
        base, write = segment << 4, self.bus.write
        write(base + (offset & 0xFFFF) & WRAP, value & 0xFF)
        if size is WORD:
            write(base + (offset + 1 & 0xFFFF) & WRAP, value >> 8 & 0xFF)

    def data_segment(self, usual: int) -> int:
        """The value of the `usual` segment register, unless a prefix named another."""
        return self.segments[usual if self.override is None else self.override]

    def fetch_byte(self) -> int:
        """The next byte of code. Nothing is read ahead or remembered: routines patch themselves."""
        ip, bus = self._ip, self.bus
        self._ip = ip + 1 & 0xFFFF
        address = (self.segments[CS] << 4) + ip & WRAP
        return bus.read(address) if bus.regions[address >> PAGE_BITS] else bus.ram[address]

    def fetch_signed_byte(self) -> int:
        return BYTE.signed(self.fetch_byte())

    def fetch_word(self) -> int:
        return self.fetch_byte() | self.fetch_byte() << 8

    def fetch(self, size: Size) -> int:
        return self.fetch_byte() if size is BYTE else self.fetch_word()

    def push(self, word: int) -> None:
        top = self.words[SP] = self.words[SP] - 2 & 0xFFFF
        self.write(self.segments[SS], top, WORD, word)

    def pop(self) -> int:
        top = self.words[SP]
        self.words[SP] = top + 2 & 0xFFFF
        return self.read(self.segments[SS], top, WORD)

    def call_far(self, segment: int, offset: int) -> None:
        self.push(self.cs)
        self.push(self.ip)
        self.cs, self.ip = segment, offset

    def interrupt(self, number: int) -> None:
        """Enters the handler whose address is in the table at the bottom of memory."""
        offset, segment = self.read(0, 4 * number, WORD), self.read(0, 4 * number + 2, WORD)
        self.push(self.flags)
        self.interruptible = self.trap = False
        self.call_far(segment, offset)

    def return_from_interrupt(self) -> None:
        self.ip = self.pop()
        self.cs = self.pop()
        self.flags = self.pop()

    def reject(self) -> UnknownInstruction:
        """Goes back to the start of the instruction in hand, and gives the error to raise."""
        length = self.ip - self.start & 0xFFFF
        code = bytes(self.read(self.cs, self.start + n, BYTE) for n in range(length))
        self.ip = self.start
        return UnknownInstruction(code, self.cs, self.ip)
