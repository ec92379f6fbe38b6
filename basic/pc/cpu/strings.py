"""The string instructions, which walk from DS:SI, to ES:DI, and with a REP prefix do so CX times.

A long repetition is done in stints. Between them IP points at the instruction again, and the
registers say what is left to do, which is how the real chip lets an interrupt in.
"""

from collections.abc import Callable

from basic.pc.bus import PAGE_BITS, SIZE, Region, linear
from basic.pc.cpu import alu
from basic.pc.cpu.core import Core
from basic.pc.cpu.moves import read_port, write_port
from basic.pc.cpu.operands import ACCUMULATOR, Memory
from basic.pc.cpu.registers import DI, DS, SI, SIZES, Size

REPEAT_WHILE_UNEQUAL, REPEAT = 0xF2, 0xF3

_STINT = 256  # repetitions, one at a time
_BLOCK_STINT = 2048  # repetitions, all at once
_BYTES_PER_INSTRUCTION = 8  # what a block counts as, in the run's budget


def move(cpu: Core, opcode: int) -> None:
    size = SIZES[opcode & 1]
    if not _move_block(cpu, size):
        _repeat(cpu, lambda: _target(cpu, size).write(cpu, _source(cpu, size).read(cpu)))


def store(cpu: Core, opcode: int) -> None:
    size = SIZES[opcode & 1]
    if not _store_block(cpu, size):
        _repeat(cpu, lambda: _target(cpu, size).write(cpu, cpu.ax))


def load(cpu: Core, opcode: int) -> None:
    size = SIZES[opcode & 1]
    _repeat(cpu, lambda: ACCUMULATOR[size].write(cpu, _source(cpu, size).read(cpu)))


def compare(cpu: Core, opcode: int) -> None:
    size = SIZES[opcode & 1]
    _repeat(cpu, lambda: _compare(cpu, size, _source(cpu, size).read(cpu)), comparing=True)


def scan(cpu: Core, opcode: int) -> None:
    size = SIZES[opcode & 1]
    _repeat(cpu, lambda: _compare(cpu, size, ACCUMULATOR[size].read(cpu)), comparing=True)


def port_in(cpu: Core, opcode: int) -> None:
    size = SIZES[opcode & 1]
    _repeat(cpu, lambda: _target(cpu, size).write(cpu, read_port(cpu, cpu.dx, size)))


def port_out(cpu: Core, opcode: int) -> None:
    size = SIZES[opcode & 1]
    _repeat(cpu, lambda: write_port(cpu, cpu.dx, size, _source(cpu, size).read(cpu)))


def _compare(cpu: Core, size: Size, value: int) -> None:
    alu.subtract(cpu, size, value, _target(cpu, size).read(cpu))


def _source(cpu: Core, size: Size) -> Memory:
    return Memory(cpu.data_segment(DS), _advance(cpu, SI, size), size)


def _target(cpu: Core, size: Size) -> Memory:
    return Memory(cpu.es, _advance(cpu, DI, size), size)


def _advance(cpu: Core, index: int, size: Size) -> int:
    """Steps an index register past one element, and gives that element's offset."""
    offset = cpu.words[index]
    cpu.words[index] = offset + (-size.length if cpu.backwards else size.length) & 0xFFFF
    return offset


def _repeat(cpu: Core, once: Callable[[], None], comparing: bool = False) -> None:
    if cpu.repeat is None:
        once()
        return
    for _ in range(min(cpu.cx, _STINT)):
        once()
        cpu.cx -= 1
        cpu.budget -= 1
        if comparing and cpu.zero != (cpu.repeat == REPEAT):
            return
    if cpu.cx:
        cpu.ip = cpu.start


# The rest is for speed only: filling or copying a screen as a block, where that comes to the same.


def _store_block(cpu: Core, size: Size) -> bool:
    length = _block_length(cpu, size)
    if not length or _wraps(cpu.es, cpu.di, length):
        return False
    element = cpu.ax.to_bytes(2, "little")[: size.length]
    _write_block(cpu, size, element * (length // size.length))
    return True


def _move_block(cpu: Core, size: Size) -> bool:
    length, segment = _block_length(cpu, size), cpu.data_segment(DS)
    if not length or _wraps(segment, cpu.si, length) or _wraps(cpu.es, cpu.di, length):
        return False
    source, target = linear(segment, cpu.si), linear(cpu.es, cpu.di)
    if source < target < source + length:  # the copy would read what it has written
        return False
    if _regions(cpu, source, length) & _regions(cpu, target, length):
        return False  # on an EGA, each read loads the latches for the write that follows
    _write_block(cpu, size, cpu.bus.read_block(source, length))
    cpu.si += length
    return True


def _block_length(cpu: Core, size: Size) -> int:
    return 0 if cpu.repeat is None or cpu.backwards else min(cpu.cx, _BLOCK_STINT) * size.length


def _wraps(segment: int, offset: int, length: int) -> bool:
    return offset + length > 0x10000 or linear(segment, offset) + length > SIZE


def _regions(cpu: Core, address: int, length: int) -> set[Region]:
    first, last = address >> PAGE_BITS, address + length - 1 >> PAGE_BITS
    return {region for region in cpu.bus.regions[first : last + 1] if region}


def _write_block(cpu: Core, size: Size, data: bytes) -> None:
    cpu.bus.write_block(linear(cpu.es, cpu.di), data)
    cpu.di += len(data)
    cpu.cx -= len(data) // size.length
    cpu.budget -= len(data) // _BYTES_PER_INSTRUCTION
    if cpu.cx:
        cpu.ip = cpu.start
