"""The function keys' texts: typed in their place, and shown on row 25 and by KEY LIST."""

from collections import deque
from collections.abc import Sequence

from basic.base.errors import Break
from basic.pc.input.keyboard import Keyboard
from basic.pc.input.keys import BREAK, F1, key_bytes
from basic.pc.video.modes import ROWS
from basic.pc.video.screen import Screen

DEFAULT_MACROS = (
    b"LIST ", b"RUN\r", b'LOAD"', b'SAVE"', b"CONT\r",
    b',"LPT1:"\r', b"TRON\r", b"TROFF\r", b"KEY ", b"SCREEN 0,0,0\r",
)  # fmt: skip
LABEL_WIDTH = 6
_SYMBOLS = bytes.maketrans(
    b"\a\b\t\n\v\f\r\x1c\x1d\x1e\x1f", b"\x0e\xfe\x1a\x1b\x7f\x16\x1b\x10\x11\x18\x19"
)


class SoftKeys:
    """The keys as INKEY$ and the editor read them."""

    def __init__(self, keyboard: Keyboard) -> None:
        self.macros = [*DEFAULT_MACROS, *[b""] * keyboard.extra_function_keys]
        self._keyboard = keyboard
        self._ahead: deque[bytes] = deque()  # the rest of a macro, or a key that was peeked at
        self._is_cut = False  # the last `read_bytes` had no room for a scan code
        keyboard.line.on_discard.append(self.discard_macro)

    def read(self) -> bytes:
        """Wait for a key: one character, or 0 and a scan code."""
        self._keyboard.check_break()
        if self._ahead:
            return self._ahead.popleft()
        return self._expand(self._keyboard.read())

    def peek(self) -> bytes:
        """Wait for a key, and leave it to be read."""
        self._ahead.appendleft(self.read())
        return self._ahead[0]

    def read_bytes(self, count: int) -> bytes:
        """Scan codes count too. One that there is no room for starts the next read, as a 0."""
        text, self._is_cut = b"\0" * self._is_cut, False
        while len(text) < count:
            text += self.read()
        self._is_cut = len(text) > count
        return text[:count]

    def poll(self) -> bytes:
        """The next key if there is one, else nothing."""
        if self._ahead:
            return self._ahead.popleft()
        key = self._keyboard.poll()
        return b"" if key is None else self._expand(key)

    def discard_macro(self) -> None:
        self._ahead.clear()

    def _expand(self, key: int) -> bytes:
        if key == BREAK:
            self._keyboard.line.break_pressed = False
            raise Break
        number, character = divmod(key - F1, 256)
        if not character and 0 <= number < len(self.macros) and self.macros[number]:
            self._ahead.extend(bytes([code]) for code in self.macros[number][1:])
            return self.macros[number][:1]
        return key_bytes(key)


def readable(macro: bytes) -> bytes:
    """Shows Enter as an arrow, and the other control keys by signs of their own."""
    return macro.translate(_SYMBOLS)


def draw_key_line(screen: Screen, macros: Sequence[bytes]) -> None:
    page, plain = screen.page, screen.attribute
    label = _label_attribute(screen)
    page.clear_rows(ROWS, ROWS, plain)
    for index, macro in enumerate(macros[: screen.mode.columns // 8]):
        number = b"%d" % (index + 1 if screen.modes.driver.names_key_ten else (index + 1) % 10)
        column, text = 8 * index + 1, readable(macro)[: LABEL_WIDTH + 1 - len(number)]
        if screen.modes.driver.reverses_keys:
            text = text.ljust(LABEL_WIDTH + 1 - len(number))
        page.put(ROWS, column, number, plain)
        page.put(ROWS, column + len(number), text, label)


def _label_attribute(screen: Screen) -> int:
    if not screen.mode.is_text:
        return screen.attribute
    if screen.modes.driver.reverses_keys:
        return screen.attribute & 0x88 | screen.attribute >> 4 & 7 | (screen.attribute & 7) << 4
    return 0x07 if screen.attribute & 0x70 or screen.bright_paper else 0x70
