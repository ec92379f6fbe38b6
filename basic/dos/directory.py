"""Finding, making, renaming and deleting by name: what BASIC, the shell and INT 21h share.

Failures are BASIC's errors, which the other two put into their own terms.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from basic.base.errors import BasicError, Error
from basic.dos import names
from basic.dos.drives import DiskPlace, Drives
from basic.dos.volume import Stat

MOST_FREE = 262_111_744  # what the reference machine reports, whatever the disk

# Each statement has its own errors for a faulty name, in place of those that OPEN gives.
_NOT_FOUND = (Error.FILE_NOT_FOUND, Error.PATH_NOT_FOUND)
_BAD_NAMES = (Error.FILE_NOT_FOUND, Error.BAD_FILE_NAME, Error.BAD_FILE_NUMBER)
_OVERLONG = {Error.BAD_FILE_NUMBER: Error.BAD_FILE_NAME}
_BY_KILL = _OVERLONG | {
    Error.FILE_NOT_FOUND: Error.PATH_NOT_FOUND,
    Error.PATH_NOT_FOUND: Error.FILE_NOT_FOUND,
}

RefuseOpen = Callable[[Stat | None], None]  # raises File already open if BASIC has that file open


class Directory(NamedTuple):
    drives: Drives
    refuse_open: RefuseOpen
    glance: Callable[[], None]

    def matching(self, folder: DiskPlace, pattern: str) -> dict[str, Stat]:
        """By 8.3 name, in order. A pattern with no wildcards means the file that OPEN finds."""
        volume = folder.volume
        only = None if names.has_wildcards(pattern) else volume.short_name(folder.path, pattern)
        found = {}
        for name, status in volume.list(folder.path).items():
            self.glance()
            if name == only if only else names.matches(pattern, name):
                found[name] = status
        return dict(sorted(found.items()))

    def entries(self, folder: DiskPlace, pattern: str) -> dict[str, Stat]:
        """As `matching`, with the . and .. that every folder but the root has."""
        status = folder.stat() if folder.path and names.matches(pattern, "") else None
        dots = {".": status, "..": status} if status else {}
        return dots | self.matching(folder, pattern)

    def files(self, folder: DiskPlace, pattern: str) -> list[DiskPlace]:
        found = self.matching(folder, pattern)
        return [folder / name for name, status in found.items() if not status.is_folder]

    def files_to_change(self, folder: DiskPlace, pattern: str) -> list[DiskPlace]:
        """As `files`, but by the whole extension, so that *.DOC spares thesis.docx.

        If nothing fits, *.DATA is cut as in DOS, for the files that DOS could have made.
        """
        whole, cut = [], []
        for file in self.files(folder, pattern):
            self.glance()
            is_named = file.path[-1] == names.fold(pattern)
            if is_named or names.matches_whole_extension(pattern, file.full_name):
                whole.append(file)
            elif file.has_dos_name and pattern.count(".") < 2:
                cut.append(file)
        return whole or cut

    def free_bytes(self, letter: str) -> int:
        return min(self.drives.volumes[letter].free_bytes(), MOST_FREE)

    def delete(self, mask: bytes) -> None:
        with _reported_as(_OVERLONG | {Error.PATH_NOT_FOUND: Error.FILE_NOT_FOUND}):
            folder, pattern = self.drives.split_file(named(mask))
        if names.has_wildcards(pattern):
            doomed = self.files_to_change(folder, pattern)
        elif names.device(pattern):  # the original finds it, and does not notice that it stays
            return
        elif not pattern.strip("."):
            raise BasicError(Error.PATH_NOT_FOUND if pattern else Error.FILE_NOT_FOUND)
        else:
            with _reported_as(_BY_KILL):
                place = self.drives.locate(mask)
            doomed = [place] if place.stat() and not place.is_folder() else []
        if not doomed:
            raise (folder / pattern).not_found()
        if names.has_wildcards(pattern):  # the original deletes open files too; here they stay
            doomed = [place for place in doomed if not self._is_open(place)]
        self.delete_all(doomed)

    def _is_open(self, place: DiskPlace) -> bool:
        self.glance()
        try:
            self.refuse_open(place.stat())
        except BasicError:
            return True
        return False

    def delete_all(self, doomed: list[DiskPlace]) -> None:
        """If one of the files is open, they all stay."""
        for place in doomed:
            self.glance()
            self.refuse_open(place.stat())
        for place in doomed:
            self.glance()
            self.drives.quota.spend(0)
            place.volume.remove(place.path)
            self.drives.changed.add(place)

    def find_source(self, old: bytes) -> DiskPlace:
        """What is to be renamed."""
        if self.drives.device(old):
            raise BasicError(Error.PATH_FILE_ACCESS)
        self.refuse_open(self.drives.taken_for(old))
        with _reported_as(_OVERLONG):
            source = self.drives.existing(named(old))
        self.refuse_open(source.stat())
        return source

    def rename(self, old: bytes, new: bytes) -> None:
        source = self.find_source(old)
        self.refuse_open(self.drives.taken_for(new))
        with _reported_as(_OVERLONG | dict.fromkeys(_NOT_FOUND, Error.PATH_FILE_ACCESS)):
            if self.drives.device(new):
                raise BasicError(Error.FILE_ALREADY_EXISTS)
            target = self.drives.locate(named(new))
        self.refuse_open(target.stat())
        self.move(source, target)

    def move(self, source: DiskPlace, target: DiskPlace) -> None:
        self.refuse_open(source.stat())
        if source.letter != target.letter:
            raise BasicError(Error.RENAME_ACROSS_DISKS)
        if target.stat():
            raise BasicError(Error.FILE_ALREADY_EXISTS)
        if self.drives.is_in_use(source):
            raise BasicError(Error.PATH_FILE_ACCESS)
        self.drives.quota.spend(0)
        source.volume.rename(source.path, target.path)
        self.drives.changed.update((source, target))

    def make_folder(self, path: bytes) -> None:
        if self.drives.device(path):
            raise BasicError(Error.PATH_FILE_ACCESS)
        self.drives.make_folder(self._folder(path))

    def remove_folder(self, path: bytes) -> None:
        if named(path).rstrip(b".")[-1:] in (b"", b"\\", b"/", b":"):  # it has no last name
            raise BasicError(Error.PATH_NOT_FOUND)
        folder = self._folder(path)
        if not folder.is_folder():
            raise folder.not_found(Error.PATH_NOT_FOUND)
        if self.drives.is_in_use(folder):
            raise BasicError(Error.PATH_FILE_ACCESS)
        self.drives.quota.spend(0)
        folder.volume.remove(folder.path)

    def _folder(self, path: bytes) -> DiskPlace:
        """A name that is too long is just cut, and any other fault is in the path."""
        named(path)
        with _reported_as(dict.fromkeys(_BAD_NAMES, Error.PATH_NOT_FOUND)):
            parent, name = self.drives.split(path)
            if name.find(".") > 8 and (short := names.dos_name(name)):
                return parent.find(name) or parent / short
            return self.drives.locate(path)


def named(path: bytes) -> bytes:
    if not path:
        raise BasicError(Error.BAD_FILE_NAME)
    return path


@contextmanager
def _reported_as(codes: Mapping[Error, Error]) -> Iterator[None]:
    try:
        yield
    except BasicError as error:
        if error.code not in codes:
            raise
        raise BasicError(codes[Error(error.code)], hint=error.hint) from None


def listing(directory: Directory, mask: bytes) -> list[bytes]:
    """The entries as FILES shows them, folders first."""
    drives = directory.drives
    try:
        folder, pattern = drives.split(mask)
    except BasicError:
        raise BasicError(Error.FILE_NOT_FOUND) from None
    if device := names.device(pattern):
        return [drives.codepage.encode(device.ljust(17))]
    entries = []
    for name, status in directory.matching(folder, pattern or "*.*").items():
        directory.glance()
        stem, extension = names.split(name)
        kind = "<DIR>" if status.is_folder else ""
        line = f"{stem:8}{'.' if extension else ' '}{extension:3}{kind:5}"
        entries.append((not status.is_folder, drives.codepage.encode(line)))
    lines = [line for _, line in sorted(entries)]
    if names.matches(pattern or "*.*", ""):
        lines[:0] = [b"        .   <DIR>", b"        ..  <DIR>"]
    if not lines:
        raise (folder / pattern).not_found()
    return lines
