"""Simple variables. Each is a cell, which closures hold on to."""

from basic.base.errors import Error
from basic.interpreter.memory.heap import Heap
from basic.interpreter.memory.slots import Cell, header, marked
from basic.language.values.types import Type


class Variables:
    """Names always end in their type's suffix."""

    def __init__(self, heap: Heap) -> None:
        self._cells: dict[str, Cell] = {}
        self._heap, self._space = heap, heap.space

    def clear(self) -> None:
        self._cells.clear()

    def cell(self, name: str) -> Cell:
        if name not in self._cells:
            self._cells[name] = Cell(Type(name[-1]), name=name)
        return self._cells[name]

    def create(self, name: str) -> Cell:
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
