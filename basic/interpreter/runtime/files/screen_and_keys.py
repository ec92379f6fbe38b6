"""The screen and the keyboard as channels."""

from basic.dos.con_device import Con
from basic.interpreter.console.soft_keys import SoftKeys
from basic.interpreter.console.text import Console
from basic.interpreter.runtime.files.channel import CR, CTRL_Z, ENDLESS, ZONE, Writer
from basic.interpreter.runtime.files.reader import Reader


class ScreenWriter(Writer):
    """Where a plain PRINT goes."""

    def __init__(self, console: Console) -> None:
        self._console = console

    @property
    def width(self) -> int:  # type: ignore[override]
        return self._console.width

    @property
    def column(self) -> int:  # type: ignore[override]
        """After a full row it is still the last one."""
        return min(self._console.cursor.column, self._console.width) - 1

    def write(self, data: bytes) -> None:
        self._console.write(data)

    def newline(self) -> None:
        """After a full row, PRINT leaves a blank one."""
        if self._is_full():
            self._console.next_row()
        self.end_line()

    def end_line(self) -> None:
        self._console.end_line()

    def put(self, item: bytes) -> None:
        if self._console.cursor.column + len(item) > self.width:
            super().put(item)
        else:  # the usual case, made quick
            self.write(item)

    def next_zone(self) -> None:
        """After a full row, a comma skips the first zone of the next."""
        was_full = self._is_full() and self._console.screen.modes.driver.skips_after_full_row
        super().next_zone()
        if was_full and not self.column:
            self.write(b" " * ZONE)

    def _is_full(self) -> bool:
        return self._console.cursor.column > self.width


class ScreenFile(ScreenWriter):
    """SCRN:, which has a width of its own."""

    width = ENDLESS

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self.width = console.file_width

    def write(self, data: bytes) -> None:
        """Lines are broken at a lesser width. At a greater, they pile up in the last column."""
        console, cursor = self._console, self._console.cursor
        for code in data:
            if code != CR[0]:
                if self.width < cursor.column <= console.width:
                    console.end_line()
                elif console.width < cursor.column <= self.width:
                    cursor.column -= 1
            console.write(bytes([code]))

    def end_line(self) -> None:
        super().end_line()
        if not self.width:  # even the line feed is too long
            self._console.end_line()


class KeyboardFile(Reader):
    """KYBD: gives keys as they are pressed, without showing them."""

    def __init__(self, keyboard: SoftKeys) -> None:
        self._keyboard = keyboard
        self._held = b""

    def at_end(self) -> bool:
        return (self._held or self._keyboard.peek()) == CTRL_Z

    def length(self) -> int:
        return 1

    def location(self) -> int:
        return 0

    def next_byte(self) -> bytes:
        byte, self._held = self._held or self._keyboard.read()[:1], b""
        return byte

    def put_back(self, byte: bytes) -> None:
        self._held = byte

    def _skip(self, wanted: bytes) -> bool:
        # No LF follows Enter, so there is none to wait for.
        return wanted != b"\n" and super()._skip(wanted)


class ConFile(Reader):
    """CON, whose keys come from DOS: a function key is 0 and its scan code, not its text."""

    def __init__(self, con: Con) -> None:
        self._con, self._held, self._count = con, b"", 0

    def at_end(self) -> bool:
        self._held = self.next_byte()
        return self._held == CTRL_Z

    def length(self) -> int:
        return 1

    def location(self) -> int:
        return self._count

    def next_byte(self) -> bytes:
        self._count += not self._held
        byte, self._held = self._held or bytes([self._con.read()]), b""
        return byte

    def put_back(self, byte: bytes) -> None:
        self._held = byte
