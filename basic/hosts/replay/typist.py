"""The keys on their way to the machine, from a script or from a person, and the record of them."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from basic.base.errors import Exit, Halt
from basic.hosts.replay.keyscript import End, Event, Key, Press, Script, TapeReading
from basic.pc.backlog import Backlog
from basic.pc.input.keyboard import KeyLine
from basic.pc.input.keys import BREAK
from basic.pc.tape import Journal, Tape

IDLE_POLLS = 200  # a program that has asked INKEY$ this often is taken to be waiting


class RecordMark(NamedTuple):
    """A place in a record that goes on growing."""

    past: list[Event]
    readings: dict[str, list[list[int]]]
    events: int
    ends: dict[str, tuple[int, int]]  # each channel's count of runs, and the length of the last


class Typist:
    """Hands out a script's keys in order, then those typed ahead. False when there are none.

    A *turn* is a moment at which a real key could have been noticed: a poll from the run loop,
    a wait, a delay loop, an INKEY$ or a look at the mouse. Turns fall at the same statements in
    every run with the same keys and readings, so counting them says
    exactly when a key was pressed.
    """

    def __init__(self, line: KeyLine, tape: Tape) -> None:
        self.refusals = 0  # INKEY$ polls since the last key
        self.keys_taken = 0
        self.typed_ahead: deque[int] = deque()
        self._turns = 0  # since the last event
        self._reading = False  # a blocking read has yet to get its key
        self._line = line
        self._tape = tape
        self._events: Backlog[Key | Press | End] = Backlog()
        self._past: list[Event] = []

    def __bool__(self) -> bool:
        return bool(self._events.first or self.typed_ahead)

    @property
    def has_timed_event(self) -> bool:
        """Whether the script will do something next even if no key is asked for."""
        return isinstance(self._events.first, (Press, End))

    def add(self, script: Script) -> None:
        self._events.extend(script.keys)
        for channel, runs in script.readings.items():
            self._tape.load(channel, runs)

    def clear(self) -> None:
        self.drop_coming()
        self.refusals = self._turns = 0

    def drop_coming(self) -> None:
        self._events.clear()
        self.typed_ahead.clear()
        self._tape.unload()

    @contextmanager
    def replaying(self, journals: list[Journal]) -> Iterator[list[Script]]:
        """Types their keys. Then its own come back, with the scripts that were put on the list,
        less as many as were taken.
        """
        pending, self._events, added = self._events, Backlog(), list[Script]()
        self._events.extend([key for journal in journals for key in journal.keys])
        self.typed_ahead.clear()
        with self._tape.replaying(journals):
            yield added
        self._events = pending
        for script in added:
            self._events.extend(script.keys)
        for _ in self._tape.journal.keys if self._tape.journal else ():
            self._events.advance()

    def intercept(self, code: int, shift: int) -> bool:
        """A key goes down. True if it acts at once, as Ctrl+Break and trapped keys do."""
        if not self._line.intercept(code, shift):
            return False
        self._note(Press(code, self._turns + self._reading, shift))
        return True

    def turn(self) -> None:
        """Count a turn, and press the script's keys whose time has come."""
        self._turns += 1
        self._reading = False
        while event := self._events.first:
            if isinstance(event, Key) or event.turns > self._turns:
                return
            self._press(event)

    def read_key(self) -> int | None:
        """The next key, at once, for a program that can do nothing until it has one."""
        self._reading = True
        while (event := self._events.first) and not self._line.break_pressed:
            if isinstance(event, Key):
                self._events.advance()
                return self._give(event.code)
            self._press(event)
        if self._line.break_pressed:
            return BREAK
        return self._give(self.typed_ahead.popleft()) if self.typed_ahead else None

    def poll_key(self) -> int | None:
        """The next key for INKEY$, unless it is still to be refused."""
        event = self._events.first
        if isinstance(event, Key) and self.refusals >= event.refusals:
            self._events.advance()
            return self._give(event.code)
        if self.typed_ahead and not event:
            return self._give(self.typed_ahead.popleft())
        self.refusals += 1
        return None

    def recording(self, cut_short: bool) -> list[Event]:
        """The script of the run so far. `cut_short` if it was stopped from outside."""
        events = self._past.copy()
        # A run is stopped just before a turn. Left to itself, a replay gives up on INKEY$ too soon.
        if (cut_short and not self._reading) or self.refusals + 1 >= IDLE_POLLS:
            events.append(End(self._turns + 1))
        for channel, runs in self._tape.recorded.items():
            events += [TapeReading(channel, value, times) for value, times in runs]
        return events

    @contextmanager
    def record_set_aside(self) -> Iterator[RecordMark]:
        """Keeps the record out of a snapshot, which would otherwise grow with the run."""
        past, readings = self._past, self._tape.recorded
        ends = {channel: (len(runs), runs[-1][1]) for channel, runs in readings.items()}
        self._past, self._tape.recorded = [], {}
        try:
            yield RecordMark(past, readings, len(past), ends)
        finally:
            self._past, self._tape.recorded = past, readings

    def take_up_record(self, mark: RecordMark) -> None:
        """Drops all that was recorded after the mark."""
        self._past, self._tape.recorded = mark.past, mark.readings
        del mark.past[mark.events :]
        for channel in mark.readings.keys() - mark.ends.keys():
            del mark.readings[channel]
        for channel, (count, times) in mark.ends.items():
            runs = mark.readings.get(channel, [])
            runs[count - 1 :] = [[value, times] for value, _ in runs[count - 1 : count]]

    def _give(self, code: int) -> int:
        self._note(Key(code, max(self.refusals, self._reading)))
        self.refusals = 0
        return code

    def _press(self, event: Press | End) -> None:
        if isinstance(event, End):
            self._events.clear()
            raise Halt(Exit.WANTED_KEY)
        if self.intercept(event.code, event.shift):
            self._events.advance()
        else:
            self._events.first = Key(event.code, refusals=0)

    def _note(self, event: Key | Press) -> None:
        self._turns = 0
        self.keys_taken += 1
        if self._tape.recording:
            self._past.append(event)
        if self._tape.journal:
            self._tape.journal.keys.append(event)
