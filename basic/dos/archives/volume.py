"""An archive as a volume. It is only ever read: a file is copied out before it is changed."""

import io
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from basic.base.codepages import Codepage
from basic.base.errors import BasicError, Error, LoadError
from basic.dos import names
from basic.dos.archives import contents, floppy, zipped
from basic.dos.archives.changes import Changes
from basic.dos.archives.contents import Item, Naming, Refusal
from basic.dos.host_folder import HostFolder
from basic.dos.host_names import HostNames
from basic.dos.volume import DosPath, OpenMode, Stat


class Archive:
    """Raises LoadError. `store` is where changes go, if not beside it, or if `is_only`."""

    def __init__(
        self,
        file: Path,
        codepage: Codepage,
        notify: Callable[[str], object],
        store: Path,
        is_only: bool,
    ) -> None:
        try:
            with file.open("rb") as stream:
                data = stream.read(contents.MOST_BYTES + 1)
            contents.check_limits(0, len(data))
            changes = self._changes = Changes(file, data, store, is_only)
            naming = changes.record.naming
            if changes.inherited and (packed := changes.inherited.packed) and packed != data:
                naming = unpack(file, packed, codepage, None)[1]
            self._root, self._naming = unpack(file, data, codepage, naming)
        except OSError as error:
            raise LoadError(f"{file}: {error.strerror}") from None
        except Refusal as refusal:
            raise LoadError(f"{file}: {refusal}") from None
        self.label = self._naming.top or file.stem
        self._file, self._notify, self._has_told = file, notify, False
        self._codepage = codepage
        self._written = self._written_folder()

    def take_up_changes(self) -> None:
        """At the start of a run: bring those of format 1 here, and say where they are."""
        changes = self._changes
        if changes.inherited:
            with suppress(BasicError):  # they can still be read where they are
                self._begin()
        if os.path.exists(changes.folder):
            self._tell()
        elif changes.namesake:
            self._notify(
                f"{changes.namesake} has changes to a {self._file.name} that was packed otherwise;"
                f" if they belong to this one, move that folder to {changes.folder}"
            )

    def list(self, folder: DosPath) -> dict[str, Stat]:
        packed = self._packed(folder)
        found = {*(packed.items if packed else ())}
        if self._written_stat(folder):
            found |= self._written.list(folder).keys()
        return {name: status for name in found if (status := self.stat((*folder, name)))}

    def short_name(self, folder: DosPath, name: str) -> str | None:
        packed = self._packed(folder)
        short = packed.aliases.find(name) if packed else None
        if short is None and self._written_stat(folder):
            return self._written.short_name(folder, name)
        return short

    def stat(self, path: DosPath) -> Stat | None:
        identity = self._file, path  # the same after it is copied out
        if status := self._written_stat(path):
            return status._replace(identity=identity)
        if packed := self._packed(path):
            size = packed.fault.size if packed.fault else len(packed.data or b"")
            return Stat(size, packed.data is None, False, packed.modified, identity)
        return None

    def open(self, path: DosPath, mode: OpenMode, buffered: bool = True) -> IO[bytes]:
        if mode != "rb":
            self._make_way(path)
            if mode == "r+b":
                self._copy_out(path)
        elif not self._written_stat(path):
            packed = self._packed(path)
            if not packed or packed.data is None:
                raise BasicError(Error.PATH_FILE_ACCESS if packed else Error.FILE_NOT_FOUND)
            return io.BytesIO(_data_of(packed))
        return self._written.open(path, mode, buffered)

    def replace(self, path: DosPath, data: bytes) -> None:
        self._make_way(path)
        self._written.replace(path, data)

    def remove(self, path: DosPath) -> None:
        if not (status := self.stat(path)):
            raise BasicError(Error.FILE_NOT_FOUND)
        if not path or (status.is_folder and self.list(path)):
            raise BasicError(Error.PATH_FILE_ACCESS)
        self._copy_out(())
        self._hide(path)
        if self._written_stat(path):
            self._written.remove(path)

    def rename(self, old: DosPath, new: DosPath) -> None:
        if self.stat(new):
            raise BasicError(Error.FILE_ALREADY_EXISTS)
        self._copy_tree_out(old)
        self._make_way(new)
        self._written.rename(old, new)
        self._hide(old)

    def mkdir(self, path: DosPath) -> None:
        self._make_way(path)
        self._written.mkdir(path)

    def set_modified(self, path: DosPath, modified: float) -> None:
        self._copy_out(path)
        self._written.set_modified(path, modified)

    def prefer(self, file: Path) -> None:
        pass

    def free_bytes(self) -> int:
        return contents.MOST_BYTES

    def describe(self, path: DosPath) -> str:
        item = self._root.find(path)
        if item or not path:
            return str(self._file.joinpath(*item.names if item else ()))
        return str(Path(self.describe(path[:-1]), Path(self._written.describe(path)).name))

    def _packed(self, path: DosPath) -> Item | None:
        deleted = self._changes.record.deleted
        if any(path[: depth + 1] in deleted for depth in range(len(path))):
            return None
        return self._root.find(path)

    def _written_stat(self, path: DosPath) -> Stat | None:
        with suppress(BasicError):  # nothing has been written to its folder
            return self._written.stat(path)
        return None

    def _hide(self, path: DosPath) -> None:
        if self._packed(path):
            self._changes.delete(path)

    def _make_way(self, path: DosPath) -> None:
        """For writing the file `path`."""
        if (status := self.stat(path)) and status.is_folder:
            raise BasicError(Error.PATH_FILE_ACCESS)
        if names.dos_name(path[-1]) != path[-1]:
            raise BasicError(Error.BAD_FILE_NAME)
        self._copy_out(path[:-1])

    def _copy_out(self, path: DosPath) -> None:
        if not path:
            self._begin()
            return
        self._copy_out(path[:-1])
        if self._written_stat(path):
            return
        if not (packed := self._packed(path)):
            raise BasicError(Error.FILE_NOT_FOUND)
        if packed.data is None:
            self._written.mkdir(path)
        else:
            self._written.replace(path, _data_of(packed))
            self._written.set_modified(path, packed.modified)

    def _copy_tree_out(self, path: DosPath) -> None:
        self._copy_out(path)
        packed = self._packed(path)
        for name in packed.items if packed else ():
            if self._packed((*path, name)):
                self._copy_tree_out((*path, name))

    def _begin(self) -> None:
        before = self._changes.folder
        self._changes.begin(self._naming)
        if self._changes.folder != before:
            self._written, self._has_told = self._written_folder(), False
        self._tell()

    def _written_folder(self) -> HostFolder:
        files = Path(os.path.realpath(self._changes.files))
        return HostFolder(files, HostNames([files], self._codepage, lambda: None))

    def _tell(self) -> None:
        if not self._has_told:
            self._has_told = True
            self._notify(f"changes to {self._file.name} are kept in {self._changes.folder}")


def unpack(
    file: Path, data: bytes, codepage: Codepage, earlier: Naming | None
) -> tuple[Item, Naming]:
    if file.suffix.lower() == ".zip":
        top, entries = zipped.unpack(data, codepage, earlier)
    else:
        top, entries = "", floppy.unpack(data, codepage)
    return contents.arrange(entries, codepage, (earlier or Naming())._replace(top=top))


def _data_of(file: Item) -> bytes:
    if file.fault:
        raise BasicError(Error.DEVICE_IO, hint=file.fault.reason)
    return file.data or b""
