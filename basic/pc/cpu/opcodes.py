"""Which function carries out each opcode.

An instruction is given its opcode, since the bits often hold a size, a direction or a register.
"""

from collections.abc import Callable, Iterable

from basic.pc.cpu import arithmetic, jumps, moves, shifts, stack, strings
from basic.pc.cpu.core import Core
from basic.pc.cpu.operands import Operand, decode
from basic.pc.cpu.registers import SIZES, WORD, Size

Instruction = Callable[[Core, int], None]


def _group(members: dict[int, Callable[[Core, Size, Operand], None]]) -> Instruction:
    """Instructions of one operand share an opcode: the ModR/M byte's field tells them apart."""

    def choose(cpu: Core, opcode: int) -> None:
        size = SIZES[opcode & 1]
        field, operand = decode(cpu, size)
        if field not in members:
            raise cpu.reject()
        members[field](cpu, size, operand)

    return choose


def _escape(cpu: Core, opcode: int) -> None:
    """An instruction for the coprocessor. There is none, so it is passed over."""
    decode(cpu, WORD)


def _wait(cpu: Core, opcode: int) -> None:
    """With no coprocessor there is nothing to wait for."""


def _unknown(cpu: Core, opcode: int) -> None:
    raise cpu.reject()


_UNARY = _group(
    {
        0: arithmetic.test_constant,  # TEST
        2: arithmetic.invert,  # NOT
        3: arithmetic.negate,  # NEG
        4: arithmetic.multiply,  # MUL
        5: arithmetic.multiply_signed,  # IMUL
        6: arithmetic.divide,  # DIV
        7: arithmetic.divide_signed,  # IDIV
    }
)
_ON_A_BYTE = _group({0: arithmetic.increment, 1: arithmetic.decrement})
_ON_A_WORD = _group(
    {
        0: arithmetic.increment,
        1: arithmetic.decrement,
        2: jumps.call_near_through,
        3: jumps.call_far_through,
        4: jumps.jump_near_through,
        5: jumps.jump_far_through,
        6: stack.push,
    }
)

_OF_THE_8086: dict[Iterable[int], Instruction] = {
    # Below 40h, ADD, OR, ADC, SBB, AND, SUB, XOR and CMP each have a row of eight opcodes.
    tuple(code for code in range(0x40) if code & 7 < 4): arithmetic.operate,
    tuple(code for code in range(0x40) if code & 7 in (4, 5)): arithmetic.operate_on_accumulator,
    (0x06, 0x0E, 0x16, 0x1E): stack.push_segment,
    (0x07, 0x17, 0x1F): stack.pop_segment,
    (0x27, 0x2F): arithmetic.adjust_packed,  # DAA, DAS
    (0x37, 0x3F): arithmetic.adjust_unpacked,  # AAA, AAS
    range(0x40, 0x48): arithmetic.increment_register,
    range(0x48, 0x50): arithmetic.decrement_register,
    range(0x50, 0x58): stack.push_register,
    range(0x58, 0x60): stack.pop_register,
    range(0x70, 0x80): jumps.jump_on_condition,
    range(0x80, 0x84): arithmetic.operate_with_constant,
    (0x84, 0x85): arithmetic.test,
    (0x86, 0x87): moves.exchange,
    range(0x88, 0x8C): moves.move,
    (0x8C,): moves.move_from_segment,
    (0x8D,): moves.load_address,  # LEA
    (0x8E,): moves.move_to_segment,
    (0x8F,): _group({0: stack.pop}),
    range(0x90, 0x98): moves.exchange_with_ax,
    (0x98,): arithmetic.extend_byte,  # CBW
    (0x99,): arithmetic.extend_word,  # CWD
    (0x9A,): jumps.call_far,
    (0x9B,): _wait,
    (0x9C,): stack.push_flags,
    (0x9D,): stack.pop_flags,
    (0x9E,): moves.ah_to_flags,  # SAHF
    (0x9F,): moves.flags_to_ah,  # LAHF
    range(0xA0, 0xA4): moves.move_accumulator,
    (0xA4, 0xA5): strings.move,  # MOVS
    (0xA6, 0xA7): strings.compare,  # CMPS
    (0xA8, 0xA9): arithmetic.test_accumulator,
    (0xAA, 0xAB): strings.store,  # STOS
    (0xAC, 0xAD): strings.load,  # LODS
    (0xAE, 0xAF): strings.scan,  # SCAS
    range(0xB0, 0xC0): moves.move_constant_to_register,
    (0xC2, 0xC3, 0xCA, 0xCB): jumps.return_,  # RET, RETF
    (0xC4, 0xC5): moves.load_far_pointer,  # LES, LDS
    (0xC6, 0xC7): _group({0: moves.move_constant}),
    (0xCC,): jumps.interrupt_for_breakpoint,
    (0xCD,): jumps.interrupt,
    (0xCE,): jumps.interrupt_on_overflow,
    (0xCF,): jumps.return_from_interrupt,
    range(0xD0, 0xD4): shifts.shift,
    (0xD4,): arithmetic.split_digits,  # AAM
    (0xD5,): arithmetic.join_digits,  # AAD
    (0xD7,): moves.translate,  # XLAT
    range(0xD8, 0xE0): _escape,
    (0xE0, 0xE1): jumps.loop_on_condition,  # LOOPNE, LOOPE
    (0xE2,): jumps.loop,
    (0xE3,): jumps.jump_if_cx_is_zero,
    (0xE4, 0xE5, 0xEC, 0xED): moves.port_in,
    (0xE6, 0xE7, 0xEE, 0xEF): moves.port_out,
    (0xE8,): jumps.call_near,
    (0xE9,): jumps.jump_near,
    (0xEA,): jumps.jump_far,
    (0xEB,): jumps.jump_short,
    (0xF4,): jumps.halt,
    (0xF5,): moves.complement_carry,  # CMC
    (0xF6, 0xF7): _UNARY,
    (0xF8, 0xF9): moves.set_carry,  # CLC, STC
    (0xFA, 0xFB): moves.set_interruptible,  # CLI, STI
    (0xFC, 0xFD): moves.set_direction,  # CLD, STD
    (0xFE,): _ON_A_BYTE,
    (0xFF,): _ON_A_WORD,
}

# Routines written on later PCs use these. On the 8086 their opcodes are undocumented.
_OF_THE_80186: dict[Iterable[int], Instruction] = {
    (0x60,): stack.push_all,  # PUSHA
    (0x61,): stack.pop_all,  # POPA
    (0x68, 0x6A): stack.push_constant,
    (0x69, 0x6B): arithmetic.multiply_by_constant,
    (0x6C, 0x6D): strings.port_in,  # INS
    (0x6E, 0x6F): strings.port_out,  # OUTS
    (0xC0, 0xC1): shifts.shift,
    (0xC8,): stack.enter,
    (0xC9,): stack.leave,
}

_KNOWN = {
    opcode: instruction
    for opcodes, instruction in (_OF_THE_8086 | _OF_THE_80186).items()
    for opcode in opcodes
}
INSTRUCTIONS = [_KNOWN.get(opcode, _unknown) for opcode in range(256)]
