"""Joins a machine to a device, through a queue of input, a timekeeper, a display and audio."""

import time
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from basic.base.errors import Exit
from basic.base.reporting import say
from basic.hosts.base import BaseHost, Notes, nothing
from basic.hosts.capture.camera import Camera
from basic.hosts.live.audio import Audio
from basic.hosts.live.device import Command, Device, Keypress, Notice
from basic.hosts.live.display import CURSOR_BLINK, LiveDisplay, View
from basic.hosts.live.input import KeyQueue, MouseQueue
from basic.hosts.live.timekeeper import Timekeeper
from basic.interpreter.runtime.settings import DEFAULT_QUOTA
from basic.pc.clock import Clock
from basic.pc.host import POLL_INTERVAL, SPEEDS
from basic.pc.input.keyboard import KeyLine
from basic.pc.input.supply import MouseState
from basic.pc.sound.tone import Tone
from basic.pc.video.screen import Screen

FRAME = 1 / 31
_EXPLANATION_SECONDS = 20
_SPINS, _REST = 20, 0.005  # polls within one statement, after which each takes that many seconds
_PACED_INTERVAL = 4  # statements between polls, so that a trapped key is soon seen
_HOT_KEYS = (
    "F11: speed, Shift+F12: screenshot, Ctrl+C: break. The speed is {}.\n"
    "Alt+Backspace: go back a question, or rewind while held."
)


class Setup(NamedTuple):
    name: str | None = None  # the program's
    speed: str = "auto"
    mute: bool = False
    script: str = ""
    clock: datetime | None = None
    timeout: float | None = None
    capture: tuple[Path, ...] = ()  # where a capture of the whole run goes
    quota: int = DEFAULT_QUOTA  # the most that any capture may take


class LiveHost(BaseHost):
    """All of a run's state is here, in plain objects. Only the device touches the outside."""

    interactive = True
    more_keys: Callable[[], None] | None = None  # called once a frame
    on_drop: Callable[[Path], None] | None = None

    def __init__(self, device: Device, setup: Setup, notes: Notes = say) -> None:
        super().__init__(Clock(), setup.script, setup.timeout, notes)
        self.device, self.controls, self.speed = device, device.controls, setup.speed
        self.display = LiveDisplay()
        self._begin(setup)

    def begin_again(self, setup: Setup) -> None:
        """Makes ready for another machine to be attached."""
        self.camera.end()
        self.close()
        self._start_afresh(setup.script)
        self._begin(setup)

    def _begin(self, setup: Setup) -> None:
        self.clock = Clock(setup.clock, real_time=True)
        self.camera = Camera(self, Path(setup.name or "pybasic").stem, setup.quota)
        self._setup, self._timekeeper, self._clicks = setup, Timekeeper(), MouseQueue()
        self._audio = Audio(None if setup.mute else self.device.speaker, self.clock.moment)
        self.on_rewind: Callable[[], None] = nothing  # called while there are `rewinds`
        self.rewinds, self.is_rewind_held = 0, False
        self._clock_reads = self._polled_at = self._spins = self._polls_seen = 0
        self._next_frame, self._has_named_f11, self.display.is_stale = 0.0, False, True

    def attach(self, screen: Screen, key_line: KeyLine) -> None:
        super().attach(screen, key_line)
        self._keys = KeyQueue(self.typist, key_line)
        if self._setup.capture:
            self.camera.start(list(self._setup.capture))

    def take_up(self, attached: dict[str, object], seconds: float | None = None) -> None:
        """A copy of the machine takes its place. Its clock goes on from `seconds`, or now."""
        self.silence()
        now = self.clock.moment()
        super().take_up(attached)
        self.clock.set_moment(now)
        self.set_time_back(now if seconds is None else seconds)
        self._keys, self.display.is_stale = KeyQueue(self.typist, self.key_line), True
        self._audio = Audio(None if self._setup.mute else self.device.speaker, self.clock.moment)
        self._clock_reads = self.clock.reads

    def set_time_back(self, seconds: float) -> None:
        self.camera.follow_copy(self.clock.moment() - seconds)
        self.clock.set_moment(seconds)
        self._timekeeper.forgive()

    def hand_over(self) -> None:
        """From here the person plays, and not a script or what was typed ahead."""
        self.typist.drop_coming()
        self._find_next_cut()

    def close(self) -> None:
        self._audio.drain()

    def attend_until(self, is_over: Callable[[], bool]) -> None:
        """Keeps the device alive while the machine stands still."""
        while not (is_over() or self.must_stop):
            self._idle(FRAME)
        self._timekeeper.forgive()

    # Towards the device

    def view(self) -> View:
        title = f"{self._setup.name} - pybasic" if self._setup.name else "pybasic"
        is_replay = self.clock.tape.upcoming("mouse") is not None
        return View(
            self.screen, title, self.speed, self._keys.is_paused, self.key_line.swaps_case,
            self.pointer, None if is_replay else self._clicks.now, *self.display.look,
        )  # fmt: skip

    def gather(self, seconds: float) -> None:
        for event in self.device.gather(self.view(), seconds):
            if isinstance(event, (Keypress, str)) and "\n" in self.display.notice:
                self.display.notice = ""  # an explanation must not hide what is being typed
            match event:
                case Keypress():
                    self._keys.press(*event)
                case str():
                    self._keys.paste(key.code for key in self.keys_for(event.replace("\t", " ")))
                case MouseState():
                    self._clicks.report(event)
                case Notice(text):
                    self.notify(text)
                case Path() if self.on_drop:
                    self.on_drop(event)
                case Exit():
                    self.stop(event)
                case Command():
                    self._obey(event)
        self._keys.show_release()

    def _obey(self, command: Command) -> None:
        match command:
            case Command.KEY_UP:
                self._keys.is_released = True
            case Command.REWIND:
                self.rewinds += not self.is_rewind_held  # or else the key is repeating
                self.is_rewind_held, self._keys.is_paused = True, False
            case Command.REWIND_UP:
                self.is_rewind_held = False
            case Command.PAUSE:
                self._keys.is_paused, self.display.notice_until = True, 0.0
            case Command.NEXT_SPEED:
                self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
                self._timekeeper.forgive()
                self._has_named_f11 = True
                self.on_speed_change()
                self.display.announce(f"Speed: {self.speed}")
            case Command.SCREENSHOT:
                self.camera.screenshot()
            case Command.CAPTURE:
                self.camera.toggle()
            case Command.HELP:
                self.display.announce(_HOT_KEYS.format(self.speed))
            case Command.REDRAW:
                self.display.is_stale = True

    # Towards the machine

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
        self.look_at_files(True)
        while (key := self.typist.read_key()) is None:
            self.check_stop()
            if not self._keys.pressed:
                self._idle(CURSOR_BLINK / 4)
            self._keys.deliver()
        self.look_at_files(True)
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
        self.display.announce(message)
        self.tell(message)

    def explain(self, heading: str, details: Sequence[str]) -> None:
        self.display.announce("\n".join(details) or heading, _EXPLANATION_SECONDS)
        self.tell(heading, details)

    def _mouse(self) -> tuple[MouseState | None, bool]:
        return self._clicks.take()

    def _sleep_until_due(self) -> None:
        timekeeper = self._timekeeper
        is_busy = self.polls == self._polls_seen or time.monotonic() - self.display.changed_at < 1
        self._polls_seen = self.polls
        if is_busy and timekeeper.has_held_long() and not self._has_named_f11:
            self._has_named_f11 = True
            self.display.announce("Running at the pace of an old PC. F11 changes the speed.")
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
        self._keys.deliver()

    def _is_called_away(self) -> bool:
        self._refresh()
        return self.must_stop or self._keys.has_break

    def _idle(self, seconds: float) -> None:
        self._refresh()
        is_busy = self.screen.changed or self._audio.is_playing
        self.gather(min(seconds, FRAME if is_busy else 2 * FRAME))

    def _refresh(self) -> None:
        """A pause is spent here, where no turn is counted, so a recording has no trace of it."""
        self._attend()
        while self._keys.is_paused and not self.must_stop:
            self.gather(FRAME)
            self._attend()
        if self.rewinds:
            self.on_rewind()

    def _attend(self) -> None:
        """Sees to the speaker and, once a frame, to the user and the picture."""
        if self._audio.is_playing:
            self._audio.feed()
        self.camera.film()
        if (now := time.monotonic()) < self._next_frame:
            return
        self._next_frame = now + FRAME
        self.gather(0)
        self.look_at_files(False)
        if self.more_keys:
            self.more_keys()
        if self.display.needs_drawing(self.screen, self._keys.is_paused, now):
            self.device.show(self.view())
