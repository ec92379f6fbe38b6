"""Breakpoints, watches and steps: the instrument under the debugger and a Session."""

import os
from collections.abc import Callable, Iterator
from functools import cache, partial

from basic.base.errors import BasicError, Pause
from basic.instruments.inspection.looking import Look, short_name, shown
from basic.interpreter.runtime.binding.meanings import facts_of
from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.stack import Call, ForLoop, WhileLoop
from basic.language.syntax.nodes import Element
from basic.language.values import single
from basic.language.values.types import Typed

_ANY_DEPTH, _NEVER = 1 << 30, -1
Watched = Typed | list[object] | None


class Stepper:
    """Raises Pause before a statement is run, and keeps its `reasons`.

    `here` is that statement, or the one that is running. A `probe` decides in its place, and is
    told whether a step would stop there.
    """

    def __init__(self) -> None:
        self.breakpoints: dict[int, str] = {}  # the conditions, by line
        self.file_breakpoints: dict[int, dict[str, str]] = {}  # by line, and then by `file_of`
        self.here: Statement | None = None
        self.goes_on_at: Statement | None = None  # where it has been already, before a Pause
        self.reasons: list[str] = []
        self.probe: Callable[[Statement, bool], None] | None = None
        self._conditions: dict[str, Look] = {}
        self._watches: dict[str, _Watch] = {}
        self._deepest = _NEVER  # stop where no more GOSUBs than this are waiting

    def attach(self, machine: Machine) -> None:
        """Breakpoints and watches carry over from any earlier machine."""
        self._machine = machine
        machine.code.add_instrument(self._instrument)
        self._look_for(self.watches)

    def follow(self, other: "Stepper") -> None:
        """Takes the breakpoints and watches of the stepper of another copy of the machine."""
        self.breakpoints, self.file_breakpoints = other.breakpoints.copy(), other.file_breakpoints
        self._look_for(other.watches)

    def _look_for(self, watches: list[str]) -> None:
        self._conditions = {}
        self._watches = {name: _Watch(self._machine, name) for name in watches}

    def condition(self, text: str) -> Look:
        """Raises BasicError."""
        if text not in self._conditions:
            self._conditions[text] = Look.at(self._machine, text)
        return self._conditions[text]

    @property
    def watches(self) -> list[str]:
        return list(self._watches)

    def set_breakpoint(self, line: int, condition: str = "") -> None:
        """Raises BasicError if the condition is no expression."""
        if condition:
            self.condition(condition)
        self.breakpoints[line] = condition

    def clear_breakpoint(self, line: int) -> None:
        self.breakpoints.pop(line, None)

    def watch(self, name: str) -> None:
        """Raises BasicError."""
        self._watches[name] = _Watch(self._machine, name)

    def unwatch(self, name: str) -> None:
        self._watches.pop(name, None)

    def step_into(self) -> None:
        self._deepest = _ANY_DEPTH

    def step_over(self) -> None:
        self._deepest = self.depth

    def step_out(self) -> None:
        self._deepest = self.depth - 1

    def run_freely(self) -> None:
        self._deepest = _NEVER

    @property
    def depth(self) -> int:
        return sum(type(frame) is Call for frame in self._machine.stack.frames)

    def watched(self) -> list[Watched]:
        return [watch.now() for watch in self._watches.values()]

    def changes(self, values: list[Watched] | None = None) -> list[str]:
        """Of the watched values, from when this was last asked to now, or to `values`."""
        if not self._watches:
            return []
        where = f" in line {self.here.line.number}" if self.here else ""
        pairs = zip(self._watches.values(), values or self.watched(), strict=True)
        return [change + where for watch, value in pairs if (change := watch.change(value))]

    def breaks(self, statement: Statement) -> list[str]:
        line = statement.line.number or 0
        text = self.breakpoints.get(line)
        if text is None and line in self.file_breakpoints:
            text = self.file_breakpoints[line].get(file_of(self._machine, line))
        if text is None or statement.index:
            return []
        try:
            value = self.condition(text).value() if text else None
        except BasicError as error:
            return [f"The condition at line {line} failed: {error.hint or error.message}"]
        return [f"Breakpoint at line {line}"] if value is None or value.value else []

    def forget_run(self) -> None:
        """For a fresh start, at which it is no news that the variables are empty."""
        self.here = self.goes_on_at = None

    def _instrument(self, statement: Statement, step: Step) -> Step:
        if statement.line.number is None:
            return step
        is_visible = bool(statement.span.lexemes) and not facts_of(statement.parsed.tree).remark
        arrive = partial(self._arrive, statement, is_visible)

        def arrive_and_run() -> Statement | None:
            arrive()
            return step()

        def run_within_for() -> Statement | None:
            """A FOR that is skipped does the I of NEXT J,I itself, where it cannot be paused."""
            is_within = self.here is not None and self.here.span.keyword == "FOR"
            return step() if is_within else arrive_and_run()

        tree = statement.parsed.tree
        is_later_counter = statement.span.joined and tree is not None and tree.rule == "next"
        return run_within_for if is_later_counter else arrive_and_run

    def _arrive(self, statement: Statement, is_visible: bool) -> None:
        if self.goes_on_at is statement:
            self.goes_on_at = None
            return
        if self.probe:
            self.probe(statement, is_visible)
            self.here = statement
            return
        reasons = self.changes() if self._watches else []
        if self.here is None:
            reasons = []
        self.here = statement
        if (line := statement.line.number) in self.breakpoints or line in self.file_breakpoints:
            reasons += self.breaks(statement)
        if reasons or (is_visible and self._deepest != _NEVER and self.depth <= self._deepest):
            self.run_freely()
            self.reasons = reasons
            raise Pause


class _Watch:
    """Of a variable, an element, or a whole array as in A()."""

    def __init__(self, machine: Machine, name: str) -> None:
        self._machine, self._name, self._is_array = machine, name, name.endswith("()")
        self._look = Look.at(machine, f"{name[:-1]}0)" if self._is_array else name)
        self._last = self.now()

    def change(self, value: Watched) -> str | None:
        last, self._last = self._last, value
        if isinstance(last, list) and isinstance(self._last, list):
            return self._array_change(last, self._last)
        if not (isinstance(last, Typed) and isinstance(self._last, Typed)):
            return None
        if last.value == self._last.value or not (last.value or self._last.value):
            return None
        before, after = shown(self._machine, last), shown(self._machine, self._last)
        return f"{self._name} changed from {before} to {after}"

    def _array_change(self, old: list[object], new: list[object]) -> str | None:
        is_same = old == new or not (any(old) or any(new))
        return None if is_same else f"{self._name} changed"

    def now(self) -> Watched:
        machine, tree = self._machine, self._look.tree
        if self._is_array and isinstance(tree, Element):
            return machine.arrays.array(machine.full_name(tree.name)).values.copy()
        try:
            return self._look.value()
        except BasicError:
            return None


@cache
def _real_path(path: str) -> str:
    return os.path.realpath(path)


def file_of(machine: Machine, line: int) -> str:
    """The real path of the file that a line in memory came from."""
    return _real_path(machine.line_files.get(line) or str(machine.settings.origin))


def stack_lines(machine: Machine) -> Iterator[str]:
    return (f"line {opener.line.number}: {text}" for opener, text in stack_places(machine))


def stack_places(machine: Machine) -> Iterator[tuple[Statement, str]]:
    """The waiting GOSUBs and loops, the outermost first."""
    for frame in machine.stack.frames:
        if isinstance(frame, Call):
            kind = "event trap, GOSUB" if frame.trap else "GOSUB"
            yield frame.site, f"{kind} {frame.target}"
        elif isinstance(frame, ForLoop) and frame.opener:
            counter = frame.counter
            now, limit, step = (
                shown(machine, Typed(counter.type, min(value, single.LARGEST)))
                for value in (counter.value, frame.limit, frame.step)
            )
            name, stride = short_name(machine, counter.name), f" STEP {step}" * (step != "1")
            yield frame.opener, f"FOR {name}, now {now}, TO {limit}{stride}"
        elif isinstance(frame, WhileLoop) and frame.opener:
            yield frame.opener, "WHILE"
