"""DOS's devices, chiefly CON: the keyboard and the screen, as DOS uses them."""

from collections.abc import Callable

from basic.base.errors import BasicError, Break, Error
from basic.dos.printer import Spool
from basic.pc.bios.teletype import Teletype
from basic.pc.computer import Computer
from basic.pc.input.keys import BREAK

NEWLINE, CTRL_Z = b"\r\n", b"\x1a"
LONGEST_LINE = 127
_CTRL_C, _BACKSPACE, _TAB, _ENTER, _ESCAPE = b"\x03\b\t\r\x1b"
_F6 = 0x40  # its scan code; it types Ctrl+Z
_STRETCH = 512  # how much is shown between glances


class Con:
    def __init__(self, pc: Computer) -> None:
        self._pc, self.teletype = pc, Teletype(pc)
        self._ahead = bytearray()  # taken from the BIOS, and not yet read

    def glance(self) -> None:
        """Lets a time limit or Ctrl+Break cut long work short."""
        self._pc.host.glance()
        self._pc.keyboard.check_break()

    def write(self, data: bytes) -> None:
        for start in range(0, len(data), _STRETCH):
            self.glance()
            self.teletype.write(data[start : start + _STRETCH])

    def ready(self) -> bool:
        if not self._ahead and (key := self._pc.keyboard.poll()) is not None:
            self._take(key)
        return bool(self._ahead)

    def read(self) -> int:
        """Waits for a character. A key that has none gives 0, and then its scan code."""
        if not self._ahead:
            self._take(self._pc.keyboard.read())
        return self._ahead.pop(0)

    def discard(self) -> None:
        self._ahead.clear()
        self._pc.host.discard_keys()

    def pause(self, message: bytes = b"Strike a key when ready . . . ") -> None:
        self.write(message)
        if self.read() == _CTRL_C:
            raise Break
        self._ahead.clear()
        self.write(NEWLINE)

    def read_line(self, longest: int = LONGEST_LINE) -> bytes:
        """Backspace and Esc edit it. Enter is echoed as a bare CR, and is not in the result."""
        line = bytearray()
        while (code := self.read()) != _ENTER:
            if code == 0 and self.read() == _F6:
                code = CTRL_Z[0]
            if code == _CTRL_C:
                raise Break
            if code in (_BACKSPACE, _ESCAPE):
                kept = len(line) - 1 if code == _BACKSPACE else 0
                self.write(b"\b \b" * sum(len(_echo(gone)) for gone in line[kept:]))
                del line[kept:]
            elif code and len(line) < longest:
                line.append(code)
                self.write(_echo(code))
        self.write(b"\r")
        return bytes(line)

    def ask(self, prompt: bytes = b"") -> bytes:
        self.write(prompt)
        line = self.read_line()
        self.write(b"\n")
        return line

    def read_text(self) -> bytes:
        """Lines, up to a Ctrl+Z."""
        lines = [self.ask()]
        while CTRL_Z not in lines[-1]:
            lines.append(self.ask())
        return NEWLINE.join(lines).partition(CTRL_Z)[0]

    def _take(self, key: int) -> None:
        self._pc.keyboard.check_break()
        if key == BREAK:
            raise Break
        scan, character = divmod(key, 256)
        self._ahead += bytes([character] if character else [0, scan])


def _echo(code: int) -> bytes:
    if code == _TAB:
        return b" "
    return bytes([code]) if code >= ord(" ") else b"^%c" % (code + ord("@"))


def device_writer(device: str, con: Con, spool: Spool) -> Callable[[bytes], None]:
    if device == "CON":
        return con.write
    if device in ("PRN", "LPT1"):
        return spool.write
    if device == "NUL":
        return lambda data: None
    raise BasicError(Error.DEVICE_UNAVAILABLE, hint=f"nothing is connected to {device}")
