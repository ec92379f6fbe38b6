"""BASIC's expressions, variables and arrays as Python's values."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from basic.base.errors import BasicError, Error, SoftError
from basic.instruments.inspection.looking import Look, assignment
from basic.interpreter.memory.slots import Array, ArrayElement, empty
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import ANY
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Node, Target, Variable
from basic.language.values import double, integer, single
from basic.language.values.types import DOUBLE, INTEGER, LONGEST_STRING, SINGLE, STRING, Type


def evaluate(machine: Machine, expression: str) -> Any:
    binder, _, tree = _assignment(machine, "X", expression)
    heap = machine.heap
    held, parameters = heap.held, heap.parameters[:]  # the program may be waiting in an expression
    try:
        return _to_python(machine, *binder.value(tree, ANY)())
    finally:
        heap.held, heap.parameters[:] = held, parameters


def look(machine: Machine, expression: str) -> Any:
    return _to_python(machine, *Look.at(machine, expression).value())


def read(machine: Machine, name: str, leaves_no_trace: bool = False) -> Any:
    if not name.endswith("()"):
        _assignment(machine, name, "0")
        return (look if leaves_no_trace else evaluate)(machine, name)
    array = _array(machine, name)
    if not array.extents:
        raise KeyError(name)
    return _as_lists(machine, array)


def everything(machine: Machine) -> Iterator[tuple[str, Any]]:
    """Each variable and array that exists, by its full name: "N!", "B%()"."""
    for cell in machine.space.cells:
        if cell.name.isascii():  # not a DEF FN, or lost in a CHAIN
            yield cell.name, _to_python(machine, cell.type, cell.value)
    for array in machine.space.arrays:
        if array.name.isascii():
            yield f"{array.name}()", _as_lists(machine, array)


def _as_lists(machine: Machine, array: Array) -> list[Any]:
    return _nested([_to_python(machine, array.type, it) for it in array.values], array.extents)


def write(machine: Machine, name: str, value: Any) -> None:
    if not name.endswith("()"):
        binder, target, _ = _assignment(machine, name, "0")
        place = binder.place(target)
        place.assign(_from_python(machine, place.type, value))
        return
    array, extents = _array(machine, name), _shape(value)
    flat = [_from_python(machine, array.type, item) for item in _flattened(value, extents)]
    _check_room(machine, array, extents, flat)
    array.values[:] = [empty(array.type)] * len(array.values)
    if array.extents != extents:
        if array.extents:
            machine.arrays.erase(array)
        machine.arrays.dimension(array, [size - 1 + machine.arrays.base for size in extents])
    for index, item in enumerate(flat):
        machine.heap.put(ArrayElement(array, index), item)


def _check_room(machine: Machine, array: Array, extents: tuple[int, ...], flat: list[Any]) -> None:
    """Before the old array is touched, so that a failure leaves it as it was."""
    if len(flat) > 0x7FFF or len(extents) > 0xFF:
        raise BasicError(Error.OUT_OF_MEMORY)
    machine.heap.collect_garbage()
    room = machine.heap.free - array.size(extents)
    if array.extents:
        room += array.size(array.extents)
    if array.type is STRING:
        room += sum(len(text) for text in array.values if type(text) is bytes)
    if room <= 0:
        raise BasicError(Error.OUT_OF_MEMORY)
    if array.type is STRING and room <= sum(map(len, flat)):
        raise BasicError(Error.OUT_OF_STRING_SPACE)


def _assignment(machine: Machine, target: str, source: str) -> tuple[Binder, Target, Node]:
    statement, tree = assignment(machine, target, source)
    return Binder(machine, statement), tree.target, tree.source


def _array(machine: Machine, name: str) -> Array:
    binder, target, _ = _assignment(machine, name.removesuffix("()"), "0")
    if not isinstance(target, Variable):
        raise BasicError(Error.SYNTAX)
    return binder.array(target.name)


def _to_python(machine: Machine, type_: Type, value: Any) -> Any:
    if type_ is STRING:
        return machine.screen.codepage.decode(value)
    if type_ is DOUBLE:
        return double.to_float(value)
    return int(value) if type_ is INTEGER else float(value)


def _from_python(machine: Machine, type_: Type, value: Any) -> Any:
    if not isinstance(value, str | bytes if type_ is STRING else int | float):
        raise BasicError(Error.TYPE_MISMATCH)
    if isinstance(value, str | bytes):
        if len(value) > LONGEST_STRING:
            raise BasicError(Error.STRING_TOO_LONG)
        if isinstance(value, bytes):
            return value
        if lacking := machine.screen.codepage.admit(value):
            machine.host.notify(machine.screen.codepage.lack_of(lacking))
        return machine.screen.codepage.encode(value)
    if not abs(value) <= 1e39:  # or it is no number at all
        raise BasicError(Error.OVERFLOW)
    number = -value if isinstance(value, bool) else value
    change = {INTEGER: integer.from_single, SINGLE: single.from_float, DOUBLE: double.from_float}
    try:
        return change[type_](number)
    except SoftError:
        raise BasicError(Error.OVERFLOW) from None


def _nested(values: list[Any], extents: tuple[int, ...]) -> list[Any]:
    """The first subscript, which changes fastest in `values`, picks from the outermost list."""
    count, rest = extents[0], extents[1:]
    return [_nested(values[index::count], rest) for index in range(count)] if rest else values


def _shape(value: Any) -> tuple[int, ...]:
    if not isinstance(value, list | tuple) or not value:
        raise ValueError("an array needs a list that is not empty")
    shapes = {_shape(item) if isinstance(item, list | tuple) else () for item in value}
    if len(shapes) > 1:
        raise ValueError("an array's rows must be all of one length")
    return len(value), *shapes.pop()


def _flattened(value: Any, extents: tuple[int, ...]) -> list[Any]:
    items = []
    for subscripts in product(*map(range, reversed(extents))):
        item = value
        for subscript in reversed(subscripts):
            item = item[subscript]
        items.append(item)
    return items
