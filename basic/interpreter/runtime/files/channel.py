"""What a file number can stand for, and how PRINT lays out what it sends there."""

from enum import Enum
from typing import NoReturn

from basic.base.errors import BasicError, Error

ENDLESS = 255  # the width at which lines are never broken
ZONE = 14
CR, LF, CTRL_Z = b"\r", b"\n", b"\x1a"

_CONTROLS = bytes(range(32))


class FileMode(Enum):
    """How a file is opened, by the letter that the short form of OPEN takes."""

    INPUT = b"I"
    OUTPUT = b"O"
    APPEND = b"A"
    RANDOM = b"R"


def bad_mode() -> NoReturn:
    raise BasicError(Error.BAD_FILE_MODE)


def column_after(column: int, data: bytes) -> int:
    """Where `data` leaves a print head: CR sends it home, and other control codes take no room."""
    _, returned, last_line = data.rpartition(CR)
    return ((0 if returned else column) + len(last_line.translate(None, _CONTROLS))) & 255


class Channel:
    """An open file or device. Whatever its kind cannot do is a Bad file mode."""

    mode: FileMode
    width = ENDLESS
    dos_device = b""  # the name by which it was opened, if it is one

    def at_end(self) -> bool:
        bad_mode()

    def location(self) -> int:
        bad_mode()

    def length(self) -> int:
        bad_mode()

    def flush(self) -> None:
        """Hand over to the host what has been written so far."""

    def close(self) -> None:
        self.flush()


class Writer(Channel):
    """A channel that PRINT can write to. Its `column` counts from 0."""

    mode = FileMode.OUTPUT
    column = 0

    def write(self, data: bytes) -> None:
        raise NotImplementedError

    def newline(self) -> None:
        self.write(CR + LF)

    def end_line(self) -> None:
        """Unlike `newline`, which ends a PRINT, it leaves no blank row after a full one."""
        self.newline()

    def end_record(self) -> None:
        """Ends a WRITE."""
        self.end_line()

    def put(self, item: bytes) -> None:
        """Write a string or number, on a new line if it does not fit on this one."""
        if self.width != ENDLESS and self.column and self.column + len(item) > self.width:
            self.end_line()
        self.write(item)

    def next_zone(self) -> None:
        """A comma. It starts a new line unless a whole zone is left on this one."""
        column, width = self.column, self.width
        if width != ENDLESS and column >= (width - width % ZONE - ZONE) & 255:
            self.end_line()
        else:
            self.write(b" " * (ZONE - column % ZONE))

    def tab(self, position: int) -> None:
        """TAB(position), on the next line if this one is already past it."""
        target = self._within_line(position - 1)
        if target < self.column:
            self.end_line()
            self.write(b" " * target)
        else:
            self.write(b" " * (target - self.column))

    def space(self, count: int) -> None:
        self.write(b" " * self._within_line(count))

    def _within_line(self, count: int) -> int:
        if count <= 0:
            return 0
        if not self.width:  # only the printer's can be 0
            raise BasicError(Error.DIVISION_BY_ZERO)
        return count % (256 if self.width == ENDLESS else self.width)
