"""What one run reaches, and what it compares on the way."""

from collections.abc import Callable, Iterator
from typing import Any
from zlib import crc32

from basic.instruments.coverage.tally import branch_count, is_counted
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Evaluate, Expression, Kind
from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.machine import Machine
from basic.language.program.store import Program
from basic.language.syntax.nodes import Node
from basic.language.syntax.source import Source, sources
from basic.language.values import double
from basic.language.values.types import DOUBLE, STRING, Type

# A statement, one of its branches, or an untrapped error: the same number in every process.
Goal = int
Value = float | bytes
_Plain = Callable[[Any], Value]
_Listener = Callable[[Evaluate, _Plain], Evaluate]  # it wraps an operand of a comparison
_PLAIN: dict[Type, _Plain] = {STRING: bytes, DOUBLE: double.to_float}
_MOST_COMPARISONS = 150  # that are kept after each answer


def statement_goal(number: int, tokens: bytes, index: int) -> Goal:
    """The low byte is left for its branches. The checksum tells chained programs apart."""
    return crc32(tokens) << 32 | number << 16 | index << 8


def error_goal(code: int, line: int | None) -> Goal:
    return ~((line or 0) << 8 | code)


def statement_of(goal: Goal) -> Goal:
    return goal & ~0xFF


def goals_in(program: Program) -> Iterator[Goal]:
    for number, tokens in program.items():
        for index, source in enumerate(sources(tokens)):
            if is_counted(source):
                first = statement_goal(number, tokens, index)
                yield from range(first, first + 1 + branch_count(source))


class Trace:
    """It lies outside the machine, and so serves every copy of it.

    A *spot* is a comparison and its result (less, equal or more), numbered within its statement.
    """

    def __init__(self) -> None:
        self.answered = self.steps = 0
        self.reached: dict[Goal, int] = {}  # after how many answers
        self.nearest: dict[int, tuple[float, int]] = {}  # by spot: the least distance, and when
        self.compared: list[tuple[int, Any, Any]] = []  # since the last answer
        self.branches: dict[Goal, int] = {}  # how many each statement has
        self._watched: set[Goal] = set()  # those that branch or compare

    def bind(self, machine: Machine, statement: Statement) -> Step:
        line, source = statement.line, statement.source
        if line.number is None or not is_counted(source):
            return Binder(machine, statement).step()
        goal = statement_goal(line.number, line.tokens, statement.index)
        if goal not in self.branches:  # each play binds it anew, so this is worth keeping
            self.branches[goal] = branch_count(source)
            if self.branches[goal] or _compares(source):
                self._watched.add(goal)
        is_watched = goal in self._watched
        binder = (
            _Watcher(machine, statement, self, goal) if is_watched else Binder(machine, statement)
        )
        step, reached = binder.step(), self.reached

        def note_and_run() -> Statement | None:
            self.steps += 1
            if goal not in reached:
                reached[goal] = self.answered
            return step()

        return note_and_run

    def compare(self, site: int, left: Any, right: Any) -> None:
        if len(self.compared) < _MOST_COMPARISONS:
            self.compared.append((site, left, right))
        spot = site + (left >= right) + (left > right)
        distance = 1 if type(left) is bytes else abs(left - right)
        if spot not in self.nearest or distance < self.nearest[spot][0]:
            self.nearest[spot] = distance, self.answered


class _Watcher(Binder):
    """Binds a statement so that it tells of its branches and its comparisons."""

    def __init__(self, machine: Machine, statement: Statement, trace: Trace, goal: Goal) -> None:
        super().__init__(machine, statement)
        self._trace, self._goal, self._sites = trace, goal, 0
        self._count = trace.branches[goal]
        tree = statement.parsed.tree
        self._decider = tree.children[0] if tree and self._count else None
        self._listeners: dict[Node, _Listener] = {}

    def expression(self, tree: Node) -> Expression:
        if pair := _compared_by(tree):
            self._watch(*pair)
        bound = super().expression(tree)
        listener = self._listeners.get(tree)
        return _overheard(bound, listener) if listener and not bound.cut else bound

    def condition(self, tree: Node) -> Evaluate:
        test, trace, goal = super().condition(tree), self._trace, self._goal

        def test_and_note() -> Any:
            result = test()
            trace.reached.setdefault(goal + 1 + (not result), trace.answered)
            return result

        return test_and_note if tree is self._decider else test

    def value(self, tree: Node, kind: Kind) -> Evaluate:
        choose, trace = super().value(tree, kind), self._trace
        goal, count = self._goal, self._count

        def choose_and_note() -> Any:
            choice = choose()
            trace.reached.setdefault(goal + (min(choice, count) or count), trace.answered)
            trace.compare(goal, choice, 1 + trace.steps % count)  # each of its lines in time
            return choice

        return choose_and_note if tree is self._decider else choose

    def _watch(self, first: Node, second: Node) -> None:
        self._sites = self._sites % 63 + 1
        site, compare = self._goal + 4 * self._sites, self._trace.compare
        left: Value = 0

        def hear_left(evaluate: Evaluate, plain: _Plain) -> Evaluate:
            def evaluate_and_keep() -> Any:
                nonlocal left
                left = plain(value := evaluate())
                return value

            return evaluate_and_keep

        def hear_right(evaluate: Evaluate, plain: _Plain) -> Evaluate:
            def evaluate_and_compare() -> Any:
                right = plain(value := evaluate())
                if (type(left) is bytes) == (plain is bytes):
                    compare(site, left, right)
                return value

            return evaluate_and_compare

        self._listeners[first], self._listeners[second] = hear_left, hear_right


def _compared_by(node: Node) -> list[Node]:
    if node.rule == "compare":
        return node.children[::2]
    if node.rule == "builtin" and node.children[0] == "INSTR" and node.children[2:]:
        return node.children[-2:]
    return []


def _compares(source: Source) -> bool:
    tree = source.parsed.tree
    return tree is not None and any(map(_compared_by, tree.walk()))


def _overheard(bound: Expression, listener: _Listener) -> Expression:
    """It has no cell and no test, by which its user could pass the listener by."""
    plain = _PLAIN.get(bound.type, float)
    fresh = listener(bound.fresh, plain) if bound.fresh and bound.type is STRING else None
    evaluate = listener(bound.evaluate, plain)
    return Expression(bound.type, evaluate, fresh, bound.typed, whole_up_to=bound.whole_up_to)
