"""Drive letters and current folders: the way from what a program types to a place on a volume."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import IO, NamedTuple

from basic.base.codepages import Codepage
from basic.base.errors import BasicError, Error
from basic.dos import names
from basic.dos.host_files import basic_errors
from basic.dos.host_names import from_host
from basic.dos.quota import NEW_ENTRY, Quota
from basic.dos.volume import DosPath, OpenMode, Stat, Volume


class DiskPlace(NamedTuple):
    """Where a file or folder is, or would be if it were made."""

    letter: str
    volume: Volume
    path: DosPath

    def __truediv__(self, name: str) -> "DiskPlace":
        return self._replace(path=(*self.path, name))

    def __str__(self) -> str:
        return self.volume.describe(self.path)

    @property
    def full_name(self) -> str:
        """The name that the host or the archive has for it."""
        return from_host(Path(str(self)).name)

    @property
    def has_dos_name(self) -> bool:
        """Whether that is an 8.3 name in capitals, which DOS may have cut from a longer one."""
        return self.full_name == self.path[-1]

    def stat(self) -> Stat | None:
        return self.volume.stat(self.path)

    def read(self, most: int) -> bytes:
        with basic_errors(self), self.volume.open(self.path, "rb") as file:
            return file.read(most)

    def is_folder(self) -> bool:
        status = self.stat()
        return status is not None and status.is_folder

    def find(self, name: str) -> "DiskPlace | None":
        """What `name` stands for in this folder: a long name in any case, or an 8.3 name."""
        short = self.volume.short_name(self.path, name)
        return self / short if short else None

    def subfolder(self, name: str) -> "DiskPlace | None":
        found = self.find(name)
        return found if found and found.is_folder() else None

    def not_found(self, code: Error = Error.FILE_NOT_FOUND) -> BasicError:
        return BasicError(code, hint=f"{self} does not exist")


class Drives:
    """`last_named` is the drive and the path that a program named last.

    `changed` has the files that may have been written to or removed, until someone takes them out.
    """

    def __init__(
        self, volumes: Mapping[str, Volume], codepage: Codepage, quota: Quota, folder: DosPath = ()
    ) -> None:
        self.volumes, self.codepage, self.quota = volumes, codepage, quota
        self.current = "C" if "C" in volumes else min(volumes, default="C")
        self._folders = {
            letter: DiskPlace(letter, volume, ()) for letter, volume in volumes.items()
        }
        self.last_named = self.current, ""
        self.changed: set[DiskPlace] = set()
        self.searches_left = 10  # for a path whose absence the program traps (see missing.py)
        if folder:
            self._folders[self.current] = self._folders[self.current]._replace(path=folder)

    def prefer(self, host_path: Path) -> None:
        """Say which file a program came from, so that its name does not mean another."""
        for volume in self.volumes.values():
            volume.prefer(host_path)

    def locate(self, path: bytes, default_extension: bytes = b"") -> DiskPlace:
        """Where to write or delete. DOS cuts thesis.docx short, but thesis.doc is another file."""
        place = self._locate(path, default_extension)
        extension = names.whole_extension(self.split(path)[1])
        is_cut = len(extension) > 3 and len(names.whole_extension(place.full_name)) <= 3
        if is_cut and place.stat() and not place.has_dos_name:
            hint = f"DOS cuts .{extension} to three letters, which would change {place}"
            raise BasicError(Error.PATH_FILE_ACCESS, hint=hint)
        return place

    def _locate(self, path: bytes, default_extension: bytes) -> DiskPlace:
        if not path:
            raise BasicError(Error.BAD_FILE_NUMBER)
        folder, name = self.split_file(path)
        if not name.strip("."):  # it names a folder
            raise BasicError(Error.PATH_FILE_ACCESS)
        if name.startswith(" "):
            raise BasicError(Error.FILE_NOT_FOUND, hint="a name cannot start with a blank")
        is_too_long = name.find(".") > 8  # without an extension, it would just be cut
        if default_extension and "." not in name:
            name += "." + self.codepage.decode(default_extension).lstrip(".")
        found = folder.find(name)
        if found and not (is_too_long and found.path[-1] == names.dos_name(name)):
            return found
        if is_too_long:
            raise (folder / name).not_found(Error.BAD_FILE_NUMBER)
        new_name = names.dos_name(name)
        if new_name is None:
            raise BasicError(_fault_of(name), hint=f"DOS takes no such name as {name!r}")
        return folder / new_name

    def existing(self, path: bytes, default_extension: bytes = b"") -> DiskPlace:
        place = self._locate(path, default_extension)
        if not place.stat():
            raise place.not_found()
        return place

    def taken_for(self, path: bytes) -> Stat | None:
        """The file that the original has in mind when it asks whether a faulty `path` is open.

        It looks in the current folder if the path leads nowhere, and ignores dots at the end.
        """
        try:
            letter, text = self._parse(path)
        except BasicError:
            return None
        cut = text.rfind("\\") + 1
        try:
            folder = self._follow(letter, text[:cut])
        except BasicError:
            folder = self._folders[letter]
        name = text[cut:].rstrip(".")
        found = folder.find(name) if name[:1].strip() and name.find(".") <= 8 else None
        return found.stat() if found else None

    def split(self, path: bytes) -> tuple[DiskPlace, str]:
        """The folder that `path` leads to, and the last name in it."""
        letter, text = self._parse(path)
        cut = text.rfind("\\") + 1
        return self._follow(letter, text[:cut]), text[cut:]

    def split_file(self, path: bytes) -> tuple[DiskPlace, str]:
        """BASIC refuses a file's name that is too long before DOS can miss its folder."""
        try:
            return self.split(path)
        except BasicError as error:
            if re.split(rb"[:/\\]", path)[-1].find(b".") <= 8:
                raise
            raise BasicError(Error.BAD_FILE_NUMBER, hint=error.hint) from None

    def drive_of(self, path: bytes) -> str:
        return self._parse(path)[0]

    def device(self, path: bytes) -> str | None:
        """The DOS device that `path` names. They are in every folder that exists."""
        text = self.codepage.decode(path).replace("/", "\\")
        _, slash, name = (text[2:] if text[1:2] == ":" else text).rpartition("\\")
        device = names.device(name)
        if device and slash:
            self.split(path)
        return device

    def open(self, place: DiskPlace, mode: OpenMode, buffered: bool = True) -> IO[bytes]:
        """Whoever writes to the stream pays the quota for that."""
        if mode.startswith("w"):
            self.quota.spend(0 if place.stat() else NEW_ENTRY)
        if mode != "rb":
            self.changed.add(place)
        return place.volume.open(place.path, mode, buffered)

    def replace(self, place: DiskPlace, data: bytes) -> None:
        self.quota.spend(len(data) + (0 if place.stat() else NEW_ENTRY))
        self.changed.add(place)
        place.volume.replace(place.path, data)

    def make_folder(self, place: DiskPlace) -> None:
        if place.stat():
            raise BasicError(Error.PATH_FILE_ACCESS)
        self.quota.spend(NEW_ENTRY)
        place.volume.mkdir(place.path)

    def change_folder(self, path: bytes) -> None:
        letter, text = self._parse(path)
        self._folders[letter] = self._follow(letter, text)

    def is_in_use(self, folder: DiskPlace) -> bool:
        """Whether `folder` is a drive's current folder, or above it."""
        wanted = folder.stat()
        if not wanted or not wanted.is_folder:
            return False
        return any(
            (status := volume.stat(path[:depth])) and status.identity == wanted.identity
            for _, volume, path in self._folders.values()
            for depth in range(len(path) + 1)
        )

    def current_folder(self, letter: str) -> bytes:
        return self.spell(self._folders[letter])

    def spell(self, place: DiskPlace) -> bytes:
        """As DOS writes it: C:\\GAMES."""
        return self.codepage.encode(f"{place.letter}:\\" + "\\".join(place.path))

    def _parse(self, path: bytes) -> tuple[str, str]:
        text = self.codepage.decode(path).replace("/", "\\")
        if text[1:2] != ":":
            text = f"{self.current}:{text}"
        letter = names.fold(text[0])
        if not "A" <= letter <= "Z":
            raise BasicError(Error.BAD_FILE_NUMBER)
        self.last_named = letter, text[2:]
        if letter not in self.volumes:
            raise BasicError(Error.PATH_NOT_FOUND, hint=f"there is no drive {letter}:")
        return letter, text[2:]

    def _follow(self, letter: str, text: str) -> DiskPlace:
        steps = [step for step in text.split("\\") if step not in ("", ".")]
        place = self._folders[letter]
        if text.startswith("\\"):
            place = place._replace(path=())
            steps = _without_own_folder(place, steps)
        for step in steps:
            if step == "..":
                place = place._replace(path=place.path[:-1])
            elif folder := place.subfolder(step):
                place = folder
            else:
                raise (place / step).not_found(Error.PATH_NOT_FOUND)
        return place


def _fault_of(name: str) -> Error:
    """The original itself refuses only wildcards and control codes. DOS finds the rest."""
    kept = "".join(names.split(name))
    if names.has_wildcards(kept) or min(kept, default=" ") < " ":
        return Error.BAD_FILE_NAME
    if names.FORBIDDEN.isdisjoint(kept.replace(".", "").replace(" ", "")):
        return Error.FILE_NOT_FOUND  # its dots are wrong
    return Error.PATH_NOT_FOUND


def _without_own_folder(root: DiskPlace, steps: list[str]) -> list[str]:
    """Drop the \\HAMCALC of \\HAMCALC\\PROG where the drive is that very folder.

    The drive is known by its name, or failing that by having the folder named next.
    """
    if not steps or ".." in steps or root.subfolder(steps[0]):
        return steps
    for index, step in enumerate(steps):
        if names.split(step) == names.split(root.volume.label):
            return steps[index + 1 :]
        if index and root.subfolder(step):
            return steps[index:]
    return steps
