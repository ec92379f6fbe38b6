"""Keeps what someone else has put in a file since it was loaded, before BASIC saves over it."""

import os
from collections.abc import Callable
from pathlib import Path

from basic.dos.drives import Drives, Place
from basic.dos.host_files import basic_errors
from basic.errors import BasicError, Error


class Backups:
    def __init__(self, drives: Drives, notify: Callable[[str], None], is_on: bool) -> None:
        self._drives, self._notify, self._is_on = drives, notify, is_on
        self._seen: dict[str, int] = {}  # a hash of each file that was loaded or saved
        self._made: set[str] = set()  # by this run, so they are nobody's own text

    def remember(self, file: Place | Path, data: bytes) -> None:
        if self._is_on:
            self._seen[_key(file)] = hash(data)

    def forget(self, place: Place) -> None:
        """The program is about to write to the file itself."""
        self._seen.pop(key := _key(place), None)
        if not place.stat():
            self._made.add(key)

    def before_replacing(self, place: Place, is_lossy: bool = False) -> None:
        seen = self._seen.get(key := _key(place))
        if seen is not None and place.stat() and hash(self.contents(place)) != seen:
            self._keep(place, "has changed since it was loaded")
            self._made.discard(key)
        elif is_lossy and key not in self._made:
            self._keep(place, "holds more than its new form can")
        self.forget(place)

    def _keep(self, place: Place, reason: str) -> None:
        """As NAME.BAK, or else NAME.001 and so on."""
        folder, stem = place._replace(path=place.path[:-1]), place.path[-1].partition(".")[0]
        for extension in ("BAK", *(f"{number:03}" for number in range(1, 1000))):
            if not (backup := folder / f"{stem}.{extension}").stat():
                self._drives.replace(backup, self.contents(place))
                self._notify(f"{place} {reason}, so it is kept as {backup}")
                return
        raise BasicError(Error.TOO_MANY_FILES, hint=f"{place} {reason}, and has 1,000 backups")

    def contents(self, place: Place) -> bytes:
        with basic_errors(place), self._drives.open(place, "rb") as file:
            return file.read()


def _key(file: Place | Path) -> str:
    """An editor may put a new file in the old one's place, so only the path is sure to last."""
    with basic_errors(file):
        return os.path.normcase(os.path.realpath(str(file)))
