"""Follows the files that a program came from, as the user's own editor saves them.

The host calls `look` wherever it waits or polls, so no thread is needed.
"""

import stat
import time
from collections.abc import Callable
from contextlib import suppress
from os.path import realpath
from pathlib import Path
from typing import NamedTuple

from basic.base.errors import BasicError, LoadError
from basic.hosts.base import BaseHost
from basic.interpreter.prompt import Interpreter
from basic.interpreter.runtime.machine import Machine
from basic.language.listings.loading import Loader, read_file
from basic.language.listings.reading import Reading
from basic.language.program.store import SourceFile

INTERVAL = 0.05  # seconds between looks, and for which a file must be still before it is read


def shown(path: Path) -> str:
    with suppress(OSError, ValueError):
        path = path.relative_to(Path.cwd())
    return str(path)


def reading_for(machine: Machine) -> Reading:
    """For a program that is to take the place of the one in memory."""
    codepage = machine.screen.codepage.copy()
    codepage.start_afresh()
    return machine.settings.reading._replace(codepage=codepage)


class _Stamp(NamedTuple):
    inode: int
    size: int
    written: int


class WatchedFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.stamp = self.present_stamp()

    def present_stamp(self) -> _Stamp | None:
        """None for what is missing, within an archive, or a pipe."""
        with suppress(OSError):
            if stat.S_ISREG((status := self.path.stat()).st_mode):
                return _Stamp(status.st_ino, status.st_size, status.st_mtime_ns)
        return None

    def was_saved(self) -> bool:
        """True once for each save. An editor may take several steps over one."""
        if (stamp := self.present_stamp()) == self.stamp:
            return False
        time.sleep(INTERVAL)
        if self.present_stamp() != stamp:
            return False
        self.stamp = stamp
        return True

    def read(self) -> bytes:
        """Raises LoadError. An editor empties a file before it writes it."""
        if not (data := read_file(self.path, shown(self.path))):
            raise LoadError(f"{shown(self.path)}: the file is empty")
        return data


class Reloader:
    """At Ok, keeps the program in memory the same as its file.

    A save of one of the `watched` files calls `on_save` instead, at any time.
    """

    def __init__(self, host: BaseHost, interpreter: Callable[[], Interpreter]) -> None:
        self._host, self._interpreter = host, interpreter  # going back replaces the interpreter
        self.watched: dict[str, WatchedFile] = {}  # by real path
        self.on_save: Callable[[WatchedFile], None] | None = None
        self.has_wanted_command = False  # beyond those of a key script
        self._source: SourceFile | None = None
        self._file: WatchedFile | None = None
        self._parts: set[Path] = set()
        self._due, self._is_looking = 0.0, False

    def look(self, is_urgent: bool) -> None:
        """It is urgent before a key is read, since RUN may come straight after a save."""
        interpreter, now = self._interpreter(), time.monotonic()
        is_due = now >= self._due or (is_urgent and interpreter.is_at_ok)
        if self._is_looking or self._host.must_stop or not is_due:
            return
        self.has_wanted_command |= interpreter.is_at_ok and not self._host.typist
        self._due, self._is_looking = now + INTERVAL, True
        try:
            self.catch_up()
            for file in self.watched.values():
                if self.on_save and file.was_saved():
                    self.on_save(file)
            if interpreter.is_at_ok and self._file and self._file.was_saved():
                self._take_up(interpreter, self._file)
        finally:
            self._is_looking = False

    def catch_up(self) -> None:
        """With what BASIC itself has done to files."""
        interpreter = self._interpreter()
        machine = interpreter.machine
        if self.on_save and not interpreter.lines_entered:  # the program's own parts
            for path in machine.program_files - self._parts:
                self._parts.add(path)
                self.watched.setdefault(realpath(path), WatchedFile(path))
        self._follow_source(machine)
        self._pass_over_own_writes(machine)

    def _follow_source(self, machine: Machine) -> None:
        if (source := next(iter(machine.sources), None)) is not self._source:
            self._source, self._file = source, None
            is_on = not machine.settings.as_original
            if source and is_on and realpath(source.path) not in self.watched:
                self._file = WatchedFile(source.path)
                with suppress(LoadError):
                    if self._file.stamp and read_file(source.path) != source.data:
                        self._file.stamp = None  # it has been saved since it was read

    def _pass_over_own_writes(self, machine: Machine) -> None:
        files = machine.files
        for place in list(files.drives.changed):
            path = realpath(str(place))
            for file in filter(None, [self._file, self.watched.get(path)]):
                if realpath(file.path) == path:
                    file.stamp = file.present_stamp()
            with suppress(BasicError):  # while it is open, more may be written
                files.refuse_open(place.stat())
                files.drives.changed.discard(place)

    def _take_up(self, interpreter: Interpreter, file: WatchedFile) -> None:
        machine, name = interpreter.machine, shown(file.path)
        try:
            if (data := read_file(file.path, name)) == machine.sources[0].data:
                return
            if interpreter.unsaved:
                self._host.notify(
                    f"{name} has changed on disk, and now differs from your unsaved edits;"
                    " LOAD takes the file, and SAVE keeps both"
                )
                return
            notes: list[str] = []
            program = Loader(reading_for(machine), name, notes.append).from_bytes(
                data or file.read()
            )
            interpreter.reload(program, file.path)
        except (LoadError, BasicError) as error:
            cause = error if isinstance(error, LoadError) else f"{name}: {error}"
            self._host.explain(f"{cause} (the program in memory stays as it was)", ())
        else:
            for note in [f"{name} has changed on disk, and is reloaded", *notes]:
                self._host.notify(note)
