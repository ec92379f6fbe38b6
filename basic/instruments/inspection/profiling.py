"""Counts and times each line and each subroutine, for --profile."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter

from basic.instruments.inspection.excerpts import line_text
from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.stack import Call

_MOST_ROWS, _TEXT_WIDTH = 10, 48
LineKey = tuple[int | None, bytes]  # a chained program has other lines of the same numbers


@dataclass(slots=True)
class _Cost:
    count: int = 0
    seconds: float = 0.0


class Profiler:
    """Only the statements themselves are timed: not waits for a key, nor the pace of an old PC."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._lines: dict[LineKey, _Cost] = defaultdict(_Cost)
        self._subroutines: dict[LineKey, _Cost] = defaultdict(_Cost)
        self._total = _Cost()
        self._calls: list[tuple[Call, LineKey, float]] = []  # with the total time at the entry
        self._top: object = None
        machine.code.add_instrument(self._timed, innermost=True)

    def report(self) -> Iterator[str]:
        self._leave(0)
        yield f"{self._total.count:,} statements in {self._total.seconds:.3f} s"
        yield from self._table("runs", "busiest lines", self._lines)
        yield from self._table(
            "calls", "busiest subroutines, with what they call", self._subroutines
        )

    def _timed(self, statement: Statement, step: Step) -> Step:
        total, host = self._total, self._machine.host
        frames, starts_line = self._machine.stack.frames, not statement.index
        cost = self._lines[statement.line.number, statement.line.tokens]

        def run_and_time() -> Statement | None:
            if frames[-1] is not self._top:
                self._follow_stack()
            total.count += 1
            cost.count += starts_line
            waits, began = host.waits, perf_counter()
            following = step()
            if host.waits == waits:
                seconds = perf_counter() - began
                cost.seconds += seconds
                total.seconds += seconds
            return following

        return step if statement.line.number is None else run_and_time

    def _follow_stack(self) -> None:
        frames = self._machine.stack.frames
        self._top, calls = frames[-1], [frame for frame in frames if type(frame) is Call]
        kept = 0
        while kept < min(len(calls), len(self._calls)) and calls[kept] is self._calls[kept][0]:
            kept += 1
        self._leave(kept)
        for call in calls[kept:]:
            key = call.target, self._machine.program.lines.get(call.target or 0, b"")
            self._subroutines[key].count += 1
            self._calls.append((call, key, self._total.seconds))

    def _leave(self, depth: int) -> None:
        while len(self._calls) > depth:
            _, key, entered = self._calls.pop()
            if all(key != outer for _, outer, _ in self._calls):  # recursion counts once
                self._subroutines[key].seconds += self._total.seconds - entered

    def _table(self, counted: str, heading: str, costs: dict[LineKey, _Cost]) -> Iterator[str]:
        ranked = sorted(costs.items(), key=lambda item: -item[1].seconds)
        rows = [(key, cost) for key, cost in ranked if key[0] is not None][:_MOST_ROWS]
        if rows:
            yield f"{counted:>10}  seconds  share  {heading}"
        for key, cost in rows:
            share = cost.seconds / (self._total.seconds or 1)
            text = line_text(self._machine, *key)[:_TEXT_WIDTH]
            yield f"{cost.count:>10} {cost.seconds:8.3f} {share:6.0%}  {text}"
