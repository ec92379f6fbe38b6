"""Keeps a file that BASIC is about to save over, if the user cannot have meant to lose it."""

import os
from collections.abc import Callable
from pathlib import Path

from basic.base.errors import BasicError, Error
from basic.dos import names
from basic.dos.drives import DiskPlace, Drives
from basic.dos.host_files import basic_errors


class Backups:
    def __init__(self, drives: Drives, notify: Callable[[str], None], is_on: bool) -> None:
        self._drives, self._notify, self._is_on = drives, notify, is_on
        self._seen: dict[str, int] = {}  # a hash of each file that was loaded or saved
        self._made: set[str] = set()  # by this run, so they are nobody's own text
        self._known_as: dict[str, set[str]] = {}  # the cut names that a file's contents go by

    def remember(self, file: DiskPlace | Path, data: bytes) -> None:
        if self._is_on:
            self._seen[_key(file)] = hash(data)

    def loaded_as(self, place: DiskPlace, typed: bytes) -> None:
        if name := self._cut_name(place, typed):
            self._known_as.setdefault(_key(place), set()).add(name)

    def forget(self, place: DiskPlace) -> None:
        """The program is about to write to the file itself."""
        self._seen.pop(key := _key(place), None)
        if not place.stat():
            self._made.add(key)

    def before_replacing(
        self, place: DiskPlace, typed: bytes, data: bytes | None = None, is_lossy: bool = False
    ) -> None:
        seen, name = self._seen.get(key := _key(place)), self._cut_name(place, typed)
        is_stranger = name and name not in self._known_as.get(key, ()) and place.stat()
        if seen is not None and place.stat() and hash(self.contents(place)) != seen:
            self._keep(place, "has changed since it was loaded")
            self._made.discard(key)
        elif is_stranger and self.contents(place) != data:
            self._keep(place, f"is what DOS cuts {name} to")
        elif is_lossy and key not in self._made:
            self._keep(place, "holds more than its new form can")
        self.forget(place)
        self._known_as[key] = {name}

    def _cut_name(self, place: DiskPlace, typed: bytes) -> str:
        """The name as typed, if it is longer than the file's; otherwise nothing."""
        stem, _, extension = names.fold(self._drives.split(typed)[1]).partition(".")
        own_stem, _, own_extension = place.full_name.partition(".")
        stem, extension = stem.rstrip(), extension.rstrip() or names.fold(own_extension)
        is_cut = len(stem) > max(8, len(own_stem)) or len(extension) > max(3, len(own_extension))
        return f"{stem}.{extension}".rstrip(".") if self._is_on and is_cut else ""

    def _keep(self, place: DiskPlace, reason: str) -> None:
        """As NAME.BAK, or else NAME.001 and so on."""
        folder, stem = place._replace(path=place.path[:-1]), place.path[-1].partition(".")[0]
        for extension in ("BAK", *(f"{number:03}" for number in range(1, 1000))):
            if not (backup := folder / f"{stem}.{extension}").stat():
                self._drives.replace(backup, self.contents(place))
                self._notify(f"{place} {reason}, so it is kept as {backup}")
                return
        raise BasicError(Error.TOO_MANY_FILES, hint=f"{place} {reason}, and has 1,000 backups")

    def contents(self, place: DiskPlace) -> bytes:
        with basic_errors(place), self._drives.open(place, "rb") as file:
            return file.read()


def _key(file: DiskPlace | Path) -> str:
    """An editor may put a new file in the old one's place, so only the path is sure to last."""
    with basic_errors(file):
        return os.path.normcase(os.path.realpath(str(file)))
