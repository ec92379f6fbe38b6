"""The page as a device. The script calls it while the run is suspended in `gather`."""

import time
from array import array
from collections.abc import Callable
from itertools import chain

from basic.hosts.base import Controls
from basic.hosts.live import keys as hot
from basic.hosts.live import overlays
from basic.hosts.live.device import Command, Event, Keypress
from basic.hosts.live.display import View
from basic.hosts.live.monitors import Monitor
from basic.hosts.live.pointing import is_in_use, mouse_state
from basic.hosts.page.browser import Browser
from basic.hosts.page.keys import BrowserStroke
from basic.hosts.synthesiser import RATE
from basic.pc.input.keys import BREAK, Shift
from basic.pc.input.supply import Pen

_TEXT_INTERVAL = 0.2  # seconds; reading the text off a picture is slow
_COMMANDS = {
    **dict.fromkeys(hot.PAUSE, Command.PAUSE),
    **dict.fromkeys(hot.REWIND, Command.REWIND),
    **dict.fromkeys(hot.NEXT_SPEED, Command.NEXT_SPEED),
    **dict.fromkeys(hot.SCREENSHOT, Command.SCREENSHOT),
}
_BROWSERS_OWN = (*hot.PASTE, "Shift+Tab", "Ctrl+-")  # to paste, to leave the screen, and to zoom


class PageDevice(Controls):
    def __init__(self, browser: Browser, block: Callable[[object], object], monitor: str) -> None:
        """`block` suspends Python until a promise is kept, and meanwhile the browser runs."""
        self.controls = self.speaker = self
        self._browser, self._block, self._monitor = browser, block, monitor
        self._view: View | None = None
        self._events: list[Event] = []
        self._stroke, self._shift = BrowserStroke(), 0
        self._place, self._buttons, self._is_pen = (0.0, 0.0), 0, False
        self._is_text_stale, self._text_due = False, 0.0

    # For the host

    def gather(self, view: View, seconds: float) -> list[Event]:
        if self._view and view.screen is not self._view.screen:
            self._is_pen = False
        self._view = view
        if self._is_text_stale and (now := time.monotonic()) >= self._text_due:
            self._is_text_stale, self._text_due = False, now + _TEXT_INTERVAL
            self._browser.transcribe(view.screen.text(), view.screen.mode.columns)
        self._block(self._browser.wait(0 if self._events else seconds))
        events, self._events = self._events, []
        return events

    def show(self, view: View) -> None:
        browser, monitor = self._browser, Monitor(self._monitor, view.screen)
        width, height, pixels, palette = monitor.show(view.frame())
        browser.paint(width, height, bytes(pixels), bytes(chain(*palette)), bytes(monitor.border))
        browser.announce(view.notice, overlays.banner(view.notice, view.screen.cursor.row).row > 0)
        draws_pointer = bool(view.pointer and view.pointer.is_shown)
        browser.describe(view.speed, self._wants_mouse(view), draws_pointer)
        self._is_text_stale = True

    def chunks_in_hand(self) -> int:
        return self._browser.chunks()

    def play(self, samples: "array[int]", at_once: bool) -> bool:
        self._browser.play(samples, RATE, at_once)
        return True

    def shift_state(self) -> int:
        return self._shift

    def stick(self, axis: int) -> int:
        return self._browser.stick(axis)

    def buttons(self) -> int:
        return self._browser.buttons()

    def pen(self) -> Pen:
        if not self._view:
            return Pen()
        if not self._is_pen:
            self._is_pen = True
            self._events.append(Command.REDRAW)
        mode = self._view.screen.mode
        return Pen(*self._cell_at(mode.width, mode.height), bool(self._buttons & 1))

    # For the script

    def key_down(self, key: str, place: str, held: str, has_selection: bool) -> bool:
        """True if the key has been dealt with, and the browser is to do nothing about it."""
        stroke = BrowserStroke(key, place, frozenset(held.split()), self._browser.isMac)
        self._stroke, self._shift, caption = stroke, stroke.shift_state, stroke.caption
        if caption in _BROWSERS_OWN or (has_selection and caption in hot.COPY):
            return False
        if caption in hot.FULL_SCREEN:
            self._browser.fullscreen()
        elif caption in _COMMANDS:
            self._events.append(_COMMANDS[caption])
        elif (code := stroke.code()) is not None:
            self._events.append(Keypress(code, self._shift))
        else:
            return False
        return True

    def key_up(self, held: str) -> None:
        self._shift = BrowserStroke(held=frozenset(held.split())).shift_state
        self._events.append(Command.KEY_UP)

    def write(self, text: str) -> None:
        if view := self._view:
            shift = self._shift & ~(Shift.CTRL | Shift.ALT)  # they only chose the character
            codes = hot.text_codes(text, view.screen.codepage, view.swaps_case, self._is_plain)
            self._events += [Keypress(code, shift) for code in codes]

    def paste(self, text: str) -> None:
        self._events.append(text)

    def point(self, x: float, y: float, buttons: int) -> bool:
        """The place is in fractions of the picture. True if a program is using the mouse."""
        if not (view := self._view):
            return False
        is_wanted = self._wants_mouse(view)
        self._place, self._buttons = (x, y), buttons & 7 if is_wanted else 0
        if view.pointer:
            self._events.append(mouse_state(view.screen, self._cell_at, self._buttons))
            self._events += [Command.REDRAW] * view.pointer.is_shown
        return is_wanted

    def interrupt(self) -> None:
        self._events.append(Keypress(BREAK, Shift.CTRL))

    def rewind(self, is_held: bool) -> None:
        self._events.append(Command.REWIND if is_held else Command.REWIND_UP)

    def next_speed(self) -> None:
        self._events.append(Command.NEXT_SPEED)

    def set_monitor(self, kind: str) -> None:
        self._monitor = kind
        self._events.append(Command.REDRAW)

    def forget_input(self) -> None:
        self._events.clear()

    def _is_plain(self, letter: str) -> bool:
        return letter == self._stroke.label and "AltGraph" not in self._stroke.held

    def _wants_mouse(self, view: View) -> bool:
        return is_in_use(view.screen, view.pointer, self._is_pen)

    def _cell_at(self, columns: int, rows: int) -> tuple[int, int]:
        x, y = self._place
        return min(max(int(x * columns), 0), columns - 1), min(max(int(y * rows), 0), rows - 1)
