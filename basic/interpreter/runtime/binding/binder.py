"""The tree-walker. It visits each node once, and binds it to a closure chosen by its types.

Binding changes the machine: `A=1` makes A, and so takes 8 bytes from FRE, before it has run. So a
statement is bound only just before it runs, and whoever only looks binds on another machine.
"""

from collections.abc import Callable
from types import MethodType
from typing import Any

from basic.base.errors import Error
from basic.interpreter.memory.slots import Array, ArrayElement, Slot, ValueCell
from basic.interpreter.runtime.binding import elements
from basic.interpreter.runtime.binding.calls import bind_call
from basic.interpreter.runtime.binding.coercion import coerce
from basic.interpreter.runtime.binding.expression import (
    Evaluate,
    Expression,
    Failure,
    Judged,
    Kind,
    Place,
    Step,
    closed,
    cut_short,
    within,
)
from basic.interpreter.runtime.binding.meanings import EXPRESSIONS, FACTS, STATEMENTS, Junk
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax import nodes
from basic.language.syntax.nodes import Node
from basic.language.syntax.parser import cut_at_last_operand
from basic.language.syntax.scanner import Lexeme
from basic.language.values.types import INTEGER, SINGLE, STRING

_MOST_BRIEF_LEXEMES = 48


class Binder:
    """Binds one statement. `parameters` are those of the DEF FN whose body is being bound."""

    def __init__(
        self, machine: Machine, statement: Statement, parameters: dict[str, ValueCell] | None = None
    ) -> None:
        self.machine = machine
        self.statement = statement
        self.parameters = parameters or {}
        self._junk, self.has_too_many = Junk.STUMBLES, False  # operands
        self.waiting_strings = 0  # left operands whose right ones are being bound

    def step(self) -> Step:
        if not self.statement.span.lexemes:
            return lambda: None
        self.machine.host.glance()  # binding can be slow too, as when FOR looks for its NEXT
        tree = self.statement.parsed.tree
        if tree is None:
            return Failure(Error.SYNTAX)
        facts = FACTS[tree.rule]
        junk = self._junk = facts.junk
        has_junk = self.has_junk and junk is not Junk.UNSEEN
        if has_junk and isinstance(junk.value, Error):
            # Its operands are judged first.
            tree = cut_at_last_operand(self.statement.span, junk.value)
            if tree is None:
                return Failure(junk.value)
        step = STATEMENTS[tree.rule](self, *tree.children)
        if not facts.brief or len(self.statement.span.lexemes) > _MOST_BRIEF_LEXEMES:
            step = self.watched(step)
        if has_junk or self.has_too_many:
            fail = Failure(Error.SYNTAX)
            return lambda: step() or fail()
        return step

    @property
    def has_junk(self) -> bool:
        """Whether something follows the whole statement."""
        fault = self.statement.parsed.fault
        return bool(fault and fault.is_trailing)

    @property
    def misfit(self) -> Lexeme | None:
        """Where a faulty statement stops making sense, unless that is at its end."""
        fault, lexemes = self.statement.parsed.fault, self.statement.span.lexemes
        return next((each for each in lexemes if fault and each.start >= fault.offset), None)

    def watched(self, work: Evaluate) -> Evaluate:
        """`work`, with a glance from the host first: a whole batch of it might take too long."""
        glance = self.machine.host.glance

        def glance_and_work() -> Any:
            glance()
            return work()

        return glance_and_work

    def jump(self, number: int) -> Step:
        """A step that goes to a line. That there is none is an error only once it is taken."""
        target = self.machine.code.find(number)
        return (lambda: target) if target else Failure(Error.UNDEFINED_LINE_NUMBER)

    # Expressions

    def expression(self, tree: Node) -> Expression:
        return EXPRESSIONS[tree.rule](self, *tree.children)

    def operand(self, tree: Node, kind: Kind) -> Expression:
        return self.coerce(self.expression(tree), kind)

    def enclosed(self, tree: Node, kind: Kind) -> Expression:
        """An operand that is judged only once the comma or bracket after it has been found."""
        return self.coerce(closed(self.expression(tree)), kind)

    def coerce(self, expression: Expression, kind: Kind) -> Expression:
        if expression.cut:
            return cut_short(self.coerce(expression.cut.operand, kind), expression.cut.error)
        if isinstance(kind, Judged):
            bound, judge = self.coerce(expression, kind.kind), MethodType(kind.judge, self.machine)
            return Expression(bound.type, bind_call(judge, [bound], self.machine.recover))
        return coerce(expression, kind, self.machine.recover)

    def value(self, tree: Node, kind: Kind) -> Evaluate:
        return self.operand(tree, kind).evaluate

    def optional(self, tree: Node | None, kind: Kind) -> Evaluate:
        return (lambda: None) if tree is None else self.value(tree, kind)

    def options(self, trees: tuple[Node | None, ...], *kinds: Kind) -> list[Evaluate]:
        """A closure for each of `kinds`, which gives None if its argument was left out.

        Junk where a comma could come stops the statement. After a full list, most act first.
        """
        padded = trees + (None,) * len(kinds)
        bound = [self.optional(tree, kind) for tree, kind in zip(padded, kinds, strict=False)]
        self.has_too_many = len(trees) > len(kinds)
        if self.has_too_many and self._junk is not Junk.STUMBLES:
            bound[-1] = Failure(Error.SYNTAX, bound[-1])
        elif (self.has_junk or self.has_too_many) and kinds and padded[len(kinds) - 1] is None:
            bound[-1] = Failure(Error.SYNTAX)
        return bound

    def condition(self, tree: Node) -> Evaluate:
        """A closure whose result is true if the expression's is not 0."""
        bound = self.expression(tree)
        if bound.type is STRING:
            return self.coerce(bound, SINGLE).evaluate
        return bound.test or bound.evaluate

    # Variables

    def cell(self, name: str) -> ValueCell:
        """A variable to read."""
        name = self.machine.full_name(name)
        return self.parameters.get(name) or self.machine.variables.cell(name)

    def created_cell(self, name: str) -> ValueCell:
        """A variable to store into."""
        return self.machine.variables.create(self.machine.full_name(name))

    def array(self, name: str) -> Array:
        return self.machine.arrays.array(self.machine.full_name(name))

    def subscripts(self, trees: tuple[Node, ...] | list[Node]) -> list[Expression]:
        """Singles are left as they are, since a whole one needs no rounding."""
        bound = [self.expression(tree) for tree in trees]
        if bound[-1].cut or isinstance(trees[-1], nodes.Missing):
            return [self.coerce(each, within(0, 32767, INTEGER)) for each in bound]
        return [each if each.type is SINGLE else self.coerce(each, INTEGER) for each in bound]

    def element(self, name: str, *trees: Node) -> tuple[Array, Evaluate]:
        """An array, and a closure for the element's index in its values."""
        array = self.array(name)
        return array, elements.bind_index(self.machine.arrays, array, self.subscripts(trees))

    def place(self, target: Node) -> Place:
        if isinstance(target, nodes.Variable):
            cell = self.created_cell(target.name)
            type_, locate = cell.type, _always(cell)
        elif isinstance(target, nodes.Element):
            array, index = self.element(target.name, *target.subscripts)
            type_, locate = array.type, lambda: ArrayElement(array, index())
        else:
            fail = Failure(Error.SYNTAX)
            return Place(SINGLE, fail, lambda _: fail())
        keep = self.machine.heap.keep

        def assign_number(value: Any) -> None:
            locate().value = value

        def assign_string(text: bytes) -> None:
            slot = locate()
            slot.value, slot.pointer = keep(text)

        return Place(type_, locate, assign_string if type_ is STRING else assign_number)

    def slot_read(self, tree: Node) -> Callable[[], Slot] | None:
        """Where an expression's value lies, if it is nothing but a variable or an element."""
        while isinstance(tree, nodes.Brackets):
            tree = tree.inner
        if isinstance(tree, nodes.Variable):
            return _always(self.cell(tree.name))
        return self.place(tree).locate if isinstance(tree, nodes.Element) else None


def _always(slot: Slot) -> Callable[[], Slot]:
    return lambda: slot


def bind_statement(machine: Machine, statement: Statement) -> Step:
    return Binder(machine, statement).step()
