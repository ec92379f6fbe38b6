"""PEEK, POKE and their kin: addresses, ports and memory images."""

import struct

from basic.base.errors import BasicError, Error
from basic.interpreter.memory.segment import OWN_SEGMENT
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Evaluate, Expression, Step
from basic.interpreter.runtime.binding.registry import (
    ADDRESS,
    ANY,
    BYTE,
    Judged,
    Junk,
    command,
    expression,
    function,
    statement,
)
from basic.interpreter.runtime.binding.strings import made
from basic.interpreter.runtime.editing import refuse_protected
from basic.interpreter.runtime.error_trap import DIRECT_LINE
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Node
from basic.language.values.integer import wrap
from basic.language.values.types import INTEGER, SINGLE, STRING, Typed
from basic.pc.bus import linear

_IMAGE_MARK = 0xFD
_IMAGE_HEADER = struct.Struct("<BHHH")  # the mark, segment, offset and length
_PORT_WAIT = 0.001


@command("def_seg", ADDRESS)
def define_segment(machine: Machine, segment: int | None) -> None:
    """The segment for PEEK, POKE, BLOAD and BSAVE."""
    machine.def_seg = OWN_SEGMENT if segment is None else segment


@expression("PEEK", polls=True, returns=INTEGER)
def peek(binder: Binder, argument: Node) -> Expression:
    """The byte at an offset in DEF SEG's segment."""
    machine, offset = binder.machine, _offset(binder, argument)
    line = binder.statement.line.number

    def read() -> int:
        at = offset()
        machine.workspace.current_line = DIRECT_LINE if line is None else line
        return machine.pc.bus.read(linear(machine.def_seg, at))

    return Expression(INTEGER, read, whole_up_to=255)


@statement("poke", holds=(6, 8), shows="memory")
def poke(binder: Binder, first: Node, second: Node) -> Step:
    """Store a byte at an offset in DEF SEG's segment."""
    machine, offset, byte = binder.machine, _offset(binder, first), binder.value(second, BYTE)

    def write() -> None:
        machine.pc.bus.write(linear(machine.def_seg, offset()), byte())
        machine.segment.settle()

    return write


def _refuse_prying(binder: Binder) -> None:
    """A protected program may look at memory and change it, but its user may not."""
    if binder.statement.line.number is None:
        refuse_protected(binder.machine)


def _offset(binder: Binder, tree: Node) -> Evaluate:
    _refuse_prying(binder)
    return binder.value(tree, ADDRESS)


@expression("varptr", holds=(2,), stores=slice(None), updates=True)
def variable_address(binder: Binder, target: Node) -> Expression:
    """Where a variable's value lies in BASIC's segment."""
    address = _bind_address(binder, target)
    return Expression(INTEGER, lambda: wrap(address()))


@expression("varptr_text", holds=(2,))
def variable_pointer(binder: Binder, target: Node) -> Expression:
    """A variable's type and address in three bytes, for DRAW and PLAY."""
    address, size = _bind_address(binder, target), binder.expression(target).type.size
    return made(binder.machine.heap, lambda: struct.pack("<BH", size, address()))


def _bind_address(binder: Binder, target: Node) -> Evaluate:
    address_of = binder.machine.space.address_of
    if target.rule == "cut_short":  # the bracket is missed before the variable is
        return binder.expression(target).evaluate
    locate = binder.slot_read(target) or binder.place(target).locate
    return lambda: address_of(locate())


def _file_number(machine: Machine, number: int) -> int:
    if number > machine.settings.max_files:
        raise BasicError(Error.BAD_FILE_NUMBER)
    return number


@function("varptr_file", Judged(BYTE, _file_number), returns=INTEGER, of_machine=True)
def file_block_address(machine: Machine, number: int) -> int:
    """Where a file number's block lies in BASIC's segment."""
    return wrap(machine.settings.file_address(number))


@function("FRE", ANY, returns=SINGLE, of_machine=True, dummy=True)
def free_bytes(machine: Machine, argument: Typed) -> int:
    """Free memory; a string argument collects garbage first."""
    if argument.type is STRING:
        machine.heap.collect_garbage()
    return machine.heap.free & 0xFFFF


@function("INP", ADDRESS, returns=INTEGER, of_machine=True, polls=True, consumes=True)
def port_in(machine: Machine, port: int) -> int:
    """The byte that a port gives."""
    return machine.pc.bus.port_in(port)


@command("out", ADDRESS, BYTE)
def port_out(machine: Machine, port: int, byte: int) -> None:
    """Send a byte to a port."""
    machine.pc.bus.port_out(port, byte)


@command("wait", ADDRESS, BYTE, BYTE, polls=True)
def wait(machine: Machine, port: int, mask: int, flip: int | None) -> None:
    """Wait until some of a port's bits are set, after flipping others."""
    while not (machine.pc.bus.port_in(port) ^ (flip or 0)) & mask:
        machine.host.wait(_PORT_WAIT)
        machine.host.poll()
        machine.keyboard.check_break()


@command("bsave", STRING, ADDRESS, ADDRESS, junk=Junk.REFUSED, files=(0,))
def save_memory(machine: Machine, name: bytes, offset: int, size: int) -> None:
    """Save a memory image."""
    refuse_protected(machine)
    segment = machine.def_seg
    header = _IMAGE_HEADER.pack(_IMAGE_MARK, segment, offset, size)
    data = machine.pc.bus.read_block(linear(segment, offset), size)
    machine.files.write_whole(name, header + data + b"\x1a", b"BAS")


@statement("bload", junk=Junk.REFUSED, delegates=True, shows="memory", files=(0,))
def load_memory(binder: Binder, first: Node, second: Node | None) -> Step:
    """Load a memory image."""
    _refuse_prying(binder)
    name, offset = binder.value(first, STRING), binder.optional(second, ADDRESS)
    return lambda: _load_image(binder.machine, name(), offset())


def _load_image(machine: Machine, name: bytes, offset: int | None) -> None:
    data = machine.files.read_whole(name, b"BAS")
    if len(data) < _IMAGE_HEADER.size or data[0] != _IMAGE_MARK:
        raise BasicError(Error.BAD_FILE_MODE)
    _, segment, saved_offset, size = _IMAGE_HEADER.unpack_from(data)
    if offset is None:
        offset = saved_offset
    else:
        segment = machine.def_seg
    machine.pc.bus.write_block(linear(segment, offset), data[_IMAGE_HEADER.size :][:size])
    machine.segment.settle()
