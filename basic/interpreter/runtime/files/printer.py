"""LPT1:, BASIC's own driver for the printer."""

from basic.dos.printer import Spool
from basic.interpreter.runtime.files.channel import CR, ENDLESS, LF, ZONE, FileMode, Writer

_RETURN, _BACKSPACE, _BLANK = b"\r\b "


class Printer(Writer):
    """LPRINT's channel, which keeps the column for the files on LPT1: too."""

    width = 80

    def __init__(self, spool: Spool) -> None:
        self._spool, self._device = spool, self
        self._head = 0  # only the device's counts

    def open(self, mode: FileMode) -> "Printer":
        """A file starts with the device's width, and then has its own."""
        file = Printer(self._spool)
        file._device, file.width, file.mode = self, self.width, mode
        return file

    @property
    def column(self) -> int:  # type: ignore[override]
        return self._device._head

    @property
    def position(self) -> int:
        """For LPOS. A full line counts as ended, though that waits for the next byte."""
        return 1 if self.column == self.width else self.column + 1

    def write(self, data: bytes) -> None:
        device, out = self._device, bytearray()
        for code in data:
            if code >= _BLANK and self._is_full():
                out += self._return()
            out += self._return() if code == _RETURN else bytes([code])
            if code >= _BLANK:
                device._head = (device._head + 1) & 255
            elif code == _BACKSPACE and device._head:
                device._head -= 1
        self._spool.write(bytes(out))

    def newline(self) -> None:
        if self._is_full():
            self.end_line()
        self.end_line()

    def end_line(self) -> None:
        self._spool.write(self._return())

    def next_zone(self) -> None:
        """After a full line a comma skips a zone of the next one."""
        if self.column != self.width or self.width == ENDLESS:
            super().next_zone()
        else:
            self.write(b" " * (ZONE - self.width if self.width < ZONE else ZONE))

    def finish_line(self) -> None:
        """BASIC leaves no line half printed when it goes back to the prompt."""
        if self.column:
            self.end_line()

    def _is_full(self) -> bool:
        return self.width != ENDLESS and self.column >= self.width

    def _return(self) -> bytes:
        """CR gets an LF, except on a random file of endless width: that is for graphics."""
        self._device._head = 0
        return CR if self.mode is FileMode.RANDOM and self.width == ENDLESS else CR + LF
