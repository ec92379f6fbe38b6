"""A folder of the host as a volume. Host paths stop here.

A path is followed a name at a time, and no step may leave the drives or touch a hidden file.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISDIR
from typing import IO

from basic.base.errors import BasicError, Error
from basic.dos import names
from basic.dos.host_files import basic_errors, open_file, replace_file
from basic.dos.host_names import HostNames, Index, from_host, to_host
from basic.dos.volume import DosPath, OpenMode, Stat


class HostFolder:
    def __init__(self, root: Path, host_names: HostNames) -> None:
        self.label = from_host(root.name)
        self._root, self._names = root, host_names
        # Told of a name sought in the root (None for all), it may add files, and says if it did.
        self.supply: Callable[[str | None], bool] = lambda name: False

    def prefer(self, file: Path) -> None:
        """Make the name of `file` mean that file, and not its twin in another case."""
        with suppress(OSError, ValueError):  # the current folder has gone
            folder = Path(os.path.realpath(file.parent))
            self._names.index(folder).aliases.prefer(from_host(file.name))

    def list(self, folder: DosPath) -> dict[str, Stat]:
        if not folder:
            self.supply(None)
        index, found = self._index(folder, afresh=True), {}
        for name in index.present:
            self._names.glance()
            with suppress(OSError, BasicError):  # a link that is broken or leads off the drives
                if status := self._stat(index.path(name)):
                    found[index.aliases.short(name)] = status
        return found

    def short_name(self, folder: DosPath, name: str) -> str | None:
        return self._index(folder, afresh=not folder and self.supply(name)).aliases.find(name)

    def stat(self, path: DosPath) -> Stat | None:
        entry = self._entry(path) if path else self._root
        with basic_errors(entry or self._root):
            return self._stat(entry) if entry else None

    def open(self, path: DosPath, mode: OpenMode, buffered: bool = True) -> IO[bytes]:
        with self._using(path, may_be_new=mode.startswith("w")) as entry:
            return open_file(entry, mode, -1 if buffered else 0)

    def replace(self, path: DosPath, data: bytes) -> None:
        with self._using(path, may_be_new=True) as entry:
            replace_file(entry, data)

    def remove(self, path: DosPath) -> None:
        with self._using(path) as entry:
            if entry.is_dir():
                entry.rmdir()
            elif os.access(entry, os.W_OK):
                entry.unlink()
            else:  # as in DOS, though the host might allow it
                raise BasicError(Error.PATH_FILE_ACCESS, hint=f"{entry} is read-only")

    def rename(self, old: DosPath, new: DosPath) -> None:
        with self._using(old) as source, self._using(new, may_be_new=True) as target:
            if os.path.lexists(target):
                raise BasicError(Error.FILE_ALREADY_EXISTS)
            source.rename(target)
            self._names.moved(source, target)

    def mkdir(self, path: DosPath) -> None:
        with self._using(path, may_be_new=True) as entry:
            entry.mkdir()

    def set_modified(self, path: DosPath, modified: float) -> None:
        with self._using(path) as entry:
            os.utime(entry, (modified, modified))

    def free_bytes(self) -> int:
        with basic_errors(self._root):
            return shutil.disk_usage(self._root).free

    def describe(self, path: DosPath) -> str:
        place = self._root
        for name in path:
            with suppress(OSError):  # the current folder has gone
                place = Path(os.path.realpath(place))
            index = self._names.index(place)
            place /= to_host(index.aliases.full(name) or name)
        return str(place)

    def _stat(self, entry: Path) -> Stat | None:
        if not (real := entry if entry == self._root else self._names.target(entry)):
            return None
        try:
            status = real.stat()
        except FileNotFoundError:
            return None
        # Some network drives do not number their files.
        identity = (status.st_dev, status.st_ino) if status.st_ino else real
        read_only = not os.access(real, os.W_OK)
        return Stat(status.st_size, S_ISDIR(status.st_mode), read_only, status.st_mtime, identity)

    def _index(self, folder: DosPath, afresh: bool = False) -> Index:
        entry = self._entry(folder) if folder else self._root
        with basic_errors(entry or self._root):
            real = self._names.target(entry) if entry and folder else entry
            if real is None:
                raise BasicError(Error.PATH_NOT_FOUND)
            index = self._names.index(real)
            index.refresh(afresh)
        return index

    def _entry(self, path: DosPath) -> Path | None:
        """The host's entry for `path`, which may be a link, or hidden."""
        return _look_up(self._index(path[:-1]), path[-1])

    @contextmanager
    def _using(self, path: DosPath, may_be_new: bool = False) -> Iterator[Path]:
        """The host's entry for `path`, once it is known to be ours to use."""
        if not path:
            raise BasicError(Error.PATH_FILE_ACCESS)
        index = self._index(path[:-1])
        entry = _look_up(index, path[-1])
        if entry is None and not may_be_new:
            raise BasicError(Error.FILE_NOT_FOUND)
        entry = entry or _new_entry(index, path[-1])
        with basic_errors(entry), index.changing(entry):
            if self._names.target(entry) is None:
                hint = f"{entry} is hidden, or links to something hidden, so it is not on the drive"
                raise BasicError(Error.PATH_FILE_ACCESS, hint=hint)
            yield entry


def _look_up(index: Index, short: str) -> Path | None:
    full = index.aliases.full(short)
    return index.path(full) if full and full in index.present else None


def _new_entry(index: Index, short: str) -> Path:
    if names.dos_name(short) != short and index.aliases.full(short) is None:
        raise BasicError(Error.BAD_FILE_NAME)
    if names.device(short):
        raise BasicError(Error.PATH_FILE_ACCESS, hint=f"{short} is the name of a device")
    entry = index.path(index.aliases.for_new_file(short))
    if os.path.lexists(entry):  # Windows has aliases of its own, such as GIT~1 for .git
        raise BasicError(Error.PATH_FILE_ACCESS, hint=f"{entry} is another file's name")
    return entry
