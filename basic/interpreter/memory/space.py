"""The map of BASIC's 64 KB segment: where each part begins, and which values lie in it.

| BASIC's own | files | program | variables | arrays |  free  | string heap | stack |
"""

from collections.abc import Iterator

from basic.base.errors import BasicError, Error
from basic.interpreter.memory.slots import Array, ArrayElement, Slot, ValueCell
from basic.language.program.store import Program
from basic.language.values.types import STRING

TOP = 65534
STACK_SIZE = 512
_HEADROOM = 2  # between the strings and the stack


class Space:
    def __init__(self, program: Program, start: int, top: int = TOP) -> None:
        self.program = program
        self.start = start
        self.top = top
        self.stack_size = STACK_SIZE
        # Those that take up memory, in order of address.
        self.cells: list[ValueCell] = []
        self.arrays: list[Array] = []
        self.clear()

    def clear(self) -> None:
        self.cells.clear()
        self.arrays.clear()
        self.variables_start = self.arrays_start = self.arrays_end = self.start + self.program.size

    @property
    def strings_end(self) -> int:
        """The last byte of the heap."""
        return self.top - self.stack_size - _HEADROOM

    def address_of(self, slot: Slot) -> int:
        if isinstance(slot, ArrayElement):
            return self.arrays_start + slot.array.start + slot.index * slot.type.size
        if not isinstance(slot, ValueCell) or slot.offset is None:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
        return self.variables_start + slot.offset

    def strings(self) -> Iterator[Slot]:
        """Every variable and element whose string is not empty."""
        yield from (cell for cell in self.cells if cell.type is STRING and cell.value)
        for array in self.arrays:
            if array.type is STRING:
                yield from (ArrayElement(array, at) for at, text in enumerate(array.values) if text)

    def check_program(self, size: int) -> None:
        """Out of memory, unless a program of `size` bytes fits."""
        if self.start + size >= self.strings_end:
            raise BasicError(Error.OUT_OF_MEMORY)
