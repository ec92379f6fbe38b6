"""Out of memory in the middle of a statement, at no cost while the stack has room to spare."""

from copy import copy
from functools import partial
from math import inf

from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Expression
from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.stack_needs import Depths, Needs
from basic.language.syntax.nodes import Definition, Node
from basic.language.values.types import INTEGER, SINGLE, Type


def guard(machine: Machine, statement: Statement, step: Step) -> Step:
    """An instrument. It leaves a step alone until the stack is so full that it might not fit."""
    stack, tree = machine.stack, statement.parsed.tree if statement.span.lexemes else None
    if tree is None:
        return step
    if (at_most := statement.source.stack_need) is None:
        needs = Needs(machine)
        at_most = max((depth for _, depth in needs.of_statement(tree)), default=0)
        if not needs.calls_functions:  # whose definitions can change
            statement.source.stack_need = at_most
    if not at_most or stack.reserve(statement, at_most):
        return step
    binder = Binder(machine, statement)
    needs = Needs(machine, partial(_type_of, binder))
    depths = _deepest(needs.of_statement(tree))
    need = max(depths.values())

    def run_if_it_fits() -> Statement | None:
        free = stack.free_for(statement)
        if need <= free:
            return step()
        if depths.get(tree, -inf) > free:
            stack.overflow()
        return Starved(binder, needs, depths, free).step()()

    return run_if_it_fits


def _deepest(depths: Depths) -> dict[Node, float]:
    return dict(sorted(depths, key=lambda place: place[1]))


def _type_of(binder: Binder, tree: Node) -> Type:
    """The likeliest type, where it shows only at run time: a sum of integers can overflow."""
    bound = binder.expression(tree)
    is_whole = bound.whole_up_to is not None and tree.rule != "builtin"
    if is_whole or tree.rule == "whole_division":
        return INTEGER
    return SINGLE if bound.typed else bound.type


class Starved(Binder):
    """Binds a statement so that it takes effect as far as the first operand that has no room.

    That may lie within a function. So one that calls itself does, until the room is used up.
    """

    def __init__(self, roomy: Binder, needs: Needs, depths: dict[Node, float], free: float) -> None:
        super().__init__(roomy.machine, roomy.statement, roomy.parameters)
        self._entries, self._depths, self._free = needs.entries, depths, free
        self._call: Node | None = None

    def expression(self, tree: Node) -> Expression:
        is_too_deep = self._depths.get(tree, -inf) > self._free
        if tree in self._entries:
            caller = copy(self)
            caller._call = tree if is_too_deep else None
            return Binder.expression(caller, tree)
        bound = super().expression(tree)
        return Expression(bound.type, self.machine.stack.overflow) if is_too_deep else bound

    @property
    def starves_body(self) -> bool:
        return self._call is not None

    def for_body(self, roomy: Binder, tree: Definition) -> "Starved":
        """For the function that this calls, which has the room that is left."""
        assert self._call
        needs = Needs(self.machine, partial(_type_of, roomy))
        free = self._free - self._entries[self._call]
        binder = Starved(roomy, needs, _deepest(needs.of_body(tree)), free)
        binder.waiting_strings = self.waiting_strings
        return binder
