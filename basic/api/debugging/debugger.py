"""Going back: restore an earlier snapshot, and replay unseen as far as a count of statements.

One replay looks for the place, from the latest snapshot to the earliest, and another goes there.
"""

import time
from typing import Generic, NamedTuple, TypeVar, cast

from basic.api.debugging.past import Mark, Past, Rig, writes_of
from basic.api.debugging.rerun import Rerun
from basic.base.errors import Exit
from basic.instruments.inspection.stepping import Watched
from basic.instruments.snapshots.outside import Outside
from basic.interpreter.runtime.code import Statement

R = TypeVar("R", bound=Rig)
AT_START = "This is the start of the run"
AT_WRITE = "Going back stops here: a write to a file, a port or the printer cannot be undone"
AT_LIMIT = "Going back stops here: the history holds no more"
CUT_SHORT = "Going back was cut short, and nothing was undone"
_INTERVAL, _THRIFT = 0.05, 40  # between snapshots: seconds, or so many times what one takes
_STARTERS = {"RUN", "GOTO", "GOSUB", "CONT", "CHAIN"}


class _CutShort(BaseException):
    pass


class _Place(NamedTuple):
    mark: Mark
    until: Mark | None  # the next one
    position: int
    reasons: list[str]


class Debugger(Generic[R]):
    """`bench` is replaced by going back. Its stepper has the breakpoints and watches.

    `reasons` say why it stands still. One of them may be an `obstacle` to going further back.
    """

    bench: R

    def __init__(self, outside: Outside) -> None:
        self.outside = outside
        self.reasons: list[str] = []
        self.obstacle, self.cut_short = "", cast(Exit | None, None)
        self._past, self._next_snapshot = Past(), 0.0
        self._wants_landmark = True  # something has happened that a replay would not repeat
        self._is_going_back = False

    def go_back(self, is_one_step: bool) -> bool:
        """To the last statement, or else to the last breakpoint or change. False if it stays."""
        self._is_going_back, self.obstacle, self.cut_short = True, "", None
        try:
            place = self._search(is_one_step)
            has_moved = place is not None and self._go_to(place)
        except _CutShort:
            place, has_moved, self.obstacle = None, False, CUT_SHORT
        finally:
            self._is_going_back = False
        self.reasons = [*(place.reasons if place else ()), *filter(None, [self.obstacle])]
        return has_moved

    def _remember(self) -> bool:
        """For between two batches of statements. Whether a snapshot was due."""
        began = time.monotonic()
        if self._is_going_back or not (self._wants_landmark or began >= self._next_snapshot):
            return False
        line = self.bench.interpreter.loop.here.line
        is_starting = not _STARTERS.isdisjoint(it.span.keyword for it in line.statements)
        if line.number is None and not (self._past or is_starting):
            return False
        self._past.add(self.bench, self.outside, self._surroundings, self._wants_landmark)
        self._next_snapshot = began + max(_INTERVAL, _THRIFT * (time.monotonic() - began))
        self._wants_landmark = False
        return True

    def _note_keys(self, script: str, is_past_statement: bool = False) -> None:
        """`is_past_statement` if `_position` has counted the one that wants them."""
        self._past.typed.append((self._position - is_past_statement, script))

    def _forget_past(self) -> None:
        self._past, self._wants_landmark = Past(), True
        self.outside.journal = self.bench.host.clock.tape.journal = None

    def _search(self, is_one_step: bool) -> _Place | None:
        """Failing all else, it gives the earliest place that can be reached."""
        writes, values = writes_of(self.bench), self.bench.debugger().watched()
        earliest, until = None, None
        self.obstacle = AT_START if self._past.is_whole else AT_LIMIT
        for mark in reversed(self._past.marks):
            first, last, values = self._scan(mark, until, values, is_one_step)
            if last:
                self.obstacle = ""
                return last
            earliest, until = first or earliest, mark
            if mark.writes != writes:
                self.obstacle = AT_WRITE
                break
        return earliest

    def _scan(
        self, mark: Mark, until: Mark | None, later: list[Watched], is_one_step: bool
    ) -> tuple[_Place | None, _Place | None, list[Watched]]:
        """The first place after `mark`, the last to stop at, and the watched values at the mark.

        The last statement is not run, as it may never have ended: `later` has its outcome.
        """
        end = until.position if until else self._position
        if mark.position >= end:
            return None, None, later
        rerun, writes = self._rerun(mark, until), writes_of(self.bench)
        stepper, quota = rerun.rig.debugger(), rerun.rig.interpreter.machine.files.drives.quota
        values = stepper.watched()
        first: _Place | None = None
        last: _Place | None = None
        previous = -1  # the position of the statement before, if it can be gone back to

        def note_changes(now: list[Watched] | None = None) -> None:
            nonlocal last
            if (changes := stepper.changes(now)) and previous >= 0:
                others = last.reasons if last and last.position == previous else []
                last = _Place(mark, until, previous, changes + others)

        def goes_on(position: int, statement: Statement, is_visible: bool) -> bool:
            nonlocal first, last, previous
            if not is_one_step:
                note_changes()
            previous, stepper.here = -1, statement
            if quota.writes == writes and position < end:
                previous, reasons = position, [] if is_one_step else stepper.breaks(statement)
                if is_visible and not first:
                    first = _Place(mark, until, position, [])
                if reasons or (is_one_step and is_visible):
                    last = _Place(mark, until, position, reasons)
            return position + 1 < end

        rerun.play(goes_on)
        if not is_one_step:
            note_changes(later)
        return first, last, values

    def _go_to(self, place: _Place) -> bool:
        rerun, outside = self._rerun(place.mark, place.until), self.outside
        if not rerun.play(lambda position, *_: position < place.position):
            self.obstacle = AT_LIMIT
            return False
        stepper = rerun.rig.debugger()
        stepper.run_freely()
        stepper.changes()  # they are no news on the way forward
        arrived = Mark(rerun.rig, rerun.surroundings, rerun.echo.files, 0)
        self.bench = cast(R, arrived.restore_on(self.bench.host, self._surroundings))
        self._past.forget_after(place.mark)
        self._past.typed, outside.journal = rerun.typed, rerun.echo.journal
        outside.reopen(rerun.echo.files)
        self._wants_landmark = False
        return True

    def _rerun(self, mark: Mark, until: Mark | None) -> Rerun:
        self._check_stop()
        chapters = self._past.since(mark, until, self.bench, self.outside)
        rerun = Rerun(mark, chapters, self.bench.host, self._surroundings, self._check_stop)
        rerun.rig.debugger().follow(self.bench.debugger())
        return rerun

    def _check_stop(self) -> None:
        self.cut_short = self.cut_short or self.bench.host.reason_to_stop
        if self.cut_short:
            raise _CutShort

    @property
    def _position(self) -> int:
        return self.bench.interpreter.loop.position

    @property
    def _surroundings(self) -> dict[str, object]:
        return {"run": self, "outside": self.outside}
