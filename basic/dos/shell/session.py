"""What a command has to work with: the drives, its input and its output."""

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from basic.base.errors import BasicError, Error
from basic.dos.con_device import CTRL_Z, NEWLINE, Con, device_writer
from basic.dos.directory import Directory, RefuseOpen
from basic.dos.drives import DiskPlace, Drives
from basic.dos.host_files import basic_errors
from basic.dos.printer import Spool
from basic.dos.shell.line import CommandError
from basic.pc.computer import Computer

LARGEST_FILE = 32 << 20  # a whole disk, to DOS 3.3
_MESSAGES: dict[int, str] = {
    Error.DISK_FULL: "Insufficient disk space",
    Error.FILE_ALREADY_OPEN: "Sharing violation",
    Error.DEVICE_UNAVAILABLE: "Write fault error writing device",
}
_TOLD: WeakKeyDictionary[Drives, set[str]] = WeakKeyDictionary()  # what each machine has said
_LINE = re.compile(rb"(?!\Z)([^\r\n]*)(?:\r\n?|\n|\Z)")


class TooLarge(CommandError):
    def __init__(self, limit: str = f"{LARGEST_FILE >> 20} MB") -> None:
        super().__init__(f"Insufficient memory (the limit is {limit})")


class Gathered(io.BytesIO):
    """What is on its way to a pipe or a file."""

    def add(self, data: bytes) -> None:
        if self.tell() + len(data) > LARGEST_FILE:
            raise TooLarge
        self.write(data)


class ShellSession:
    def __init__(self, pc: Computer, drives: Drives, spool: Spool, refuse_open: RefuseOpen) -> None:
        self.pc, self.drives, self.spool, self.con = pc, drives, spool, Con(pc)
        self.directory = Directory(drives, refuse_open, self.con.glance)
        self.environment: dict[bytes, bytes] = {}
        self.input: bytes | None = None  # None for the keyboard
        self.write: Callable[[bytes], None] = self.con.write
        self.finished = False
        self.has_failed = False  # whether any command of this line has
        self._told = _TOLD.setdefault(drives, set())

    def say(self, line: bytes = b"") -> None:
        self.write(line + NEWLINE)

    def complain(self, failure: CommandError) -> None:
        """A failure goes to the screen, wherever the output goes, and is no error to BASIC."""
        self.has_failed = True
        self.con.write(self.drives.codepage.encode(str(failure)) + NEWLINE)

    def tell_once(self, message: str) -> None:
        """In pybasic's own voice."""
        if message not in self._told:
            self._told.add(message)
            self.pc.host.notify(message)

    def ask(self, prompt: bytes) -> bytes:
        """The answer may come from a pipe, as in ECHO Y|DEL *.*."""
        if self.input is None:
            return self.con.ask(prompt).strip()
        answer, _, self.input = self.input.partition(b"\n")
        self.say(prompt + answer.strip())
        return answer.strip()

    def input_lines(self) -> Iterator[bytes]:
        return self.lines(self.con.read_text() if self.input is None else self.input)

    def lines(self, data: bytes) -> Iterator[bytes]:
        """One at a time: a list of short lines is many times the size of their file."""
        for count, line in enumerate(_LINE.finditer(text(data)), 1):
            if not count % 10_000:
                self.con.glance()
            yield line[1]

    @contextmanager
    def failing_with(self, message: str) -> Iterator[None]:
        """Puts an error of the drives into the words that DOS has for this command."""
        try:
            yield
        except BasicError as error:
            if error.code in _MESSAGES and error.hint:
                self.tell_once(error.hint)
            raise CommandError(_MESSAGES.get(error.code, message)) from error

    def drive_of(self, path: bytes) -> str:
        with self.failing_with("Invalid drive specification"):
            return self.drives.drive_of(path)

    def device(self, path: bytes) -> str | None:
        return self.drives.device(path.removesuffix(b":") if len(path) > 2 else path)

    def split(self, path: bytes) -> tuple[DiskPlace, str]:
        """A folder and a mask, which is empty if `path` names the folder itself."""
        self.drive_of(path)
        with self.failing_with("Invalid directory"):
            folder, name = self.drives.split(path)
            if name in (".", "..") or (name and folder.subfolder(name)):
                return self.drives.split(path + b"\\")
        return folder, name

    def find(self, path: bytes) -> DiskPlace | str:
        """A file that exists, or a device."""
        self.drive_of(path)
        with self.failing_with("File not found"):
            return self.device(path) or self.drives.existing(path)

    def read(self, source: DiskPlace | str) -> bytes:
        if isinstance(source, str):
            return self.con.read_text() if source == "CON" else b""
        self.con.glance()
        with (
            self.failing_with("Access denied"),
            basic_errors(source),
            self.drives.open(source, "rb") as file,
        ):
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise TooLarge
        return data

    def store(self, target: DiskPlace | str, data: bytes) -> None:
        """All of `data` or, in a file, none of it."""
        with self.failing_with("File creation error"):
            if isinstance(target, str):
                device_writer(target, self.con, self.spool)(data)
            else:
                self.directory.refuse_open(target.stat())
                self.drives.replace(target, data)

    def append(self, target: DiskPlace, data: bytes) -> None:
        """Writes over the Ctrl+Z that may end the file, which would hide what is added."""
        with (
            self.failing_with("File creation error"),
            basic_errors(target),
            self.drives.open(target, "r+b") as file,
        ):
            self.drives.quota.spend(len(data))
            last = file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
            file.seek(last if file.read(1) in (CTRL_Z, b"") else last + 1)
            file.write(data)


def text(data: bytes) -> bytes:
    return data.partition(CTRL_Z)[0]
