"""What is to be shown, and when: the machine's screen, its blinking, and pybasic's notices."""

import time
from contextlib import nullcontext
from typing import NamedTuple

from basic.base.reporting import harmless
from basic.pc.input.supply import MousePointer, MouseState
from basic.pc.video.screen import Raster, Screen

CURSOR_BLINK, _TEXT_BLINK = 0.267, 0.533  # seconds on, and off
_PAUSED = "Paused. Press a key to go on."


class View(NamedTuple):
    """All that a device sees of a run. It is only to be read."""

    screen: Screen
    title: str
    speed: str
    is_paused: bool
    swaps_case: bool  # a program has set Caps Lock against the real key
    pointer: MousePointer | None  # once a program uses the mouse
    mouse: MouseState | None
    cursor_on: bool
    blink_on: bool
    notice: str  # for `overlays.banner`

    def frame(self) -> Raster:
        """The pixels, for a `Monitor` to show."""
        pointer, mouse = self.pointer, self.mouse
        with pointer.following(mouse) if pointer and mouse else nullcontext():
            return self.screen.frame(self.cursor_on, self.blink_on)


class LiveDisplay:
    def __init__(self) -> None:
        self.notice, self.notice_until = "", 0.0
        self.changed_at = 0.0
        self.look = False, True, ""  # the last three of a View
        self.is_stale = True

    def announce(self, text: str, seconds: float = 5) -> None:
        self.notice, self.notice_until = harmless(text), time.monotonic() + seconds

    def needs_drawing(self, screen: Screen, is_paused: bool, now: float) -> bool:
        look = (
            screen.cursor_visible and screen.mode.is_text and now // CURSOR_BLINK % 2 == 0,
            not screen.blinks or now // _TEXT_BLINK % 2 == 0,
            self.notice if now < self.notice_until else _PAUSED * is_paused,
        )
        if screen.changed:
            self.changed_at = now
        is_due = screen.changed or self.is_stale or look != self.look
        self.look, self.is_stale, screen.changed = look, False, False
        return is_due
