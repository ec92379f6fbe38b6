"""The program as it runs: a chain of statements, each parsed and bound when first reached."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property
from typing import Any

from basic.base.errors import BasicError, Error, Finished
from basic.language.program.store import Program
from basic.language.syntax.parser import Parsed
from basic.language.syntax.source import Source, sources
from basic.language.syntax.statements import Span

# Running a statement gives the statement to jump to, or None to go on with the next.
Step = Callable[[], "Statement | None"]
# Coverage, a profiler or a debugger: given a statement and its step, it gives the step to run.
Instrument = Callable[["Statement", Step], Step]

_NOTHING = Source(Span([], 0, False))


class Line:
    """`number` is None for a direct command."""

    def __init__(self, number: int | None, tokens: bytes) -> None:
        self.number = number
        self.tokens = tokens
        self.statements: list[Statement] = []


class Statement:
    """A place in the program. `run` does what it says; `next` is set once it has been bound."""

    __slots__ = ("code", "index", "line", "next", "run", "source", "span")
    next: "Statement"

    def __init__(self, code: "Code", line: Line, source: Source) -> None:
        self.line, self.index = line, len(line.statements)
        self.source, self.span = source, source.span
        self.run: Step = self._bind_and_run
        self.code = code
        line.statements.append(self)

    @property
    def parsed(self) -> Parsed:
        return self.source.parsed

    @property
    def origin(self) -> "Statement":
        """The statement after the last colon: to the original, IF and its branch are one."""
        open_elses = 0
        for statement in self.line.statements[self.index :: -1]:
            keyword = statement.span.keyword
            open_elses = max(0, open_elses + (keyword == "ELSE") - (keyword == "IF"))
            if not (open_elses or statement.span.joined):
                break
        return statement

    @property
    def is_end(self) -> bool:
        """Whether this stands for the end of the program, or of a direct command."""
        return self.source is _NOTHING

    def unbind(self) -> None:
        self.run = self._bind_and_run

    def _bind_and_run(self) -> "Statement | None":
        self.code.bind(self)
        return self.run()


class Code:
    """Finds statements, and has `bind` give each its closure when it is first run."""

    def __init__(self, program: Program, bind: Callable[[Statement], Step]) -> None:
        self.program = program
        self.binder = bind
        self._lines: dict[int, Line] = {}
        self.bound: list[Statement] = []
        self.bodies: dict[object, Any] = {}  # of DEF FN
        self._instruments: list[Instrument] = []
        self._revision = program.revision

    def refresh(self) -> None:
        """Drops every closure, and the trees too if the program has changed."""
        for statement in self.bound:
            statement.unbind()
        self.bound.clear()
        self.bodies.clear()
        if self._revision != self.program.revision:
            self._revision = self.program.revision
            self._lines.clear()
            self.__dict__.pop("end", None)

    def bind(self, statement: Statement) -> None:
        statement.next = self.after(statement)
        step = self.binder(statement)
        for instrument in self._instruments:
            step = instrument(statement, step)
        statement.run = step
        self.bound.append(statement)

    def holds(self, line: Line) -> bool:
        """Whether it is a line of the program as that now stands."""
        return line.number is not None and self._lines.get(line.number) is line

    def hold(self, line: Line) -> None:
        self._lines[line.number or 0] = line

    def add_instrument(self, instrument: Instrument, innermost: bool = False) -> None:
        self._instruments.insert(0 if innermost else len(self._instruments), instrument)
        self.refresh()

    def after_each(self, work: Callable[[], None]) -> None:
        """Has `work` done after every statement."""

        def run(step: Step) -> Statement | None:
            target = step()
            work()
            return target

        self.add_instrument(lambda _, step: lambda: run(step), innermost=True)

    def patch(self, lines: list[tuple[int, bytes]]) -> None:
        """Takes new text for the same lines. Every place in the program stays a place in it."""
        if lines == (before := self.program.items()):
            return
        self.program.replace(Program(lines, self.program.protected))
        known, self._lines = self._lines, {}
        for (old_number, _), (number, tokens) in zip(before, lines, strict=True):
            if line := known.get(old_number):
                self._lines[number] = line
                self._rewrite(line, number, tokens)
        self._revision = self.program.revision
        self.refresh()

    def _rewrite(self, line: Line, number: int, tokens: bytes) -> None:
        line.number = number
        if tokens != line.tokens:
            line.tokens, parts = tokens, sources(tokens)
            for statement, source in zip(line.statements, parts, strict=False):
                statement.source, statement.span = source, source.span
            del line.statements[len(parts) :]
            for source in parts[len(line.statements) :]:
                Statement(self, line, source)

    @cached_property
    def end(self) -> Statement:
        """What follows the last line, and counts as part of it."""
        numbers = self.program.numbers()
        return self._ending(numbers[-1] if numbers else None)

    def direct(self, tokens: bytes) -> Statement:
        return self._split(None, tokens).statements[0]

    def failing(self, code: int) -> Statement:
        """A direct command that does nothing but fail."""

        def fail() -> None:
            raise BasicError(code)

        statement = self.direct(b"")
        statement.run = fail
        return statement

    def junk_of(self, statement: Statement) -> Statement:
        """The place of the junk after a statement: to go on there is to fail again, at once."""

        def fail() -> None:
            raise BasicError(Error.SYNTAX)

        place = copy(statement)
        place.run = fail
        return place

    def find(self, number: int) -> Statement | None:
        """The first statement of a line, if there is such a line."""
        if number not in self._lines:
            if number not in self.program.lines:
                return None
            self._lines[number] = self._split(number, self.program.lines[number])
        return self._lines[number].statements[0]

    def at(self, number: int | None) -> Statement:
        """The first statement of a line that has to exist. None stands for the end."""
        if number is None:
            return self.end
        if statement := self.find(number):
            return statement
        raise BasicError(Error.UNDEFINED_LINE_NUMBER)

    def start(self) -> Statement:
        return self.at(self.program.first())

    def after(self, statement: Statement) -> Statement:
        rest = statement.line.statements[statement.index + 1 :]
        return rest[0] if rest else self.after_line(statement)

    def after_line(self, statement: Statement) -> Statement:
        number = statement.line.number
        return self._ending(None) if number is None else self.at(self.program.after(number))

    def following(self, statement: Statement) -> Iterator[Statement]:
        """Every later statement, in the order of the text."""
        while not (statement := self.after(statement)).is_end:
            yield statement

    def _split(self, number: int | None, tokens: bytes) -> Line:
        line = Line(number, tokens)
        for source in sources(tokens):
            Statement(self, line, source)
        return line

    def _ending(self, number: int | None) -> Statement:
        statement = Statement(self, Line(number, b""), _NOTHING)
        statement.run = _finish
        return statement


def _finish() -> None:
    raise Finished
