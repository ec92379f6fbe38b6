"""A statement that has failed, and what its operands are worth now."""

from functools import cached_property

from basic.base.errors import BasicError
from basic.instruments.inspection.looking import Look, functions_in, shown
from basic.interpreter.runtime.binding.meanings import EXPRESSIONS
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Node
from basic.language.values.types import Typed

_UNREPEATABLE = {"RND", "TIMER"}
_MOST_OPERANDS = 100


class Scene:
    def __init__(self, machine: Machine, statement: Statement, error: BasicError) -> None:
        self.machine, self.statement, self.error = machine, statement, error
        self.tree = statement.parsed.tree if statement.span.lexemes else None
        self.rule = self.tree.rule if self.tree else ""
        nodes = self.tree.walk() if self.tree and self.rule != "def_fn" else ()
        declared = self.tree.children if self.tree and self.rule == "dim" else ()
        self.operands = [
            node for node in nodes if node.rule in EXPRESSIONS and node not in declared
        ][:_MOST_OPERANDS]
        self._outcomes: dict[Node, Typed | BasicError | None] = {}

    @cached_property
    def culprit(self) -> Node | None:
        """The first operand that fails as the statement did."""
        for node in self.operands:
            outcome = self._outcome(node)
            if isinstance(outcome, BasicError) and outcome.code == self.error.code:
                return node
        return None

    def value_of(self, node: object) -> Typed | None:
        """None if it is no operand, or has no value that can be known."""
        outcome = self._outcome(node) if isinstance(node, Node) and node in self.operands else None
        return outcome if isinstance(outcome, Typed) else None

    def text_of(self, node: object) -> str | None:
        value = self.value_of(node)
        return shown(self.machine, value) if value else None

    def name_of(self, node: Node) -> str:
        """A variable, element or call, with the values of what is in its brackets: A(11)."""
        name, *inner = node.children
        values = [self.text_of(each) or "?" for each in inner if isinstance(each, Node)]
        prefix = "FN" * (node.rule == "user_function")
        return f"{prefix}{name}({','.join(values)})" if values else f"{prefix}{name}"

    def _outcome(self, node: Node) -> Typed | BasicError | None:
        if node not in self._outcomes:
            self._outcomes[node] = None
            if _UNREPEATABLE.isdisjoint(functions_in(self.machine, node)):
                try:
                    self._outcomes[node] = Look(self.machine, self.statement, node).value()
                except BasicError as error:
                    self._outcomes[node] = None if error.hint else error
        return self._outcomes[node]
