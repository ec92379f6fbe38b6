"""Simple variables, each a cell that closures hold on to, and arrays, each a flat list."""

from collections.abc import Sequence

from basic.base.errors import BasicError, Error
from basic.interpreter.memory.heap import Heap
from basic.interpreter.memory.slots import Array, ValueCell, header, marked
from basic.language.values import integer
from basic.language.values.types import Type

DEFAULT_BOUND = 10
_LAST_ADDRESS = 0xFFFF


class SimpleVariables:
    """Names always end in their type's suffix."""

    def __init__(self, heap: Heap) -> None:
        self._cells: dict[str, ValueCell] = {}
        self._heap, self._space = heap, heap.space

    def clear(self) -> None:
        self._cells.clear()

    def cell(self, name: str) -> ValueCell:
        if name not in self._cells:
            self._cells[name] = ValueCell(Type(name[-1]), name=name)
        return self._cells[name]

    def create(self, name: str) -> ValueCell:
        """The arrays move up to make room."""
        cell, space = self.cell(name), self._space
        if cell.offset is None:
            size = len(header(name)) + cell.type.size
            self._heap.make_room(size, Error.OUT_OF_MEMORY)
            space.arrays_start += size
            space.arrays_end += size
            cell.offset = space.arrays_start - cell.type.size - space.variables_start
            space.cells.append(cell)
        return cell

    def mark(self, name: str) -> None:
        """The variable keeps its room, but its name no longer finds it."""
        if self.cell(name).offset is not None:
            cell = self._cells[marked(name)] = self._cells.pop(name)
            cell.name = marked(name)


class Arrays:
    """The first subscript changes fastest."""

    def __init__(self, heap: Heap) -> None:
        self.base = 0
        self._base_is_set = False
        self._arrays: dict[str, Array] = {}
        self._heap, self._space = heap, heap.space

    def clear(self) -> None:
        self.forget()
        self.base, self._base_is_set = 0, False

    def forget(self) -> None:
        """The arrays go, and OPTION BASE stays."""
        self._arrays.clear()

    def array(self, name: str) -> Array:
        if name not in self._arrays:
            self._arrays[name] = Array(name)
        return self._arrays[name]

    def mark(self, name: str) -> None:
        """The array keeps its room, but its name no longer finds it."""
        if self.array(name).extents:
            array = self._arrays[marked(name)] = self._arrays.pop(name)
            array.name = marked(name)

    def set_base(self, base: int) -> None:
        if base != self.base and (self._base_is_set or self._space.arrays):
            raise BasicError(Error.DUPLICATE_DEFINITION)
        self.base, self._base_is_set = base, True

    def dimension(self, array: Array, bounds: Sequence[int]) -> None:
        if array.extents:
            raise BasicError(Error.DUPLICATE_DEFINITION)
        extents = tuple(bound + 1 - self.base for bound in bounds)
        if min(extents) < 1:
            raise BasicError(Error.SUBSCRIPT_OUT_OF_RANGE)
        size, space = array.size(extents), self._space
        self._write_header(array, extents)
        if space.arrays_end + size > _LAST_ADDRESS:  # without collecting the garbage first
            raise BasicError(Error.OUT_OF_MEMORY)
        self._heap.make_room(size, Error.OUT_OF_MEMORY)
        space.arrays_end += size
        array.shape(extents, self.base)
        array.start = space.arrays_end - len(array.values) * array.type.size - space.arrays_start
        space.arrays.append(array)

    def _write_header(self, array: Array, extents: tuple[int, ...]) -> None:
        """The original does this before it looks for room, and may spoil the newest strings."""
        start, name = self._space.arrays_end, header(array.name)
        self._heap.trample(start, name)
        shape = len(name) + 2  # the length is left for later
        self._heap.trample(start + shape, array.header(extents)[shape:])

    def erase(self, array: Array) -> None:
        if not array.extents:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        size = array.size(array.extents)
        array.shape((), self.base)
        self._space.arrays.remove(array)
        self._space.arrays_end -= size
        for other in self._space.arrays:
            other.start -= size * (other.start > array.start)

    def index(self, array: Array, *subscripts: float) -> int:
        """Where an element lies in `array.values`. The first use of an array dimensions it."""
        whole = [subscript(value) for value in subscripts]
        if not array.extents:
            self.dimension(array, [DEFAULT_BOUND] * len(whole))
        try:
            return sum(
                table[at] for table, at in zip(array.offsets(len(whole)), whole, strict=True)
            )
        except KeyError:
            raise BasicError(Error.SUBSCRIPT_OUT_OF_RANGE) from None


def subscript(value: float) -> int:
    if (whole := integer.from_single(value)) < 0:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    return whole
