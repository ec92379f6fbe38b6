"""A volume that changes only in memory. It starts empty, or as a view of another."""

import io
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import IO, Any

from basic.base.errors import BasicError, Error
from basic.dos import names
from basic.dos.host_files import basic_errors
from basic.dos.volume import DosPath, OpenMode, Stat, Volume

_FREE = 1 << 30
_identities = count()


@dataclass
class _Entry:
    """A folder has no `data`, and all that is in it has an entry too."""

    data: bytes | bytearray | None
    modified: float
    identity: Any
    read_only: bool = False


class MemoryVolume:
    def __init__(self, base: Volume | None = None) -> None:
        self.base, self.label = base, base.label if base else ""
        self._entries: dict[DosPath, _Entry | None] = {} if base else {(): _new(None)}

    def copy(self) -> "MemoryVolume":
        twin = MemoryVolume(self.base)
        for path, entry in self._entries.items():
            if entry and entry.data is not None:
                entry.data = bytes(entry.data)  # the two share it until one of them writes
            twin._entries[path] = entry and replace(entry)
        return twin

    def keep(self, path: DosPath) -> None:
        """Takes `path` into memory, so that what becomes of it in the base no longer shows."""
        if path in self._entries or not (base := self._base_of(path)):
            return
        entry = None
        with suppress(BasicError), basic_errors(path):
            if status := base.stat(path):
                entry = _Entry(None, status.modified, status.identity, status.read_only)
                if status.is_folder:
                    for name in base.list(path):
                        self.keep((*path, name))
                else:
                    entry.data = b""
                    with base.open(path, "rb") as file:
                        entry.data = file.read()
        self._entries[path] = entry

    def list(self, folder: DosPath) -> dict[str, Stat]:
        found = base.list(folder) if (base := self._base_of(folder)) else {}
        own = {path[-1]: self.stat(path) for path in self._entries if path and path[:-1] == folder}
        return {name: status for name, status in {**found, **own}.items() if status}

    def short_name(self, folder: DosPath, name: str) -> str | None:
        with suppress(BasicError):  # the base has no such folder
            if self.base and (short := self.base.short_name(folder, name)):
                return short
        short = names.dos_name(name)
        return short if (*folder, short) in self._entries else None

    def stat(self, path: DosPath) -> Stat | None:
        if base := self._base_of(path):
            return base.stat(path)
        if not (it := self._entries.get(path)):
            return None
        return Stat(len(it.data or b""), it.data is None, it.read_only, it.modified, it.identity)

    def open(self, path: DosPath, mode: OpenMode, buffered: bool = True) -> IO[bytes]:
        if mode.startswith("w"):
            self.replace(path, b"")
        entry = self._entry(path, is_to_change=mode != "rb")
        if entry.data is None:
            raise BasicError(Error.PATH_FILE_ACCESS)
        return _Stream(entry)  # type: ignore[return-value]

    def replace(self, path: DosPath, data: bytes) -> None:
        if not self.stat(path):
            self._add(path, _new(data))
        elif (entry := self._entry(path)).data is None:
            raise BasicError(Error.PATH_FILE_ACCESS)
        else:
            entry.data, entry.modified = data, time.time()

    def remove(self, path: DosPath) -> None:
        if self._entry(path).data is None and (not path or self.list(path)):
            raise BasicError(Error.PATH_FILE_ACCESS)
        self._entries[path] = None

    def rename(self, old: DosPath, new: DosPath) -> None:
        if self.stat(new):
            raise BasicError(Error.FILE_ALREADY_EXISTS)
        if new[: len(old)] == old:
            raise BasicError(Error.PATH_FILE_ACCESS)
        self._add(new, self._entry(old, is_to_change=False))
        for path in [it for it in self._entries if it[: len(old)] == old]:
            self._entries[new + path[len(old) :]], self._entries[path] = self._entries[path], None

    def mkdir(self, path: DosPath) -> None:
        self._add(path, _new(None))

    def set_modified(self, path: DosPath, modified: float) -> None:
        self._entry(path).modified = modified

    def prefer(self, file: Path) -> None:
        pass

    def free_bytes(self) -> int:
        return _FREE

    def describe(self, path: DosPath) -> str:
        with suppress(BasicError):
            if self.base:
                return self.base.describe(path)
        return "\\" + "\\".join(path)

    def _base_of(self, path: DosPath) -> Volume | None:
        """The base, unless `path` or a folder above it is in memory."""
        is_kept = any(path[:depth] in self._entries for depth in range(len(path) + 1))
        return None if is_kept else self.base

    def _entry(self, path: DosPath, is_to_change: bool = True) -> _Entry:
        self.keep(path)
        if not (entry := self._entries.get(path)):
            raise BasicError(Error.FILE_NOT_FOUND)
        if is_to_change and entry.read_only:
            raise BasicError(Error.PATH_FILE_ACCESS, hint=f"{self.describe(path)} is read-only")
        return entry

    def _add(self, path: DosPath, entry: _Entry) -> None:
        if not ((folder := self.stat(path[:-1])) and folder.is_folder):
            raise BasicError(Error.PATH_NOT_FOUND)
        if names.dos_name(path[-1]) != path[-1]:
            raise BasicError(Error.BAD_FILE_NAME)
        if names.device(path[-1]):
            raise BasicError(Error.PATH_FILE_ACCESS, hint=f"{path[-1]} is the name of a device")
        self._entries[path] = entry


def _new(data: bytes | None) -> _Entry:
    return _Entry(data, time.time(), ("in memory", next(_identities)))


class _Stream(io.RawIOBase):
    """Several may be open on one entry, and each sees what the others write."""

    def __init__(self, entry: _Entry) -> None:
        self._entry, self._position = entry, 0

    def read(self, size: int | None = -1, /) -> bytes:
        end = None if size is None or size < 0 else self._position + size
        data = bytes((self._entry.data or b"")[self._position : end])
        self._position += len(data)
        return data

    def write(self, data: Any, /) -> int:
        contents, start = self._reaching(self._position), self._position
        self._position += len(data)
        contents[start : self._position] = data
        return len(data)

    def truncate(self, size: int | None = None, /) -> int:
        del self._reaching(size := self._position if size is None else size)[size:]
        return size

    def seek(self, offset: int, origin: int = 0, /) -> int:
        self._position = offset + (0, self._position, len(self._entry.data or b""))[origin]
        return self._position

    def _reaching(self, size: int) -> bytearray:
        entry = self._entry
        if not isinstance(entry.data, bytearray):
            entry.data = bytearray(entry.data or b"")
        entry.data += bytes(max(size - len(entry.data), 0))
        entry.modified = time.time()
        return entry.data
