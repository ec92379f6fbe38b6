"""The keys as INKEY$ and the editor read them, with each function key's text in its place."""

from collections import deque

from basic.base.errors import Break
from basic.pc.input.keyboard import Keyboard
from basic.pc.input.keys import BREAK, F1, key_bytes

DEFAULT_MACROS = (
    b"LIST ", b"RUN\r", b'LOAD"', b'SAVE"', b"CONT\r",
    b',"LPT1:"\r', b"TRON\r", b"TROFF\r", b"KEY ", b"SCREEN 0,0,0\r",
)  # fmt: skip


class SoftKeys:
    def __init__(self, keyboard: Keyboard) -> None:
        self.macros = [*DEFAULT_MACROS, *[b""] * keyboard.extra_function_keys]
        self._keyboard = keyboard
        self._macro_text: deque[int] = deque()
        keyboard.on_discard.append(self.discard_macro)

    def read(self) -> bytes:
        """Wait for a key: one character, or 0 and a scan code."""
        self._keyboard.check_break()
        if self._macro_text:
            return bytes([self._macro_text.popleft()])
        return self._expand(self._keyboard.read())

    def poll(self) -> bytes:
        """The next key if there is one, else nothing."""
        if self._macro_text:
            return bytes([self._macro_text.popleft()])
        key = self._keyboard.poll()
        return b"" if key is None else self._expand(key)

    def discard_macro(self) -> None:
        self._macro_text.clear()

    def _expand(self, key: int) -> bytes:
        if key == BREAK:
            self._keyboard.break_pressed = False
            raise Break
        number, character = divmod(key - F1, 256)
        if not character and 0 <= number < len(self.macros) and self.macros[number]:
            self._macro_text.extend(self.macros[number][1:])
            return self.macros[number][:1]
        return key_bytes(key)
