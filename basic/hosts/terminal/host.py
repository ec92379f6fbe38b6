"""Takes over the terminal, through blessed, and gives it back as it was."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from itertools import groupby

from blessed import Terminal
from blessed.keyboard import Keystroke

from basic.base.errors import Exit, Halt
from basic.base.reporting import say
from basic.hosts.base import Controls, HostError
from basic.hosts.live.device import Command, Event, Keypress
from basic.hosts.live.display import View
from basic.hosts.live.overlays import INK, PAPER, banner
from basic.hosts.sdl import Mixer
from basic.hosts.streams import write_patiently
from basic.hosts.terminal.cells import COLUMNS, Cell, Renderer
from basic.pc.input.keys import NAMED
from basic.pc.video.modes import ROWS
from basic.pc.video.palette import Rgb
from basic.pc.video.screen import Screen

FEWEST_ROWS = ROWS - 1  # what most terminals open with; row 25 then pushes row 1 out of sight
_OUR_NAMES = {
    "escape": "esc",
    "pgdown": "pgdn",
    "insert": "ins",
    "delete": "del",
    "btab": "shift+tab",
}
_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", "\b": "backspace", "\x7f": "backspace"}


class TerminalDevice:
    def __init__(self) -> None:
        self.controls, self.speaker = Controls(), Mixer()
        self.check_stop: Callable[[], None] = lambda: None  # while the terminal takes no output
        self._terminal = terminal = Terminal()
        if not terminal.does_styling or not terminal.move_yx(0, 0):
            raise HostError("this terminal cannot move its cursor; try --headless")
        if complaint := self._size_complaint():
            raise HostError(complaint)
        self._screen: Screen | None = None
        self._rows: dict[int, list[Cell]] = {}
        self._size = terminal.width, terminal.height
        self._messages: list[tuple[str, Sequence[str]]] = []
        self._after_return = False
        self._text = ""  # what comes all at once is a paste, and is mended as a whole
        self._colours = cache(self._colour_sequence)
        self._restore = ExitStack()
        self._restore.enter_context(terminal.raw())
        self._restore.enter_context(terminal.fullscreen())
        self._restore.callback(self._write, terminal.normal + terminal.normal_cursor)

    def close(self) -> None:
        self.speaker.close()
        with suppress(Exception, Halt):  # the terminal may be gone, and termios has its own errors
            self._restore.close()
        for message in self._messages:
            say(*message)

    def tell(self, message: str, details: Sequence[str] = ()) -> None:
        self._messages.append((message, details))

    def gather(self, view: View, seconds: float) -> Iterator[Event]:
        terminal = self._terminal
        try:
            while key := terminal.inkey(timeout=seconds, esc_delay=0.05):
                yield from self._key(key, view.swaps_case)
                seconds = 0
        except (OSError, EOFError):
            raise Halt(Exit.INTERRUPTED) from None
        yield from self._pasted()
        if self._size != (size := (terminal.width, terminal.height)):
            self._size, self._rows = size, {}
            self._write(terminal.normal + terminal.clear)
            yield Command.REDRAW

    def show(self, view: View) -> None:
        terminal, screen = self._terminal, view.screen
        if complaint := self._size_complaint():
            self._write(terminal.home + terminal.normal + terminal.clear + complaint)
            return
        if screen is not self._screen:
            self._screen, self._renderer = screen, Renderer(screen)
        rows = self._renderer.rows(view.blink_on)
        last_is_used = any(cell.character != " " for cell in rows[-1])
        hidden = int(terminal.height < ROWS and last_is_used and screen.cursor_place[0] > 1)
        rows = rows[hidden:][: terminal.height]
        _, first, lines = banner(view.notice, screen.cursor.row) if view.notice else (0, 0, ())
        for y, line in enumerate(lines[: len(rows)], first):
            rows[y] = [Cell(character, INK, PAPER) for character in line]
        changes = [self._row_text(y, row) for y, row in enumerate(rows) if row != self._rows.get(y)]
        self._rows = dict(enumerate(rows))
        cursor = terminal.move_yx(
            screen.cursor_place[0] - 1 - hidden, self._renderer.cursor_column()
        )
        cursor += terminal.normal_cursor if screen.cursor_visible else terminal.hide_cursor
        self._write(terminal.hide_cursor * bool(changes) + "".join(changes) + cursor)

    def _key(self, key: Keystroke, swaps_case: bool) -> Iterator[Event]:
        follows_return, self._after_return = self._after_return, key == "\r"
        name = _CONTROLS.get(key) or (key.name or "").lower().removeprefix("key_")
        *shifts, base = name.split("_")
        if hot := re.fullmatch("f(11|12|23|24)", base):  # some terminals number Shift+F1 as F13
            is_shifted = shifts or int(hot[1]) > 12
            f12 = Command.SCREENSHOT if is_shifted else Command.HELP
            yield Command.NEXT_SPEED if hot[1] in ("11", "23") else f12
        elif name == "alt_backspace":  # a terminal repeats a key, but never says that it is up
            yield from self._pasted()
            yield from (Command.REWIND, Command.REWIND_UP)
        elif key == "\n" and follows_return:
            pass
        elif name == "enter" or (name == "tab" and self._text):
            self._text += "\n" if name == "enter" else "\t"
        elif (code := NAMED.get("+".join([*shifts, _OUR_NAMES.get(base, base)]))) is not None:
            yield from self._pasted()
            yield Keypress(code, may_drop=False)
        elif len(key) == 1:
            self._text += key.swapcase() if swaps_case else str(key)

    def _pasted(self) -> Iterator[str]:
        text, self._text = self._text, ""
        if text:
            yield text

    def _row_text(self, y: int, row: list[Cell]) -> str:
        parts: list[str] = [self._terminal.move_yx(y, 0)]
        for (ink, paper, is_underlined), cells in groupby(row, lambda cell: cell[1:]):
            text = "".join(cell.character for cell in cells)
            parts += (
                self._colours(ink, paper),
                self._terminal.underline(text) if is_underlined else text,
            )
        return "".join(parts)

    def _colour_sequence(self, ink: Rgb, paper: Rgb) -> str:
        return str(self._terminal.color_rgb(*ink) + self._terminal.on_color_rgb(*paper))

    def _size_complaint(self) -> str | None:
        width, height = self._terminal.width, self._terminal.height
        if width >= COLUMNS and height >= FEWEST_ROWS:
            return None
        return f"the terminal is {width} by {height}; make it at least {COLUMNS} by {ROWS}"

    def _write(self, text: str) -> None:
        try:
            write_patiently(text.encode(sys.stdout.encoding, "replace"), self.check_stop)
        except OSError:
            raise Halt(Exit.INTERRUPTED) from None
