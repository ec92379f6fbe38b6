"""What the window and the terminal share: real time, a person's keys, sound and the hot keys."""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from basic.base.reporting import harmless
from basic.hosts.audio import Audio
from basic.hosts.base import BaseHost
from basic.hosts.capture.camera import Camera
from basic.hosts.timekeeper import Timekeeper
from basic.interpreter.runtime.settings import DEFAULT_QUOTA
from basic.pc.clock import Clock
from basic.pc.host import POLL_INTERVAL, SPEEDS
from basic.pc.input.keyboard import KeyLine
from basic.pc.input.keys import BREAK, CTRL_C
from basic.pc.input.supply import MouseState
from basic.pc.sound.tone import Tone
from basic.pc.video.screen import Screen

FRAME = 1 / 31
NOTICE_SECONDS, _EXPLANATION_SECONDS = 5, 20
BUFFER_SIZE = 15  # the BIOS's, which keeps a key that is held down from piling up
_SPINS, _REST = 20, 0.005  # polls within one statement, after which each takes that many seconds
_PACED_INTERVAL = 4  # statements between polls, so that a trapped key is soon seen
_PAUSED = "Paused. Press a key to go on."
_CURSOR_BLINK, _TEXT_BLINK = 0.267, 0.533  # seconds on, and off


class Setup(NamedTuple):
    name: str | None = None  # the program's
    speed: str = "auto"
    mute: bool = False
    script: str = ""
    clock: datetime | None = None
    timeout: float | None = None
    # Only a window heeds these.
    full_screen: bool = False
    monitor: str = "colour"
    joystick: str = "auto"
    # Where a capture of the whole run goes, and the most that any capture may take.
    capture: tuple[Path, ...] = ()
    quota: int = DEFAULT_QUOTA


class LiveHost(BaseHost, ABC):
    """Keys are gathered at any time, but reach the machine only at a turn (see typist.py)."""

    interactive = True
    hot_keys = "F11: speed, Shift+F12: screenshot, Ctrl+C: break"

    def __init__(self, setup: Setup) -> None:
        super().__init__(Clock(setup.clock, real_time=True), setup.script, setup.timeout)
        self.speed = setup.speed
        self.more_keys: Callable[[], None] | None = None  # called once a frame
        self._notice, self._notice_until = "", 0.0
        self._begin(setup)

    def begin_again(self, setup: Setup) -> None:
        """Makes ready for another machine to be attached."""
        self.camera.end()
        self._audio.close()
        self.clock, self._script = Clock(setup.clock, real_time=True), setup.script
        self._stop_reason, self.has_stopped, self.pointer = None, False, None
        self.on_speed_change = lambda: None
        self._begin(setup)

    def _begin(self, setup: Setup) -> None:
        self.title = f"{setup.name} - pybasic" if setup.name else "pybasic"
        self.camera = Camera(self, Path(setup.name or "pybasic").stem, setup.quota)
        self._capture = setup.capture
        self._timekeeper = Timekeeper()
        self._audio = Audio(setup.mute, self.clock.moment)
        self._clock_reads, self._has_named_f11 = 0, False
        self._pressed: deque[tuple[int, int]] = deque()
        self._next_frame = self._changed_at = 0.0
        self._polled_at = self._spins = self._polls_seen = 0
        self._shown: object = None
        self.is_paused = False

    @abstractmethod
    def gather(self, seconds: float) -> None:
        """Takes in what the user has done, waiting up to `seconds` for anything at all."""

    @abstractmethod
    def draw(self, cursor_on: bool, blink_on: bool, notice: str) -> None: ...

    def close(self) -> None:
        self._audio.close()

    def end_capture(self, has_run: bool = True) -> bool:
        """False if it was cut short."""
        return self.camera.end(has_run)

    # For the kinds of host to call

    def press(self, code: int, shift: int = 0, may_drop: bool = False) -> None:
        if "\n" in self._notice:  # an explanation must not hide what is being typed
            self._notice = ""
        if self.is_paused:
            self.is_paused = False
            if code not in (BREAK, CTRL_C):
                return
        if not (may_drop and len(self.typist.typed_ahead) >= BUFFER_SIZE):
            self._pressed.append((code, shift))

    def pause(self) -> None:
        """Holds the machine still until a key, which it does not get."""
        self.is_paused, self._notice_until = True, 0.0

    def paste(self, text: str) -> None:
        self.is_paused = False
        for key in self.keys_for(text.replace("\t", " ")):
            self.press(key.code)

    def hot_key(self, number: int, shifted: bool) -> None:
        """F11 and F12, which GW-BASIC cannot see."""
        if number == 11:
            self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
            self._timekeeper.forgive()
            self._has_named_f11 = True
            self.on_speed_change()
            self.show_notice(f"Speed: {self.speed}")
        elif shifted:
            self.camera.screenshot()
        else:
            self.show_notice(f"{self.hot_keys}. The speed is {self.speed}.")

    def show_notice(self, text: str, seconds: float = NOTICE_SECONDS) -> None:
        self._notice, self._notice_until = harmless(text), time.monotonic() + seconds

    def attend_until(self, is_over: Callable[[], bool]) -> None:
        """Keeps the window alive while the machine stands still for the debugger."""
        while not (is_over() or self.must_stop):
            self._idle(FRAME)
        self._timekeeper.forgive()

    def redraw(self) -> None:
        self._shown = None

    # The Host protocol

    def attach(self, screen: Screen, key_line: KeyLine) -> None:
        super().attach(screen, key_line)
        if self._capture:
            self.camera.start(list(self._capture))

    def poll(self) -> None:
        self._refresh()
        self._turn()
        interval = _PACED_INTERVAL if self._timekeeper.is_pacing else POLL_INTERVAL
        self.poll_interval = max(1, self.clock.tape.reading("stride", interval))

    def keep_pace(self) -> None:
        reads, self._clock_reads = self.clock.reads - self._clock_reads, self.clock.reads
        if reads > POLL_INTERVAL // 8 and self.speed != "max":
            self._idle(_REST)

    def spend(self, seconds: float) -> None:
        if self._timekeeper.owe(seconds):
            self._sleep_until_due()

    def wait(self, seconds: float) -> None:
        until = time.monotonic() + max(seconds, 0.002)
        while (seconds := until - time.monotonic()) > 0 and not self._is_called_away():
            self._idle(seconds)
        self._turn()

    def delay_loop(self, turns: int) -> None:
        self._turn()

    def read_key(self) -> int:
        self.waits += 1
        while (key := self.typist.read_key()) is None:
            self.check_stop()
            if not self._pressed:
                self._idle(_CURSOR_BLINK / 4)
            self._deliver()
        self._refresh()
        self._timekeeper.forgive()
        return key

    def poll_key(self) -> int | None:
        self.polls += 1
        self._look_around()
        if (key := self.typist.poll_key()) is not None:
            self._timekeeper.note_key()
        return key

    def poll_mouse(self) -> Iterator[MouseState]:
        self._look_around()
        return super().poll_mouse()

    def sound(self, tone: Tone) -> None:
        self._audio.play(tone)
        self.camera.sound(tone)

    def silence(self) -> None:
        self._audio.silence()
        self.camera.silence()

    def notify(self, message: str) -> None:
        self.show_notice(message)
        self.tell(message)

    def explain(self, heading: str, details: Sequence[str]) -> None:
        self.show_notice("\n".join(details), _EXPLANATION_SECONDS)
        self.tell(heading, details)

    def _sleep_until_due(self) -> None:
        timekeeper = self._timekeeper
        is_busy = self.polls == self._polls_seen or time.monotonic() - self._changed_at < 1
        self._polls_seen = self.polls
        if is_busy and timekeeper.has_held_long() and not self._has_named_f11:
            self._has_named_f11 = True
            self.show_notice("Running at the pace of an old PC. F11 changes the speed.")
        if self.poll_interval > _PACED_INTERVAL:
            self._cut_stride()
        while (seconds := timekeeper.seconds_ahead) > 0:
            if self._is_called_away():
                timekeeper.forgive()
                self._cut_stride()
            else:
                self._idle(seconds)

    def _look_around(self) -> None:
        """Machine code that waits in a loop of its own is out of the run loop's reach."""
        statements = self.clock.statements
        self._spins = self._spins + 1 if statements == self._polled_at else 0
        self._polled_at = statements
        if self._spins > _SPINS:
            self._idle(_REST)
        self._refresh()
        self._turn()

    def _turn(self) -> None:
        self.check_stop()
        self.typist.turn()
        self._deliver()

    def _deliver(self) -> None:
        while self._pressed:
            code, shift = self._pressed.popleft()
            if self.typist.intercept(code, shift):
                if code == BREAK:
                    self.discard_keys()
            elif code == CTRL_C:  # few keyboards still have a Break key
                self._pressed.appendleft((BREAK, 0))
            else:
                self.typist.typed_ahead.append(code)

    def _is_called_away(self) -> bool:
        self._refresh()
        return self.must_stop or any(code in (BREAK, CTRL_C) for code, _ in self._pressed)

    def _idle(self, seconds: float) -> None:
        self._refresh()
        is_busy = self.screen.changed or self._audio.is_playing
        self.gather(min(seconds, FRAME if is_busy else 2 * FRAME))

    def _refresh(self) -> None:
        """A pause is spent here, where no turn is counted, so a recording has no trace of it."""
        self._attend()
        while self.is_paused and not self.must_stop:
            self.gather(FRAME)
            self._attend()

    def _attend(self) -> None:
        """Sees to the speaker and, once a frame, to the user and the picture."""
        if self._audio.is_playing:
            self._audio.feed()
        self.camera.film()
        if (now := time.monotonic()) < self._next_frame:
            return
        self._next_frame = now + FRAME
        self.gather(0)
        if self.more_keys:
            self.more_keys()
        screen = self.screen
        look = (
            screen.cursor_visible and screen.mode.is_text and now // _CURSOR_BLINK % 2 == 0,
            not screen.blinks or now // _TEXT_BLINK % 2 == 0,
            self._notice if now < self._notice_until else _PAUSED * self.is_paused,
        )
        if has_changed := screen.changed:
            self._changed_at = now
        if has_changed or look != self._shown:
            screen.changed, self._shown = False, look
            self.draw(*look)
