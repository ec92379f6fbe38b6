"""The host with no display: keys come from a script or a stream, and a run never sleeps."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Protocol

from basic.base.errors import Exit, Halt
from basic.base.reporting import say
from basic.hosts.base import BaseHost, Notes
from basic.hosts.replay.typist import IDLE_POLLS
from basic.pc.cable import Cable
from basic.pc.clock import Clock
from basic.pc.host import POLL_INTERVAL
from basic.pc.input.supply import MouseState

_REST = 0.05  # seconds
_DELAY_TURN = 0.001  # seconds for one turn of an empty loop, about as on an XT
IDLE_MOUSE_POLLS = 2000  # with no look at the keyboard: the program is waiting for a click


class KeySource(Protocol):
    def __call__(self, host: "HeadlessHost", waiting: bool, /) -> bool:
        """Give the host more keys with `host.type`, if there are any. False if none will come.

        If `waiting`, the program has nothing else to do and the call may block.
        """


def unheard(message: str, details: Sequence[str] = ()) -> None:
    """Notes that go nowhere."""


class Messages(list[str]):
    """Notes that are kept, each with its details on further lines."""

    def __call__(self, message: str, details: Sequence[str] = ()) -> None:
        self.append("\n".join([message, *details]))

    say = __call__


class HeadlessHost(BaseHost):
    """Runs a machine unattended.

    `keys` is a key script, and `more_keys` is asked when that has run out. `start` sets the
    scripted clock. The run is ended after `timeout` seconds.
    `output` takes the transcript, and `notes` pybasic's own messages.
    With `cables` it does sleep, since what is at their far ends takes real time.
    """

    def __init__(
        self,
        keys: str = "",
        *,
        more_keys: KeySource | None = None,
        start: datetime | None = None,
        timeout: float | None = None,
        output: Callable[[str], object] | None = None,
        notes: Notes = say,
        cables: Mapping[int, Cable] = {},
    ) -> None:
        super().__init__(Clock(start, real_time=bool(cables)), keys, timeout, notes)
        self.cables = cables
        self.more_keys = more_keys
        self._is_within_line = False  # the last key went into a line, and did not end it
        self._idle_mouse_polls = 0
        self._refusals_forgiven = 0  # those that came while the script still moved the mouse
        if output:

            def transcript(data: bytes) -> None:
                output(data.decode() if data.isascii() else self.screen.codepage.decode(data))

            self.transcript = transcript

    def begin_again(self, keys: str, start: datetime | None) -> None:
        """Makes ready for another machine to be attached."""
        self._start_afresh(keys)
        clock = Clock(start, real_time=bool(self.cables))
        self.take_up({"clock": clock, "poll_interval": POLL_INTERVAL})

    def attend_until(self, is_over: Callable[[], bool]) -> None:
        self.flush()
        while not (is_over() or self.must_stop):
            time.sleep(_REST)

    def take_up(self, attached: dict[str, object]) -> None:
        super().take_up(attached)
        self._is_within_line, self._idle_mouse_polls, self._refusals_forgiven = False, 0, 0

    def poll(self) -> None:
        self.look_at_files(False)
        if self.cables:  # someone may be watching a long conversation
            self.flush()
        self.check_stop()
        self.typist.turn()
        self.poll_interval = max(1, self.clock.tape.reading("stride", POLL_INTERVAL))

    def wait(self, seconds: float) -> None:
        self.clock.skip(seconds)
        self._sleep_for_cables(seconds)
        self.check_stop()
        self.typist.turn()

    def delay_loop(self, turns: int) -> None:
        if self._is_listening:
            self._sleep_for_cables(turns * _DELAY_TURN)
            self.check_stop()
        super().delay_loop(turns)

    def may_interrupt(self) -> bool:
        return self.typist.has_timed_event

    def read_key(self) -> int:
        self.waits += 1
        self.look_at_files(True)
        self.check_stop()
        self._idle_mouse_polls = self._refusals_forgiven = 0
        while (key := self.typist.read_key()) is None:
            self._wait_for_keys()
            self.look_at_files(True)
        self._is_within_line = self.screen.cursor.editing and key & 0xFF >= ord(" ")
        return key

    def unfinished_answer(self) -> str:
        cause = "the key script's last line has no line end, so it was not entered"
        return cause if self._is_within_line else ""

    def poll_key(self) -> int | None:
        self.polls += 1
        self._idle_mouse_polls = 0
        self._refusals_forgiven = min(self._refusals_forgiven, self.typist.refusals)
        if not self.typist and self.typist.refusals:
            is_idle = self.typist.refusals - self._refusals_forgiven + 1 >= IDLE_POLLS
            if is_idle and not self._is_listening:
                self._wait_for_keys()
            elif self.more_keys:
                self.more_keys(self, False)
        self.typist.turn()
        return self.typist.poll_key()

    def poll_mouse(self) -> Iterator[MouseState]:
        self.typist.turn()
        if self.clock.tape.upcoming("mouse") is not None:
            self._idle_mouse_polls, self._refusals_forgiven = 0, self.typist.refusals
        elif not self.typist.has_timed_event:
            self._idle_mouse_polls += 1
            if self._idle_mouse_polls >= IDLE_MOUSE_POLLS:
                self._idle_mouse_polls = 0
                if self.typist:  # more keys would not help
                    raise Halt(Exit.WANTED_KEY)
                self._wait_for_keys()
        return super().poll_mouse()

    @property
    def _is_listening(self) -> bool:
        """A program that looks at the keys may then be waiting for a serial port."""
        return any(cable.is_open for cable in self.cables.values())

    def _sleep_for_cables(self, seconds: float) -> None:
        if self.cables:
            self.flush()
            until = time.monotonic() + seconds
            while (left := until - time.monotonic()) > 0 and not self.must_stop:
                time.sleep(min(left, _REST))

    def _wait_for_keys(self) -> None:
        if not (self.more_keys and self.more_keys(self, True)):
            raise Halt(Exit.WANTED_KEY)
