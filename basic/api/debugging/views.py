"""What the debugger shows of a machine."""

import re
from collections.abc import Collection, Iterator
from math import prod
from textwrap import fill

from basic.base.errors import UsageError
from basic.instruments.inspection.excerpts import line_text, start_of, with_caret
from basic.instruments.inspection.looking import short_name, shown
from basic.interpreter.memory.slots import Array
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.machine import Machine
from basic.language.values.types import Typed

_MOST_ELEMENTS = 200


def place(machine: Machine, statement: Statement) -> list[str]:
    """Its line, with a caret if it is not the first there."""
    if not statement.index:
        return [f"-> {line_text(machine, statement.line.number, statement.line.tokens)}"]
    text, caret = with_caret(machine, statement, start_of(statement))
    return [f"-> {text}", f"   {caret}"]


def listing(
    machine: Machine, numbers: list[int], here: int | None, breakpoints: Collection[int]
) -> Iterator[str]:
    for number in numbers:
        marks = ("B" if number in breakpoints else " ") + ("->" if number == here else "  ")
        yield f"{marks} {line_text(machine, number, machine.program.lines[number])}"


def scalars(machine: Machine) -> Iterator[tuple[str, Typed]]:
    for cell in sorted(machine.space.cells, key=lambda cell: cell.name):
        if cell.name.isascii():  # not a DEF FN
            yield short_name(machine, cell.name), Typed(cell.type, cell.value)


def arrays(machine: Machine) -> list[Array]:
    return sorted(machine.space.arrays, key=lambda array: array.name)


def whole_array(machine: Machine, text: str) -> Array | None:
    """If `text` is like A(). Raises UsageError."""
    if not (whole := re.fullmatch(r"([A-Z][A-Z0-9.]*[%!#$]?)\(\)", text.upper())):
        return None
    if not (array := machine.arrays.array(machine.full_name(whole[1]))).extents:
        raise UsageError(f"there is no array {whole[1]} yet")
    return array


def variables(machine: Machine) -> Iterator[str]:
    for name, value in scalars(machine):
        yield f"{name} = {shown(machine, value)}"
    for array in arrays(machine):
        yield summary(machine, array)


def summary(machine: Machine, array: Array) -> str:
    return _declaration(machine, array) + f" = {sample(machine, array)}" * (len(array.extents) == 1)


def sample(machine: Machine, array: Array, first: int = 0, rank: int = 0) -> str:
    """A few values from `first` on, among those that share their first `rank` subscripts."""
    values = array.values[first :: prod(array.extents[:rank])]
    texts = [shown(machine, Typed(array.type, value)) for value in values[:12]]
    return ", ".join(texts) + ", ..." * bool(values[12:])


def elements(machine: Machine, array: Array) -> Iterator[str]:
    """A row for each value of the first subscript, if there are two."""
    yield _declaration(machine, array)
    rows = array.extents[0] if len(array.extents) == 2 else 1
    for row in range(min(rows, _MOST_ELEMENTS)):
        values = array.values[row::rows]
        texts = [shown(machine, Typed(array.type, value)) for value in values[:_MOST_ELEMENTS]]
        label = f"  {row + machine.arrays.base}: " if rows > 1 else "  "
        more = ", ..." * bool(values[_MOST_ELEMENTS:])
        yield fill(", ".join(texts) + more, 100, initial_indent=label, subsequent_indent="    ")


def _declaration(machine: Machine, array: Array) -> str:
    bounds = ",".join(str(extent + machine.arrays.base - 1) for extent in array.extents)
    return f"DIM {short_name(machine, array.name)}({bounds})"
