"""Variables and arrays as bytes. They stay Python's values, and only those touched are packed."""

from bisect import bisect_right

from basic.interpreter.memory.heap import text_address
from basic.interpreter.memory.slots import Array, ArrayElement, Slot, ValueCell, header
from basic.interpreter.memory.space import Space
from basic.language.values import convert
from basic.language.values.types import STRING


def find(space: Space, address: int) -> tuple[Slot, int] | None:
    """The slot that has a byte at `address`, and which of its bytes that is."""
    if address >= space.arrays_start:
        if found := find_in_array(space, address):
            array, offset = found
            index, within = divmod(offset, array.type.size)
            return ArrayElement(array, index), within
        return None
    offset = address - space.variables_start
    if before := bisect_right(space.cells, offset, key=_offset):
        cell = space.cells[before - 1]
        if (within := offset - _offset(cell)) < cell.type.size:
            return cell, within
    return None


def find_in_array(space: Space, address: int) -> tuple[Array, int] | None:
    """An array, and how many bytes into its values `address` lies."""
    for array in space.arrays:
        offset = address - space.arrays_start - array.start
        if 0 <= offset < len(array.values) * array.type.size:
            return array, offset
    return None


def packed(slot: Slot) -> bytes:
    """A number's bytes, or a string's descriptor."""
    if slot.type is STRING:
        return descriptor(len(slot.value), text_address(slot))
    return convert.to_bytes(slot.type, slot.value)


def descriptor(length: int, address: int) -> bytes:
    return bytes([length]) + (address & 0xFFFF).to_bytes(2, "little")


def header_byte(space: Space, address: int) -> int:
    """For an address among the variables and arrays that is in no value."""
    if address < space.arrays_start:
        offset = address - space.variables_start
        cell = space.cells[bisect_right(space.cells, offset, key=_offset)]
        return header(cell.name)[offset - _offset(cell)]
    offset = address - space.arrays_start
    array = next(array for array in space.arrays if array.start > offset)
    return array.header(array.extents)[offset - array.start]


def _offset(cell: ValueCell) -> int:
    return cell.offset or 0
