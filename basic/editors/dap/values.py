"""Variables and arrays as a tree, which the editor opens a level at a time."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from math import prod

from basic.api.debugging import views
from basic.base.errors import UsageError
from basic.editors.dap.wire import Json
from basic.instruments.inspection.looking import Look, short_name, shown
from basic.interpreter.memory.slots import Array
from basic.interpreter.runtime.machine import Machine
from basic.language.values.types import Typed


class Values:
    """Good for one stop. A variable's name is also the expression that gives its value."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._branches: list[Callable[[], Iterator[Json]]] = [self._scalars, self._arrays]

    def scopes(self) -> list[Json]:
        names = enumerate(("Variables", "Arrays"), 1)
        return [{"name": it, "variablesReference": n, "expensive": False} for n, it in names]

    def children(self, reference: int) -> Iterator[Json]:
        if not 0 < reference <= len(self._branches):
            raise UsageError("there are no such variables")
        return self._branches[reference - 1]()

    def evaluate(self, text: str, is_hover: bool) -> Json:
        """Raises BasicError and UsageError."""
        machine, text = self._machine, re.sub(r"(?i)^\s*(\?|PRINT\b)", "", text).strip()
        if array := views.whole_array(machine, text):
            return self._part(array, ())
        value = Look.at(machine, text).value()
        if is_hover and text.isdigit():
            raise UsageError("a number is its own value")
        return self._leaf(text, value)

    def _scalars(self) -> Iterator[Json]:
        return (self._leaf(name, value) for name, value in views.scalars(self._machine))

    def _arrays(self) -> Iterator[Json]:
        return (self._part(array, ()) for array in views.arrays(self._machine))

    def _parts(self, array: Array, fixed: tuple[int, ...]) -> Iterator[Json]:
        return (self._part(array, (*fixed, it)) for it in range(array.extents[len(fixed)]))

    def _part(self, array: Array, fixed: tuple[int, ...]) -> Json:
        """All of `array` whose first subscripts are those `fixed`, counted from 0."""
        machine, free = self._machine, array.extents[len(fixed) :]
        subscripts = [str(it + machine.arrays.base) for it in fixed] + ["*"] * len(free)
        name = f"{short_name(machine, array.name)}({','.join(subscripts) if fixed else ''})"
        first = sum(it * prod(array.extents[:rank]) for rank, it in enumerate(fixed))
        if not free:
            return self._leaf(name, Typed(array.type, array.values[first]))
        self._branches.append(partial(self._parts, array, fixed))
        part = {
            "name": name,
            "variablesReference": len(self._branches),
            "indexedVariables": free[0],
        }
        if fixed:
            return part | {"value": views.sample(machine, array, first, len(fixed))}
        return part | {"value": views.summary(machine, array), "evaluateName": name}

    def _leaf(self, name: str, value: Typed) -> Json:
        return {
            "name": name,
            "evaluateName": name,
            "value": shown(self._machine, value),
            "type": value.type.name.lower(),
            "variablesReference": 0,
        }
