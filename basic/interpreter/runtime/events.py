"""Event traps: ON KEY, TIMER, PLAY, STRIG, PEN and COM."""

from collections.abc import Callable

from basic.interpreter.runtime.files.com_port import ComPort
from basic.pc.clock import Clock
from basic.pc.input.controllers import Controllers
from basic.pc.input.keyboard import Keyboard
from basic.pc.input.keys import Shift
from basic.pc.sound.speaker import Speaker

# Scan codes of keys 1 to 14: F1 to F10, then up, left, right and down.
_FIXED_KEYS = (*range(59, 69), 72, 75, 77, 80)
FIRST_OWN_KEY, LAST_KEY = 15, 20
_EITHER_SHIFT = 3
_MODIFIERS = 0xFF ^ Shift.SCROLL_LOCK ^ Shift.INSERT


class Trap:
    """One kind of event. While it is `held`, by STOP or by its own handler, one is remembered."""

    def __init__(self) -> None:
        self.handler: int | None = None
        self.on = self.held = self.pending = False

    def switch(self, word: str) -> None:
        if word == "OFF":
            self.on = self.held = self.pending = False
        elif word == "STOP":
            self.held = True
        else:
            self.on, self.held = True, False

    def happen(self) -> None:
        self.pending |= self.on


class Events:
    """`attention` makes the run loop call `due` before its next statement."""

    def __init__(
        self,
        clock: Clock,
        keyboard: Keyboard,
        speaker: Speaker,
        controllers: Controllers,
        com_ports: list[ComPort],
        attention: Callable[[], None],
    ) -> None:
        self._clock, self._speaker, self._controllers = clock, speaker, controllers
        self._keyboard, self._attention, self._com_ports = keyboard, attention, com_ports
        self._own_keys: dict[int, tuple[int, int]] = {}
        self.running = False  # keys are trapped only while a program runs
        keyboard.line.trap = self._key_pressed
        self.reset()

    def reset(self) -> None:
        self.keys = {number: Trap() for number in range(1, LAST_KEY + 1)}
        self.triggers = {number: Trap() for number in (0, 2, 4, 6)}
        self.ports = {number: Trap() for number in (1, 2)}
        self.timer, self.play, self.pen = Trap(), Trap(), Trap()
        self._in_use: list[Trap] = []
        self._keyboard.is_trapped = False
        self._period, self._next_tick = 0.0, 0.0
        self._few_notes, self._speaker.had_enough_notes = 1, False

    def switch(self, trap: Trap, word: str) -> None:
        if trap is self.timer and not trap.on:
            self._next_tick = self._clock.elapsed() + self._period
        if trap is self.play and not trap.on:
            self._speaker.start_watching()
        trap.switch(word)
        steering = (*self.keys.values(), *self.triggers.values())
        self._keyboard.is_trapped = any(each.on for each in steering)
        if trap not in self._in_use:
            self._in_use.append(trap)
        self._attention()

    def set_period(self, seconds: float) -> None:
        self._period, self._next_tick = seconds, self._clock.elapsed() + seconds

    def set_few_notes(self, count: int) -> None:
        self._few_notes = count

    def define_key(self, number: int, shift: int, scan: int) -> None:
        self._own_keys[number] = (scan, _normal(shift))

    def due(self) -> Trap | None:
        """A trap whose handler is to be called now. It is held until `release`."""
        if self._in_use:
            self._look_around()
        for trap in self._in_use:
            if trap.pending and not trap.held and trap.handler is not None:
                trap.pending, trap.held = False, True
                return trap
        return None

    def release(self, trap: Trap) -> None:
        trap.held = False
        self._attention()

    def _look_around(self) -> None:
        if self.timer.on and self._period and (now := self._clock.elapsed()) >= self._next_tick:
            self._next_tick = now + self._period - (now - self._next_tick) % self._period
            self.timer.happen()
        if self.play.on and self._speaker.ran_low(self._few_notes):
            self.play.happen()
        for trap, port in zip(self.ports.values(), self._com_ports, strict=True):
            if trap.on and not (trap.held or trap.pending) and port.has_news():
                trap.happen()
        if self.pen.on and self._controllers.pen_went_down():
            self.pen.happen()
        if any(trap.on for trap in self.triggers.values()):
            for button in self._controllers.buttons_gone_down():
                self.triggers[2 * button].happen()

    def _key_pressed(self, scan: int, shift: int) -> bool:
        numbers = [n for n, key in self._own_keys.items() if key == (scan, _normal(shift))]
        if scan in _FIXED_KEYS:
            numbers.insert(0, _FIXED_KEYS.index(scan) + 1)
        for number in numbers:
            trap = self.keys[number]
            if trap.on and self.running:
                trap.happen()
                self._attention()
                return True
        return False


def _normal(shift: int) -> int:
    """The two Shift keys count as one."""
    return int(shift & _MODIFIERS | (_EITHER_SHIFT if shift & _EITHER_SHIFT else 0))
