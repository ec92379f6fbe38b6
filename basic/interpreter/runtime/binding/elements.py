"""Closures that find an array element. Each tries the array's tables first (see `Arrays`)."""

from typing import Any

from basic.interpreter.memory.slots import Array
from basic.interpreter.memory.variables import Arrays
from basic.interpreter.runtime.binding.expression import Evaluate, Expression


def bind_index(arrays: Arrays, array: Array, subscripts: list[Expression]) -> Evaluate:
    """A closure for where the element lies in `array.values`."""
    evaluators = [subscript.evaluate for subscript in subscripts]
    tables = array.offsets(len(subscripts))
    first, last, rows, columns = evaluators[0], evaluators[-1], tables[0], tables[-1]

    def of_one() -> int:
        row = first()
        try:
            return rows[row]
        except KeyError:
            return arrays.index(array, row)

    def of_two() -> int:
        row, column = first(), last()
        try:
            return rows[row] + columns[column]
        except KeyError:
            return arrays.index(array, row, column)

    def of_more() -> int:
        values = [evaluate() for evaluate in evaluators]
        try:
            return sum(map(dict.__getitem__, tables, values))
        except KeyError:
            return arrays.index(array, *values)

    return {1: of_one, 2: of_two}.get(len(subscripts), of_more)


def bind_read(arrays: Arrays, array: Array, subscripts: list[Expression]) -> Evaluate:
    """A closure for the element's value, with the commonest subscripts looked up in line."""
    values, tables = array.values, array.offsets(len(subscripts))
    rows, columns = tables[0], tables[-1]
    index, first = bind_index(arrays, array, subscripts), subscripts[0].evaluate
    row: Any = subscripts[0].cell
    column: Any = subscripts[-1].cell

    def at_cell() -> Any:
        try:
            return values[rows[row.value]]
        except KeyError:
            return values[index()]

    def at_closure() -> Any:
        subscript = first()
        try:
            return values[rows[subscript]]
        except KeyError:
            return values[arrays.index(array, subscript)]

    def at_two_cells() -> Any:
        try:
            return values[rows[row.value] + columns[column.value]]
        except KeyError:
            return values[index()]

    if len(subscripts) == 1:
        return at_cell if row else at_closure
    return at_two_cells if len(subscripts) == 2 and row and column else lambda: values[index()]
