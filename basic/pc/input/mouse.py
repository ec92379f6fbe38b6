"""The mouse as its driver knows it: a place within limits, buttons, and counts of what they did."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from basic.pc.input.pointer import WIDTH, Pointer
from basic.pc.input.supply import MouseState, MouseSupply
from basic.pc.video.screen import Screen

BUTTONS = 3


@dataclass
class Axis:
    size: int  # of the screen
    mickeys_to_8_pixels: int
    at: int = 0
    low: int = 0
    high: int = 0
    mickeys: int = 0  # the mouse's own steps, since the program last asked

    def limit(self, one: int, other: int) -> None:
        self.low, self.high = sorted((one, other))
        self.at = self.within(self.at)

    def within(self, place: int) -> int:
        return min(max(place, self.low), self.high)

    def from_screen(self, place: int) -> int:
        """Limits that are wider than the screen are spread over it, so all can be reached."""
        low, high = min(self.low, 0), max(self.high, self.size - 1)
        return self.within(low + place * (high - low) // (self.size - 1))


@dataclass
class Clicks:
    """How often a button has gone down, or up, and where it last did."""

    count: int = 0
    x: int = 0
    y: int = 0


class Mouse:
    """It learns what the host's mouse did only in `look`, so that a replay sees the same."""

    def __init__(self, host: MouseSupply, screen: Screen) -> None:
        self._host, self._screen = host, screen
        self._last: MouseState | None = None
        self.pointer = Pointer(screen)
        self.x, self.y = Axis(WIDTH, 8), Axis(200, 16)
        self.buttons = 0
        self._times_hidden: int = 1
        self.sensitivity = (50, 50, 50)
        self.language = 0
        self.handler = 0, 0x6362, 0  # its events, segment and offset: kept, but never called
        self.reset()
        screen.on_mode_change.append(self._fit_mode)
        host.attach_pointer(self)

    def reset(self) -> None:
        self.pointer.erase()
        self._fit_mode()
        self.is_enabled, self.handler = True, (0, *self.handler[1:])
        self.presses = [Clicks() for _ in range(BUTTONS)]
        self.releases = [Clicks() for _ in range(BUTTONS)]
        self.x.mickeys = self.y.mickeys = 0
        self.move(self.x.size // 2, self.y.size // 2)

    @property
    def place(self) -> tuple[int, int]:
        mode = self._screen.mode
        is_coarse = mode.bios_number == 0x0D
        return self.x.at & ~1 if is_coarse else self.x.at, self.y.at

    @property
    def is_shown(self) -> bool:
        return self.is_enabled and not self._times_hidden

    def show(self) -> None:
        self._times_hidden = max(self._times_hidden - 1, 0)
        self.redraw()

    def hide(self) -> None:
        self._times_hidden += 1
        self.pointer.erase()

    def enable(self, is_enabled: bool) -> None:
        self.is_enabled = is_enabled
        self.pointer.erase()
        self.redraw()

    def redraw(self) -> None:
        if self.is_shown:
            self.pointer.draw(*self.place)

    def move(self, x: int, y: int) -> None:
        self.x.at, self.y.at = self.x.within(x), self.y.within(y)
        self.redraw()

    def look(self) -> None:
        for state in self._host.poll_mouse():
            last, self._last = self._last, state
            if not last or (state.x, state.y) != (last.x, last.y):
                before = (last.x, last.y) if last else self.place
                for axis, old, new in zip((self.x, self.y), before, state[:2], strict=True):
                    axis.mickeys += int((new - old) * axis.mickeys_to_8_pixels / 8)
                self.move(self.x.from_screen(state.x), self.y.from_screen(state.y))
            self._count_clicks(state.buttons)

    def following(self, state: MouseState) -> AbstractContextManager[None]:
        if not self.is_shown or (self._last and state[:2] == self._last[:2]):
            return nullcontext()
        return self.pointer.lent_to(self.x.from_screen(state.x), self.y.from_screen(state.y))

    def _count_clicks(self, buttons: int) -> None:
        for button in range(BUTTONS):
            if (buttons ^ self.buttons) >> button & 1:
                clicks = (self.presses if buttons >> button & 1 else self.releases)[button]
                clicks.count += 1
                clicks.x, clicks.y = self.place
        self.buttons = buttons

    def _fit_mode(self) -> None:
        """A new mode hides the pointer and lifts the limits, but does not move the mouse."""
        mode = self._screen.mode
        self._times_hidden = 1
        self.pointer.forget()
        self.pointer.reset()
        self.y.size = 200 if mode.is_text else mode.height
        self.x.mickeys_to_8_pixels, self.y.mickeys_to_8_pixels = 8, 16
        for axis in (self.x, self.y):
            axis.limit(0, axis.size - 1)
