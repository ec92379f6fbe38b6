"""The open files, by number."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from typing import NamedTuple, cast

from basic.base.errors import BasicError, Error, in_range
from basic.dos.con_device import Con
from basic.dos.drives import DiskPlace, Drives
from basic.dos.host_files import basic_errors
from basic.dos.printer import Spool
from basic.dos.volume import Stat
from basic.interpreter.console.soft_keys import SoftKeys
from basic.interpreter.console.text import Console
from basic.interpreter.runtime.files.backups import Backups
from basic.interpreter.runtime.files.channel import (
    CR,
    CTRL_Z,
    LF,
    Channel,
    FileMode,
    Writer,
    bad_mode,
)
from basic.interpreter.runtime.files.com_file import ComInput
from basic.interpreter.runtime.files.com_port import ComPort
from basic.interpreter.runtime.files.data_text import DataReading
from basic.interpreter.runtime.files.devices import Devices, Nowhere, is_own_device, refuse_unknown
from basic.interpreter.runtime.files.reader import Reader
from basic.interpreter.runtime.files.records import DeviceRecords, RandomFile, RecordBuffer
from basic.interpreter.runtime.files.screen_and_keys import ScreenWriter
from basic.interpreter.runtime.files.sequential import DiskFile, InputFile, OutputFile
from basic.language.program.store import SourceFile

LARGEST_WHOLE_FILE = 1 << 20
DEFAULT_RECORD_SIZE = 128
_DEVICE_SLACK = 137  # by which LEN may pass /S: on a device that keeps no record


class Access(NamedTuple):
    read: bool = True
    write: bool = True


FULL_ACCESS = Access()


class Files:
    def __init__(
        self,
        drives: Drives,
        console: Console,
        con: Con,
        keyboard: SoftKeys,
        spool: Spool,
        glance: Callable[[], None],
        buffers: dict[int, RecordBuffer],
        max_record: int,
        data_files: DataReading | None,
        backups: Backups,
        ports: dict[bytes, ComPort],
    ) -> None:
        self.backups = backups
        self.drives, self.glance = drives, glance
        self.devices = Devices(drives, console, con, keyboard, spool, ports)
        self.screen = ScreenWriter(console)
        self.printer = self.devices.printer
        self.buffers = buffers
        self._data_files = data_files
        self._max_record, self.spool = max_record, spool
        self._open: dict[int, Channel] = {}
        self.last_read: DiskPlace | None = None
        self.last_whole: SourceFile | None = None  # read or written, unless it was a device
        self.on_read: Callable[[DiskPlace], None] = lambda place: (
            None
        )  # of a whole file, by coverage

    def __getitem__(self, number: int) -> Channel:
        try:
            return self._open[number]
        except KeyError:
            raise BasicError(Error.BAD_FILE_NUMBER) from None

    def writer(self, number: int) -> Writer:
        channel = self[number]
        return channel if isinstance(channel, Writer) else bad_mode()

    def reader(self, number: int) -> Reader:
        channel = self[number]
        return channel if isinstance(channel, Reader) else bad_mode()

    def source(self, number: int) -> Reader:
        """For INPUT$."""
        channel = self._if_open(number)
        return channel if isinstance(channel, Reader) else bad_mode()

    def random(self, number: int) -> RandomFile:
        """For GET and PUT."""
        channel = self._if_open(number)
        return channel if isinstance(channel, RandomFile) else bad_mode()

    def _if_open(self, number: int) -> Channel | None:
        """To some statements, a number that is not open is only the wrong mode."""
        return self._open.get(number) if number else self[number]

    def set_width(self, number: int, width: int) -> None:
        (self._if_open(number) or bad_mode()).width = width

    def open(
        self,
        name: bytes,
        number: int,
        mode: FileMode,
        size: int | None,
        access: Access = FULL_ACCESS,
    ) -> None:
        if number and name and size is not None:
            in_range(size, 1, 32767)
        if number not in self.buffers or not name:
            raise BasicError(Error.BAD_FILE_NUMBER)
        refuse_unknown(name)
        if number in self._open:
            raise BasicError(Error.FILE_ALREADY_OPEN)
        if size is not None:
            in_range(size, 1, self._longest_record(name, mode))
        size = size or min(DEFAULT_RECORD_SIZE, self._max_record)
        device = self.devices.open(name, mode, (self.buffers[number], size))
        if isinstance(device, Nowhere) and mode is FileMode.RANDOM:
            device = DeviceRecords(self.buffers[number], size, device.send)
        if device and self.drives.device(name):
            self._claim(device, name.upper(), mode)
        self._open[number] = device or self._open_on_disk(name, number, mode, size, access)

    def _longest_record(self, name: bytes, mode: FileMode) -> int:
        is_own = is_own_device(name)
        if mode is FileMode.RANDOM and (not is_own or name.upper().startswith(b"COM")):
            return self._max_record
        return self._max_record + _DEVICE_SLACK if is_own else 32767

    def _claim(self, device: Channel, name: bytes, mode: FileMode) -> None:
        """BASIC takes a device of DOS for a file, which is not opened for output twice."""
        is_open = any(channel.dos_device == name for channel in self._open.values())
        if is_open and mode in (FileMode.OUTPUT, FileMode.APPEND):
            raise BasicError(Error.FILE_ALREADY_OPEN)
        device.dos_device = name

    def _open_on_disk(
        self, name: bytes, number: int, mode: FileMode, size: int, access: Access
    ) -> Channel:
        if mode is FileMode.INPUT:
            return InputFile(self.drives, self.drives.existing(name), self.glance, self._data_files)
        if mode is not FileMode.RANDOM:
            place, append = self._unopened(name), mode is FileMode.APPEND
            if append and not access.read and place.stat():  # its end has to be looked for
                raise BasicError(Error.PATH_FILE_ACCESS)
            self.backups.forget(place)
            file = OutputFile(self.drives, place, append)
            if self._data_files and file.start == file.length():  # no Ctrl-Z: BASIC starts here
                self._data_files.written_from[file.identity] = file.start
            return file
        place, buffer = self.drives.locate(name), self.buffers[number]
        self.backups.forget(place)
        return RandomFile(self.drives, place, buffer, size, *access)

    def refuse_open(self, status: Stat | None) -> None:
        if status and any(
            isinstance(file, DiskFile) and file.identity == status.identity
            for file in self._open.values()
        ):
            raise BasicError(Error.FILE_ALREADY_OPEN)

    def open_destination(self, name: bytes, default_extension: bytes = b"") -> Writer:
        """Open a file or device for output without a number, as LIST does. The caller closes it."""
        device = self.devices.open(name, FileMode.OUTPUT)
        if isinstance(device, Writer):
            return device
        place = self._unopened(name, default_extension)
        self.backups.before_replacing(place, name)
        return OutputFile(self.drives, place)

    def read_whole(self, name: bytes, default_extension: bytes = b"") -> bytes:
        self.flush()
        self.last_whole = None
        if name.upper().startswith((b"COM1:", b"COM2:")):
            with closing(cast(ComInput, self.devices.open(name, FileMode.INPUT))) as port:
                return b"".join(islice(iter(port.next_byte, CTRL_Z), LARGEST_WHOLE_FILE))
        refuse_unknown(name)
        if is_own_device(name):
            self.devices.open(name, FileMode.INPUT)
            bad_mode()
        if device := self.drives.device(name):
            return b"" if device == "NUL" else bad_mode()
        place = self.drives.existing(name, default_extension)
        self.last_read = place
        self.on_read(place)
        with basic_errors(place), self.drives.open(place, "rb") as file:
            data = file.read(LARGEST_WHOLE_FILE)
        self.backups.remember(place, data)
        self.backups.loaded_as(place, name)
        self.last_whole = SourceFile(Path(str(place)), data)
        return data

    def write_whole(
        self,
        name: bytes,
        data: bytes,
        default_extension: bytes = b"",
        adapt: Callable[[bytes], tuple[bytes, bool]] | None = None,
    ) -> bytes:
        """Gives what was written.

        Given a file's old contents, `adapt` gives the new, and whether the old need a backup.
        """
        device, self.last_whole = self.devices.open(name, FileMode.OUTPUT), None
        if isinstance(device, Writer):
            *lines, rest = data.removesuffix(b"\x1a").split(CR + LF)
            with closing(device):
                for line in lines:
                    device.write(line)
                    device.end_line()
                device.write(rest)
            return data
        place, is_lossy = self._unopened(name, default_extension), False
        if adapt and (status := place.stat()) and status.size <= LARGEST_WHOLE_FILE:
            data, is_lossy = adapt(self.backups.contents(place))
        self.backups.before_replacing(place, name, data, is_lossy)
        self.drives.replace(place, data)
        self.backups.remember(place, data)
        self.last_whole = SourceFile(Path(str(place)), data)
        return data

    def _unopened(self, name: bytes, default_extension: bytes = b"") -> DiskPlace:
        if not default_extension:
            self.refuse_open(self.drives.taken_for(name))
        place = self.drives.locate(name, default_extension)
        self.refuse_open(place.stat())
        return place

    def close(self, number: int) -> None:
        if channel := self._open.pop(number, None):
            channel.close()

    def close_all(self) -> None:
        """If one file fails, the others are still closed."""
        with ExitStack() as ending:
            for number in self._open:
                ending.callback(self.close, number)

    def flush(self) -> None:
        with ExitStack() as flushing:
            flushing.callback(self.spool.close)
            for channel in self._open.values():
                flushing.callback(channel.flush)

    def shut_down(self) -> None:
        try:
            self.close_all()
        finally:
            self.spool.close()
