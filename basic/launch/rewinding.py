"""A live run that one key takes back: to the last question, or frame by frame while it is held.

A *stop* is a snapshot from just before a question, or from a game that is watching the keys and
changing the screen. A program that only computes has none, and so pays nothing.
"""

import time
from collections.abc import Mapping
from functools import partial
from typing import Any, cast

from basic.base.errors import Exit, Pause
from basic.hosts.live.host import FRAME, LiveHost
from basic.hosts.live.snapshots import LiveSnapshot
from basic.instruments.snapshots.history import History
from basic.interpreter.runtime.binding.meanings import facts_in
from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.settings import Settings
from basic.language.program.store import Program
from basic.launch import builder
from basic.launch.open_files import OpenFiles, Places

_INTERVAL = 0.1  # seconds between the stops of a game, at least
_THRIFT = 50  # and at least so many times as long as the last took to make
_LONGEST_TAP = 4  # stops
_REWIND_SPEED, _LONGEST_DWELL = 2, 0.4  # times real time; seconds for which a stop is shown
_NOTICE_SECONDS = 3  # it may hide the question
_AT_START = "This is as far back as it goes."
_AT_WRITE = "Going back stops here: a write to a file, a port or the printer cannot be undone."
_AT_COMMAND = "Going back stops here, so that what you typed at Ok is kept."
_AT_LOST_FILE = "Going back stops here: a file that was open cannot be opened again."


class _Rewind(Pause):
    """Unlike any other pause it comes at any point, since that machine never goes on."""


class _Stop(LiveSnapshot[Any]):
    keys_taken: int
    places: Places


class Rewinder:
    """`interpreter` is replaced by going back, and so is `companion`, which may refer to it.

    `outside` names any other objects that the machine is given, and that are no part of it.
    """

    def __init__(
        self, host: LiveHost, settings: Settings, outside: Mapping[str, object] = {}
    ) -> None:
        self._host, self._files, self._history = host, OpenFiles(), History[Any]()
        self._limit, self._commands = _AT_START, 0  # what lies before the first stop
        self._stopped_at = self._due = 0.0
        self._polls, self._waits = 0, -1  # the host's counts at the last stop, and question
        self._is_question = self._is_going_back = False
        self.companion: Any = None
        self.interpreter = builder.switch_on(host, settings, self._volumes)
        machine = self.interpreter.machine
        machine.code.add_instrument(self._instrument)
        drives = machine.files.drives
        self._outside = {
            **outside, **drives.volumes, "rewinder": self, "quota": drives.quota,
            "printer": machine.files.spool, "codepage": machine.settings.codepage,
        }  # fmt: skip

    def run(self, program: Program | None) -> Exit:
        """As `Interpreter.run`, staying at the prompt."""
        self.interpreter.machine.between_batches = self._stop_if_playing
        self._host.on_rewind = self._leave_if_possible
        go_on = partial(self.interpreter.run, program, stay=True)
        while True:
            try:
                return go_on()
            except _Rewind as rewind:
                self._go_back(rewind.args[0])
            except Pause:
                self._take_stop()
            go_on = partial(self.interpreter.run_on)

    def _volumes(self, machine: Machine) -> builder.Volumes:
        """They outlast this copy of the machine, so they must not hold on to it."""
        glance, notify = lambda: self.interpreter.machine.glance(), self._host.notify
        return self._files.watching(builder.volumes_for(machine.settings, notify, glance))

    # Taking stops

    def _instrument(self, statement: Statement, step: Step) -> Step:
        if not _asks(statement):
            return step
        host = self._host

        def stop_and_ask() -> Statement | None:
            is_new = host.waits != self._waits
            if is_new and (not host.typist or time.monotonic() >= self._due):
                self._is_question = True
                raise Pause
            return step()

        return stop_and_ask

    def _stop_if_playing(self) -> None:
        host = self._host
        is_watching = host.polls != self._polls or self.interpreter.machine.keyboard.is_trapped
        if is_watching and time.monotonic() >= self._due and not host.key_line.break_pressed:
            self._note_limits()
            self._polls = host.polls
            if host.display.changed_at > self._stopped_at or not self._history.moments:
                raise Pause

    def _take_stop(self) -> None:
        host, began = self._host, time.monotonic()
        self._note_limits()
        places = self._files.places()
        stop = _Stop(host, (self.interpreter, self.companion), self._surroundings)
        stop.keys_taken, stop.places = host.typist.keys_taken, places
        self._history.add(host.clock.moment(), stop, self._is_question)
        self._stand_at_stop(self._is_question, _THRIFT * (time.monotonic() - began))

    def _stand_at_stop(self, is_question: bool, rest: float = 0) -> None:
        self._stopped_at = time.monotonic()
        self._due = self._stopped_at + max(_INTERVAL, rest)
        self._polls, self._waits = self._host.polls, self._host.waits if is_question else -1
        self._is_question = False

    def _note_limits(self) -> None:
        if self._history.note_writes(self.interpreter.machine.files.drives.quota.writes):
            self._limit = _AT_WRITE
        if self._commands != self.interpreter.lines_entered:
            self._commands, self._limit = self.interpreter.lines_entered, _AT_COMMAND
            self._history.clear()

    # Going back

    def _leave_if_possible(self) -> None:
        """A tap undoes the last key, unless a game has moved on a good deal since that."""
        if self._is_going_back:
            return
        self._host.rewinds -= 1
        self._note_limits()
        last, keys_taken = len(self._history.moments) - 1, self._host.typist.keys_taken
        index = last
        while (
            index > max(0, last + 1 - _LONGEST_TAP) and self._stop(index).keys_taken >= keys_taken
        ):
            index -= 1
        if last < 0:
            self._host.display.announce(self._limit, _NOTICE_SECONDS)
        elif self._is_within_reach(index):
            raise _Rewind(index)

    def _go_back(self, index: int) -> None:
        host, moments = self._host, self._history.moments
        self._is_going_back, host.display.notice = True, ""
        if index == 0 and self._stop(0).keys_taken == host.typist.keys_taken:
            host.display.announce(self._limit, _NOTICE_SECONDS)
        left = host.clock.moment()
        while True:
            dwell = min(max((left - moments[index].time) / _REWIND_SPEED, FRAME), _LONGEST_DWELL)
            until, left = time.monotonic() + dwell, moments[index].time
            self._restore(index)
            host.attend_until(partial(self._has_dwelt, until))
            if host.must_stop or not host.is_rewind_held:
                break
            if index == 0:
                host.display.announce(self._limit, _NOTICE_SECONDS)
            elif self._is_within_reach(index - 1):
                index -= 1
                continue
            host.attend_until(lambda: not host.is_rewind_held)
            break
        host.set_time_back(left)
        self._stand_at_stop(moments[index].is_landmark)
        self._is_going_back = False

    def _has_dwelt(self, until: float) -> bool:
        return not self._host.is_rewind_held or time.monotonic() >= until

    def _is_within_reach(self, index: int) -> bool:
        if not (is_within := self._files.reopen(self._stop(index).places)):
            self._host.display.announce(_AT_LOST_FILE)
        return is_within

    def _restore(self, index: int) -> None:
        stop = self._stop(index)
        self._files.reopen(stop.places)  # the statement that was given up may have closed one
        self._files.return_to(stop.places)
        self.interpreter, self.companion = stop.restore(self._surroundings)
        self._history.forget_after(self._history.moments[index].time)
        self._host.hand_over()

    def _stop(self, index: int) -> _Stop:
        return cast(_Stop, self._history.moments[index].snapshot)

    @property
    def _surroundings(self) -> dict[str, object]:
        return self._outside | self._files.by_name()


def _asks(statement: Statement) -> bool:
    """INPUT# may wait too, and so may RANDOMIZE with a seed, but they hardly ever do."""
    lexemes = statement.span.lexemes
    is_seeded = statement.span.keyword == "RANDOMIZE" and len(lexemes) > 1
    has_file = any(it.value == "#" for it in lexemes)
    return not (is_seeded or has_file) and any(it.waits for it in facts_in(statement))
