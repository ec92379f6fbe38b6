"""The names that stand for devices: BASIC's own, which end in a colon, and those of DOS."""

import re
from collections.abc import Callable

from basic.base.errors import BasicError, Error
from basic.dos import names
from basic.dos.con_device import Con
from basic.dos.drives import Drives
from basic.dos.printer import Spool
from basic.interpreter.console.soft_keys import SoftKeys
from basic.interpreter.console.text import Console
from basic.interpreter.runtime.files.channel import (
    Channel,
    FileMode,
    Writer,
    bad_mode,
    column_after,
)
from basic.interpreter.runtime.files.com_file import ComInput, ComOutput, ComRecords
from basic.interpreter.runtime.files.com_port import ComPort
from basic.interpreter.runtime.files.printer import Printer
from basic.interpreter.runtime.files.reader import Reader
from basic.interpreter.runtime.files.records import RecordBuffer
from basic.interpreter.runtime.files.screen_and_keys import ConFile, KeyboardFile, ScreenFile

_OWN_DEVICE = re.compile(rb"([^:]{2,}):")
_ALIASES = {b"CONS": b"CON", b"AUX": b"COM1"}
_ABSENT = (b"LPT2", b"LPT3", b"CAS1")
_PRESENT = (b"CONS", b"KYBD", b"SCRN", b"LPT1", b"COM1", b"COM2")
_NO_DRIVE = re.compile(rb"[:\0]|[^A-Za-z]:")


class Nowhere(Reader):
    """NUL or PRN, opened to be read. As a random file, its records would go to `send`."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self.send = send

    def location(self) -> int:
        return 0

    def length(self) -> int:
        return 1

    def next_byte(self) -> bytes:
        return b""

    def at_end(self) -> bool:
        return True


class Unreadable(Channel):
    """CONS: opens for input, and then refuses everything."""

    mode = FileMode.INPUT


class DosOutput(Writer):
    """A device that DOS writes to, so BASIC's own cursor knows nothing of it."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send, self._count = send, 0

    def write(self, data: bytes) -> None:
        self._send(data)
        self._count += len(data)
        self.column = column_after(self.column, data)

    def at_end(self) -> bool:
        return bool(self._count) or bad_mode()

    def location(self) -> int:
        return self._count

    def length(self) -> int:
        return max(self._count, 1)


class Devices:
    def __init__(
        self,
        drives: Drives,
        console: Console,
        con: Con,
        keyboard: SoftKeys,
        spool: Spool,
        ports: dict[bytes, ComPort],
    ) -> None:
        self.ports = ports
        self._drives, self._con = drives, con
        self.printer = Printer(spool)
        self._console, self._keyboard, self._spool = console, keyboard, spool

    def open(
        self, path: bytes, mode: FileMode, record: tuple[RecordBuffer, int] | None = None
    ) -> Channel | None:
        """None if `path` names no device. A `record` is a random file's buffer and length."""
        refuse_unknown(path)
        is_own = _OWN_DEVICE.match(path)
        dos_device = None if is_own else self._drives.device(path)
        name = device_name(dos_device.encode() + b":" if dos_device else path)
        writes = mode in (FileMode.OUTPUT, FileMode.APPEND)
        match name:
            case None:
                return None
            case b"NUL":
                return (DosOutput if writes else Nowhere)(lambda data: None)
            case b"CON" if mode is not FileMode.INPUT:
                return DosOutput(self._con.write) if writes else bad_mode()
            case b"CON":
                return Unreadable() if is_own else ConFile(self._con)
            case b"KYBD":
                return (
                    KeyboardFile(self._keyboard)
                    if mode in (FileMode.INPUT, FileMode.RANDOM)
                    else bad_mode()
                )
            case b"SCRN":
                return ScreenFile(self._console) if mode is FileMode.OUTPUT else bad_mode()
            case b"LPT1" if is_own:
                is_allowed = mode in (FileMode.OUTPUT, FileMode.RANDOM)
                return self.printer.open(mode) if is_allowed else bad_mode()
            case b"LPT1" | b"PRN" if not is_own:
                return (DosOutput if writes else Nowhere)(self._spool.write)
            case b"COM1" | b"COM2" if not path.upper().startswith(b"AUX:"):
                port, settings = self.ports[name], path[is_own.end() :] if is_own else None
                if not port.size:
                    raise BasicError(Error.DEVICE_UNAVAILABLE, hint="/C:0 turns serial ports off")
                if writes:
                    return ComOutput(port, settings) if is_own else DosOutput(port.send)
                if record and mode is FileMode.RANDOM:
                    return ComRecords(port, settings, *record)
                return ComInput(port, settings)
        if name == b"CAS1":
            raise BasicError(Error.BAD_FILE_MODE if mode is FileMode.APPEND else Error.DEVICE_IO)
        is_absent = dos_device or name in _ABSENT
        raise BasicError(Error.DEVICE_UNAVAILABLE if is_absent else Error.BAD_FILE_NUMBER)


def is_own_device(path: bytes) -> bool:
    """DOS's devices, such as NUL, take no colon."""
    match = _OWN_DEVICE.match(path.upper())
    return bool(match and match[1] in _PRESENT + _ABSENT)


def refuse_unknown(path: bytes) -> None:
    """What comes before a colon must be a drive's letter or a device."""
    is_unknown = _OWN_DEVICE.match(path) and not is_own_device(path)
    if is_unknown or _NO_DRIVE.match(path):
        raise BasicError(Error.BAD_FILE_NUMBER)


def on_disk(path: bytes) -> bytes:
    """`path`, for KILL and NAME, which take none of BASIC's own devices."""
    if _OWN_DEVICE.match(path):
        is_known = is_own_device(path)
        raise BasicError(Error.DEVICE_UNAVAILABLE if is_known else Error.BAD_FILE_NAME)
    if path.startswith((b":", b"\0")):
        raise BasicError(Error.PATH_NOT_FOUND)
    return path


def device_name(path: bytes) -> bytes | None:
    """The device that a bare name stands for, with or without a colon."""
    if match := _OWN_DEVICE.match(path.upper()):
        name = match[1]
    else:
        name = (names.device(path.decode("ascii", "replace")) or "").encode()
    return _ALIASES.get(name, name) or None
