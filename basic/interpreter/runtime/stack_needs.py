"""How much of the original's stack a statement takes while its operands are worked out.

The original evaluates by recursion, on the stack that also holds GOSUB, FOR and WHILE, and looks
for room before each operand. How deep an operand lies follows from the tree alone.
What a statement `holds` is -2 at a place that is only sought, not evaluated.
"""

from collections.abc import Callable, Iterator
from math import inf

from basic.interpreter.runtime.binding.meanings import FACTS, facts_of
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Definition, Node
from basic.language.values.types import DOUBLE, STRING, Type

# Bytes. The first three go for whatever has no `holds` among its facts.
_BY_STATEMENT, _BY_FUNCTION, _BY_OPERATOR, _BY_FN = 8, 10, 8, 14
_FIRST_SUBSCRIPT, _EACH_SUBSCRIPT = 18, 2
_FIRST_ARGUMENT, _EACH_ARGUMENT = 16, 12
_BY_FILE_NUMBER, _BY_FOR = 18, 12
_OPERATORS = {"arithmetic", "compare", "logic", "whole_division", "raise_to"}

Depths = Iterator[tuple[Node, float]]


class Needs:
    """`type_of` tells an operand's type. If it takes all for doubles, no depth is too small."""

    def __init__(
        self, machine: Machine, type_of: Callable[[Node], Type] = lambda tree: DOUBLE
    ) -> None:
        self._machine, self._type_of = machine, type_of
        self.calls_functions = False
        self.entries: dict[Node, float] = {}  # the bytes in use as each call's body starts
        self._bodies: dict[str, float] = {}
        self._parameters = 0  # the bytes of those in use, which a call from a body has to save

    def of_statement(self, tree: Node) -> Depths:
        """Each place where room is looked for, and the bytes that are in use there."""
        if tree.rule == "def_fn":
            return
        if tree.rule == "for":
            yield tree, _BY_FOR
        if tree.rule in ("print", "write") and (file_number := tree.children[0]):
            yield from self._depths(file_number, _BY_FILE_NUMBER)
        yield from self._each(_operands_of(tree), 0, FACTS[tree.rule].holds or (_BY_STATEMENT,))

    def of_body(self, tree: Definition) -> Depths:
        """The same for a function, counted from where it is entered."""
        outer, names = self._parameters, tree.parameters.names if tree.parameters else []
        sizes = [Type(self._machine.full_name(name)[-1]).size for name in names]
        self._parameters = sum(4 + size // 2 * 2 for size in sizes)
        yield from self._depths(tree.body, 0)
        self._parameters = outer

    def _depths(self, tree: Node, depth: float) -> Depths:
        operands = _operands_of(tree)
        if tree.rule in _OPERATORS:
            yield from self._depths(operands[0], depth)
            yield from self._depths(operands[1], depth + self._held_by_operator(tree))
        elif tree.rule == "element":
            for index, subscript in enumerate(operands):
                yield from self._depths(
                    subscript, depth + _FIRST_SUBSCRIPT + _EACH_SUBSCRIPT * index
                )
        elif tree.rule == "user_function":
            for index, argument in enumerate(operands):
                yield from self._depths(argument, depth + _FIRST_ARGUMENT + _EACH_ARGUMENT * index)
            entry = self.entries.setdefault(tree, depth + _BY_FN + self._parameters)
            yield tree, entry + self._body(tree.children[0])
        elif not operands:
            yield tree, depth
        else:
            held = facts_of(tree).holds or (_BY_FUNCTION if tree.rule == "builtin" else 0,)
            if len(operands) == 2 and tree.rule == "builtin" and tree.children[0] == "INSTR":
                held = held[::2]
            yield from self._each(operands, depth, held)

    def _each(self, operands: list[Node], depth: float, held: tuple[int, ...]) -> Depths:
        for index, operand in enumerate(operands):
            yield from self._depths(operand, depth + held[min(index, len(held) - 1)])

    def _held_by_operator(self, tree: Node) -> int:
        if held := FACTS[tree.rule].holds:
            return held[0]
        left, right = tree.children[0], tree.children[-1]
        type_, compares = self._type_of(left), tree.rule == "compare"
        if type_ is not STRING:
            return _BY_OPERATOR + type_.size + 2 * compares
        if compares:
            return _BY_OPERATOR + 2
        return 2 if _operands_of(right) else 0  # joining looks for no room itself

    def _body(self, name: str) -> float:
        """The need of a function's body. One that calls itself can never have enough."""
        machine, self.calls_functions = self._machine, True
        name = machine.full_name(name)
        definition = machine.functions.get(name)
        tree = definition.parsed.tree if definition else None
        if not isinstance(tree, Definition):
            return 0
        if name not in self._bodies:
            self._bodies[name] = inf
            self._bodies[name] = max(depth for _, depth in self.of_body(tree))
        return self._bodies[name]


def _operands_of(tree: Node) -> list[Node]:
    return [
        child for child in tree.children if isinstance(child, Node) and child.rule != "relation"
    ]
