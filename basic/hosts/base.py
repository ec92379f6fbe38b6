"""What every host shares: the key script, the limits on a run, and taped readings."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import inf
from typing import Protocol

from basic.base.errors import Exit, Halt
from basic.hosts.replay import keyscript
from basic.hosts.replay.typist import Typist
from basic.pc.cable import Cable
from basic.pc.clock import NO_READING, Clock
from basic.pc.host import POLL_INTERVAL
from basic.pc.input.keyboard import KeyLine
from basic.pc.input.supply import MousePointer, MouseState, Pen
from basic.pc.sound.tone import Tone
from basic.pc.tape import LONG_PAST, Journal
from basic.pc.video.screen import Screen

_GLANCE_INTERVAL, _PATIENCE = 0.02, 0.1  # seconds
_NEVER = 1 << 62  # statements; a long run would pass a 32-bit sys.maxsize
_ATTACHED = (
    "clock", "screen", "key_line", "typist", "pointer", "mend", "on_speed_change",
    "poll_interval", "next_cut", "polls", "waits",
)  # fmt: skip


class HostError(Exception):
    """A host cannot start. The message is one line."""


def nothing() -> None:
    """Unlike a lambda, it can be pickled."""


class Notes(Protocol):
    def __call__(self, message: str, details: Sequence[str] = (), /) -> object: ...


class Controls:
    """What is held down at this moment, as `pc.input` describes it. Here, nothing."""

    def shift_state(self) -> int:
        return 0

    def stick(self, axis: int) -> int:
        return 0

    def buttons(self) -> int:
        return 0

    def pen(self) -> Pen:
        return Pen()


class BaseHost:
    """A host with no controllers and no sound. `pc.host.Host` describes the methods."""

    interactive = False
    has_stopped = False  # by `stop` or the time limit
    poll_interval = POLL_INTERVAL
    next_cut = _NEVER
    speed = "max"
    polls = waits = 0
    screen: Screen
    key_line: KeyLine
    typist: Typist
    pointer: MousePointer | None = None
    controls = Controls()
    cables: Mapping[int, Cable] = {}
    transcript: Callable[[bytes], None] | None = None
    mend: Callable[[str], str] = str
    look_at_files: Callable[[bool], object] = bool  # see launch/reloading.py

    def __init__(self, clock: Clock, keys: str, timeout: float | None, notes: Notes) -> None:
        self.clock, self._script = clock, keys
        self.on_speed_change: Callable[[], None] = nothing
        self.rescue: Callable[[], None] = nothing  # saves all, if the process is about to end
        self.flush: Callable[[], None] = nothing  # the transcript, if that is held back
        self.tell = notes  # on stderr alone, as soon as that is free
        self._next_glance, self._called_away_at = 0.0, inf
        self.set_timeout(timeout)

    def attach(self, screen: Screen, key_line: KeyLine) -> None:
        self.screen = screen
        self.key_line = key_line
        self.typist = Typist(key_line, self.clock.tape)
        self.type(self._script)

    def attached(self) -> dict[str, object]:
        """All that it holds of its machine, for a snapshot that leaves the host out."""
        return {name: getattr(self, name) for name in _ATTACHED}

    def take_up(self, attached: dict[str, object]) -> None:
        """A copy of the machine takes the place of the present one."""
        vars(self).update(attached)

    @contextmanager
    def replaying(self, journals: list[Journal]) -> Iterator[list[str]]:
        """See `Typist.replaying`."""
        texts: list[str] = []
        with self.typist.replaying(journals) as scripts:
            self._find_next_cut()
            yield texts
            scripts += [keyscript.parse(text, self.screen.codepage) for text in texts]
        self._find_next_cut()

    def type(self, script: str) -> None:
        """Add to the keys still to be typed. Raises ScriptError."""
        self.typist.add(keyscript.parse(script, self.screen.codepage))
        self._find_next_cut()

    def keys_for(self, text: str) -> Iterator[keyscript.Key]:
        """For a paste or a pipe."""
        return iter(keyscript.typed(self.mend(text), self.screen.codepage))

    def forget_keys(self) -> None:
        """Drop all that has been typed and not read."""
        self.typist.clear()
        self.key_line.discard_pending()
        self.key_line.break_pressed = False
        self._find_next_cut()

    def set_timeout(self, seconds: float | None) -> None:
        """Allow the run that many seconds from now, or for ever."""
        self._deadline = inf if seconds is None else time.monotonic() + seconds
        self._stop_reason: Exit | None = None

    def _start_afresh(self, script: str) -> None:
        """For another machine. The time limit stands."""
        self._script, self._stop_reason, self.has_stopped = script, None, False
        self.pointer, self.on_speed_change = None, nothing
        for cable in self.cables.values():
            cable.close()

    def stop(self, reason: Exit) -> None:
        """End the run as soon as that is safe. A signal handler or another thread may call this."""
        self._stop_reason = self._stop_reason or reason

    @property
    def must_stop(self) -> bool:
        return self._stop_reason is not None or time.monotonic() >= self._deadline

    @property
    def reason_to_stop(self) -> Exit | None:
        return self._stop_reason or Exit.TIMEOUT if self.must_stop else None

    def check_stop(self) -> None:
        if self.must_stop:
            self.has_stopped = True
            raise Halt(self._stop_reason or Exit.TIMEOUT)

    def poll(self) -> None:
        raise NotImplementedError

    def glance(self) -> None:
        """Has the run loop poll after this statement if need be, since a replay can do that too.

        Only a statement that then goes on for too long is cut off where it stands.
        """
        if (now := time.monotonic()) < self._next_glance:
            return
        self._next_glance = now + _GLANCE_INTERVAL
        self.look_at_files(False)
        if not self._is_called_away():
            self._called_away_at = inf
        elif now - self._called_away_at > _PATIENCE:
            self._called_away_at = inf
            self.poll()
            self.key_line.check_break()
        else:
            self._called_away_at = min(self._called_away_at, now)
            self._cut_stride()

    def take_cut(self) -> bool:
        if self.clock.statements < self.next_cut:
            return False
        self.clock.tape.reading("cut", self.clock.statements)
        self._find_next_cut()
        return True

    def _cut_stride(self) -> None:
        self.next_cut = 0
        self.key_line.call_attention()

    def _find_next_cut(self) -> None:
        self.next_cut = self.clock.tape.upcoming("cut") or _NEVER

    def _is_called_away(self) -> bool:
        """Whether something outside wants the program to stop."""
        return self.must_stop

    def keep_pace(self) -> None:
        pass

    def spend(self, seconds: float) -> None:
        self.clock.skip(seconds)

    def delay_loop(self, turns: int) -> None:
        self.typist.turn()

    def may_interrupt(self) -> bool:
        return True

    def keys_waiting(self) -> int:
        self.polls += 1
        return self.clock.tape.reading("waiting", len(self.typist.typed_ahead))

    def key_ahead(self, index: int) -> int:
        keys = self.typist.typed_ahead
        return self.clock.tape.reading("ahead", keys[index] if index < len(keys) else 0) & 0xFFFF

    def discard_keys(self) -> None:
        self.typist.typed_ahead.clear()  # a script's keys are not typed until they are wanted

    def shift_state(self) -> int:
        self.polls += 1
        return self.clock.tape.reading("shift", self.controls.shift_state()) & 0xFF

    def stick(self, axis: int) -> int:
        self.polls += 1
        return self.clock.tape.reading("stick", self.controls.stick(axis)) & 0xFF

    def buttons(self) -> int:
        self.polls += 1
        return self.clock.tape.reading("strig", self.controls.buttons()) & 0x0F

    def pen(self) -> Pen:
        self.polls += 1
        x, y, down = self.controls.pen()
        digits = self.clock.tape.reading("pen", down * 1_000_000 + x * 1000 + y)
        return Pen(digits // 1000 % 1000, digits % 1000, digits >= 1_000_000)

    def attach_pointer(self, pointer: MousePointer) -> None:
        self.pointer = pointer

    def poll_mouse(self) -> Iterator[MouseState]:
        self.polls += 1
        while (digits := self.clock.tape.reading("mouse", self._mouse_reading())) >= 0:
            buttons = digits // 1_000_000
            yield MouseState(digits // 1000 % 1000, digits % 1000, buttons & 7)
            if not buttons & LONG_PAST:
                break
            self.check_stop()

    def sound(self, tone: Tone) -> None:
        pass

    def silence(self) -> None:
        pass

    def unfinished_answer(self) -> str:
        """What to add to the news that the keys ran out, if a line was being typed."""
        return ""

    def notify(self, message: str) -> None:
        self.tell(message)

    def explain(self, heading: str, details: Sequence[str]) -> None:
        self.tell(heading, details)

    def _mouse_reading(self) -> int:
        state, is_long_past = self._mouse()
        if state is None:
            return NO_READING
        return (state.buttons + LONG_PAST * is_long_past) * 1_000_000 + state.x * 1000 + state.y

    def _mouse(self) -> tuple[MouseState | None, bool]:
        return None, False
