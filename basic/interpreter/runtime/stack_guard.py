"""Out of memory in the middle of a statement, at no cost while the stack has room to spare."""

from functools import partial

from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Expression
from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.stack_needs import Needs
from basic.language.syntax.nodes import Node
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
    depths = list(Needs(machine, partial(_type_of, binder)).of_statement(tree))
    need = max(depth for _, depth in depths)

    def run_if_it_fits() -> Statement | None:
        free = stack.free_for(statement)
        if need <= free:
            return step()
        too_deep = {node for node, depth in depths if depth > free}
        if tree in too_deep:
            stack.overflow()
        return _Starved(machine, statement, too_deep).step()()

    return run_if_it_fits


def _type_of(binder: Binder, tree: Node) -> Type:
    """The likeliest type, where it shows only at run time: a sum of integers can overflow."""
    bound = binder.expression(tree)
    is_whole = bound.whole_up_to is not None and tree.rule != "builtin"
    if is_whole or tree.rule == "whole_division":
        return INTEGER
    return SINGLE if bound.typed else bound.type


class _Starved(Binder):
    """Binds a statement so that it takes effect as far as the first operand that has no room."""

    def __init__(self, machine: Machine, statement: Statement, too_deep: set[Node]) -> None:
        super().__init__(machine, statement)
        self._too_deep = too_deep

    def expression(self, tree: Node) -> Expression:
        bound = super().expression(tree)
        if tree in self._too_deep:
            return Expression(bound.type, self.machine.stack.overflow)
        return bound
