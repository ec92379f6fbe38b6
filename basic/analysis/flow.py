"""Where each statement can lead."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from basic.analysis.lines import KnownLine
from basic.analysis.listing import Listing, rule_of
from basic.interpreter.runtime.binding.meanings import FACTS, USUAL, facts_of
from basic.interpreter.runtime.code import Statement
from basic.interpreter.statements.flow import else_branch
from basic.interpreter.statements.loops import FaultyNext, find_closer


class Way(Enum):
    """The value is what xref says of the line that it leads to."""

    ONWARD = ""
    PERHAPS = "?"  # onward, but only if something is amiss or no choice fits
    JUMP = "jumped to from"
    CALL = "called from"
    TRAP = "trap set in"
    MENTION = "named in"  # by RESTORE and the like


class Reference(NamedTuple):
    way: Way
    line: int
    statement: Statement
    offset: int


class Edge(NamedTuple):
    way: Way
    to: Statement


def references(statement: Statement) -> Iterator[Reference]:
    tree = statement.parsed.tree if statement.span.lexemes else None
    if not (tree and (way := facts_of(tree).jumps)):
        return
    zero_is_none = way == "TRAP" or tree.rule == "resume"
    for token in tree.children:
        # One with no place is the parser's, in a faulty statement.
        is_line = getattr(token, "type", "") == "LINE_NUMBER" and token.start_pos
        if is_line and (token.value or not zero_is_none):
            yield Reference(Way[way], token.value, statement, token.start_pos)


def _references(line: KnownLine) -> Iterator[Reference]:
    for statement in line.statements:
        yield from references(statement)


class Flow:
    def __init__(self, listing: Listing) -> None:
        self._listing, self._code = listing, listing.code
        self.references = [it for line in listing.lines.values() for it in line.recall(_references)]
        self.closers: dict[Statement, Statement | None] = {}  # of each FOR and WHILE
        for statement, _ in listing.trees("for", "while"):
            with suppress(FaultyNext):
                self.closers[statement] = find_closer(self._code, statement)
        self._resumes = any(tree.children == ["NEXT"] for _, tree in listing.trees("resume"))
        self._returning: dict[Statement, bool] = {}
        self.edges: dict[Statement, list[Edge]] = {}
        lines = listing.lines
        for line, below in pairwise([*lines.values(), None]):
            assert line
            start = "RUN" in line.keywords and listing.statements[0]
            given = below, start, self._resumes, *map(lines.get, line.named)
            self.edges.update(line.recall(Flow._edges_of, given, self))
        for opener, closer in self.closers.items():
            if closer and not (after := self._code.after(closer)).is_end:
                self.edges[opener] = [Edge(Way.PERHAPS, after), *self.edges[opener]]

    @cached_property
    def subroutines(self) -> dict[Statement, int]:
        """The first statement of each, and its line."""
        calls = (
            it
            for it in self.references
            if it.way is Way.CALL or rule_of(it.statement) == "on_event"
        )
        lines = sorted({reference.line for reference in calls})
        return {entry: line for line in lines if (entry := self._code.find(line))}

    @cached_property
    def traps(self) -> set[Statement]:
        """The first statement of each handler."""
        return {it.to for edges in self.edges.values() for it in edges if it.way is Way.TRAP}

    def reach(
        self, starts: Iterable[Statement], follows: Callable[[Statement, Edge], object]
    ) -> set[Statement]:
        found = set(waiting := list(starts))
        while waiting:
            for edge in self.edges.get(here := waiting.pop(), ()):
                if edge.to not in found and follows(here, edge):
                    found.add(edge.to)
                    waiting.append(edge.to)
        return found

    def may_return(self, entry: Statement) -> bool:
        """Whether a subroutine leads to a RETURN. The search stops at the first."""
        if entry not in self._returning:
            found, waiting = {entry}, deque([entry])
            while waiting and rule_of(waiting[0]) != "return":
                for way, to in self.edges[waiting.popleft()]:
                    if to not in found and way not in (Way.CALL, Way.TRAP):
                        found.add(to)
                        waiting.append(to)
            self._returning[entry] = bool(waiting)
        return self._returning[entry]

    @staticmethod
    def _edges_of(line: KnownLine, flow: "Flow") -> Iterator[tuple[Statement, list[Edge]]]:
        for statement in line.statements:
            yield statement, [edge for edge in flow._edges(statement) if not edge.to.is_end]

    def _edges(self, statement: Statement) -> Iterator[Edge]:
        code, rule = self._code, rule_of(statement)
        jumps = [] if rule == "else" else list(references(statement))
        for way, line, _, _ in jumps:
            if way is not Way.MENTION and (target := code.find(line)):
                yield Edge(way, target)
        if rule == "if" and (otherwise := else_branch(code, statement)):
            is_onward = otherwise is code.after_line(statement) and "ELSE" not in _keywords(
                statement
            )
            yield Edge(Way.ONWARD if is_onward else Way.JUMP, otherwise)
        if rule == "else":
            yield Edge(Way.JUMP, code.after_line(statement))
        if rule == "run" and not jumps:
            yield Edge(Way.JUMP, code.start())
        is_faulty = not rule or (statement.parsed.fault and not statement.parsed.fault.is_trailing)
        goes_on = FACTS.get(rule, USUAL).goes_on
        if (
            goes_on == "seldom"
            or (is_faulty and statement.span.lexemes)
            or (goes_on == "if it fails" and self._resumes)
        ):
            yield Edge(Way.PERHAPS, code.after(statement))
        elif goes_on == "always" and not (rule == "if" and jumps):
            yield Edge(Way.ONWARD, code.after(statement))


def _keywords(statement: Statement) -> list[str]:
    return [each.span.keyword for each in statement.line.statements]
