"""The full-screen editor: keys change the screen, and Enter reads back the cursor's line."""

from collections.abc import Callable
from typing import Protocol

from basic.base.errors import Break, Pause
from basic.interpreter.console import cursor_keys, deletion, insertion
from basic.interpreter.console.logical_line import LogicalLine
from basic.interpreter.console.text import MESSAGE_MARK, Console
from basic.interpreter.console.text_window import Ending, ScreenMark

ENTER, CTRL_C = b"\r", b"\x03"

# The keys of the cursor pad stand for control characters.
_PAD_KEYS = {
    71: b"\x0b",  # Home
    72: b"\x1e",  # Up
    75: b"\x1d",  # Left
    77: b"\x1c",  # Right
    79: b"\x0e",  # End
    80: b"\x1f",  # Down
    82: b"\x12",  # Ins
    83: b"\x7f",  # Del
    115: b"\x02",  # Ctrl+Left
    116: b"\x06",  # Ctrl+Right
    117: b"\x05",  # Ctrl+End
    119: b"\x0c",  # Ctrl+Home
}
_CTRL_PAGE_DOWN = 118


def _ring(line: LogicalLine) -> None:
    line.console.bell()
    line.cursor.column = min(line.cursor.column, line.width)


_INSERT = b"\x12"
_ACTIONS: dict[bytes, Callable[[LogicalLine], None]] = {
    b"\x02": cursor_keys.previous_word,
    b"\x05": deletion.erase_to_end,
    b"\x06": cursor_keys.next_word,
    b"\x07": _ring,
    b"\x08": deletion.backspace,
    b"\x09": insertion.tab,
    b"\x0a": insertion.line_feed,
    b"\x0b": cursor_keys.home,
    b"\x0c": lambda line: line.console.write(b"\f"),
    b"\x0e": cursor_keys.end,
    b"\x1b": deletion.erase_line,
    b"\x1c": cursor_keys.right,
    b"\x1d": cursor_keys.left,
    b"\x1e": cursor_keys.up,
    b"\x1f": cursor_keys.down,
    b"\x7f": deletion.delete,
}
_KEEP_INSERTING = b"\x08\x09\x0a\x7f"

# What Alt with a letter types at the prompt. By scan code:
_KEYWORDS = {
    30: b"AUTO ", 48: b"BSAVE ", 46: b"COLOR ", 32: b"DELETE ", 18: b"ELSE ", 33: b"FOR ",
    34: b"GOTO ", 35: b"HEX$ ", 23: b"INPUT ", 36: b"J", 37: b"KEY ", 38: b"LOCATE ",
    50: b"MOTOR ", 49: b"NEXT ", 24: b"OPEN ", 25: b"PRINT ", 16: b"Q", 19: b"RUN ",
    31: b"SCREEN ", 20: b"THEN ", 22: b"USING ", 47: b"VAL ", 17: b"WIDTH ", 45: b"XOR ",
    21: b"Y", 44: b"Z",
}  # fmt: skip
_ALT_PREFIX = b"\x80"  # a program's INPUT gets this and the letter instead
_ALT_LETTERS = {scan: _ALT_PREFIX + word[:1] for scan, word in _KEYWORDS.items()}


class EditingBreak(Break):
    """Ctrl+C while a line is being typed."""


class Keys(Protocol):
    def read(self) -> bytes: ...


class Editor:
    def __init__(self, console: Console, keyboard: Keys) -> None:
        self._console = console
        self._keyboard = keyboard
        self._offering = False
        self.stays_on_line = False  # INPUT; asks this of the next line read, whoever reads it
        self.paused: tuple[LogicalLine, bool] | None = None  # the next read goes on with this

    def read_answer(self, is_direct: bool = False) -> bytes:
        """What is typed after INPUT's prompt. Raises Break on Ctrl+C."""
        return self._read(is_answer=True, is_direct=is_direct)

    def read_command(self) -> bytes:
        """The logical line that Enter is pressed on. Raises Break on Ctrl+C."""
        return self._read(is_answer=False, is_direct=True)

    def show(self, text: bytes) -> None:
        """Prints a program line for LIST, such that Enter on it reads all of it back."""
        console = self._console
        for index, part in enumerate(text.replace(b"\n\r", b"\n").split(b"\n")):
            if index:
                insertion.line_feed(LogicalLine(console))
                console.record(b"\n")
            console.write(part)
            deletion.erase_to_end(LogicalLine(console))
        console.write(b"\r")

    def edit(self, text: bytes, offset: int) -> None:
        """Shows a program line for the next `read_command`, with the cursor on `text[offset]`."""
        line, spot = LogicalLine(self._console), ScreenMark(0, 0)
        line.window.marks.append(spot)
        line.cursor.editing = True
        for index in range(len(text) + 1):
            if index == offset:
                spot.row, spot.column = line.place
            character = text[index : index + 1]
            if character in (b"\n", b""):
                deletion.erase_to_end(line)
            if character in (b"\n", b"\t"):
                _ACTIONS[character](line)
            elif character:
                insertion.type_character(line, character)
        is_marked = offset and spot.row >= line.window.top
        line.move_to(*(spot.row, spot.column) if is_marked else line.start(line.cursor.row))
        self._offering = True

    def withdraw(self) -> None:
        """Takes the line that `edit` showed off the screen, as Esc would."""
        deletion.erase_line(LogicalLine(self._console))

    def _read(self, is_answer: bool, is_direct: bool) -> bytes:
        line, newline = self.paused or (self._begin(is_answer), not self.stays_on_line)
        self.paused, self.stays_on_line = None, False
        try:
            self._take_keys(line, _KEYWORDS if is_direct else _ALT_LETTERS)
        except Pause:
            self.paused = line, newline
            raise
        except Break:
            self._finish(line, b"", newline=True)
            if is_answer and line.window.last_row(line.cursor.row) < line.window.bottom:
                # The original is still editing as it prints Break, so opens a row for the Ok.
                line.window.scroll_down(line.cursor.row + 1)
            raise
        text = line.read() if is_answer else line.read().rstrip(b" \n")
        self._finish(line, text, newline)
        return text

    def _begin(self, is_answer: bool) -> LogicalLine:
        console = self._console
        window, row = console.window, console.cursor.row
        if not self._offering:
            if window.top < row <= window.bottom:
                window.endings[row - 1] = Ending.END
            if MESSAGE_MARK in console.screen.page.characters(row):
                deletion.erase_line(LogicalLine(console))
        self._offering = False
        console.cursor.editing = True
        return LogicalLine(console, is_answer)

    def _take_keys(self, line: LogicalLine, alt_keys: dict[int, bytes]) -> None:
        while True:
            line.cursor.strayed = None
            key = self._keyboard.read()
            if key == ENTER:
                return
            if key == CTRL_C:
                raise EditingBreak
            if len(key) == 1:
                self._obey(line, key)
            elif key[1] in _PAD_KEYS:
                self._obey(line, _PAD_KEYS[key[1]])
            elif key[1] == _CTRL_PAGE_DOWN:
                deletion.erase_below(line)
            elif key[1] in alt_keys:
                for code in alt_keys[key[1]]:
                    insertion.type_character(line, bytes([code]))

    def _obey(self, line: LogicalLine, key: bytes) -> None:
        cursor = line.cursor
        if key == _INSERT:
            cursor.inserting = not cursor.inserting
        elif key in _ACTIONS:
            cursor.inserting &= key in _KEEP_INSERTING
            _ACTIONS[key](line)
        elif key != b"\0":  # other control characters are typed as their glyphs
            insertion.type_character(line, key)

    def _finish(self, line: LogicalLine, text: bytes, newline: bool) -> None:
        console = self._console
        line.cursor.editing = line.cursor.inserting = False
        if newline:
            cursor_keys.end(line)
            console.next_row()
        line.window.marks = []
        console.record(text + b"\n" * newline)
