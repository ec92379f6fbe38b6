"""The programs beside one that is kept elsewhere, which it may chain to."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from basic.dos import names
from basic.dos.host_names import from_host

_LISTING = re.compile(rb"\xfe|\xff|\s*\d+ +[A-Za-z']")
_LARGEST_LISTING = 200_000


class Siblings:
    """Reads each folder once, however many of its programs are run."""

    def __init__(self) -> None:
        self._folders: dict[Path, dict[tuple[str, str], list[Path]]] = {}

    def called(self, name: str | None, folder: Path) -> list[Path]:
        """Those that `name` may stand for. None stands for all, and LONGNA~1 may be any."""
        if folder not in self._folders:
            self._folders[folder] = defaultdict(list)
            for path in filter(_is_program, sorted(folder.iterdir())):
                self._folders[folder][_key(from_host(path.name))].append(path)
        by_key = self._folders[folder]
        if name is None or "~" in name:
            return [path for paths in by_key.values() for path in paths]
        return by_key.get(_key(name), [])


def _key(name: str) -> tuple[str, str]:
    return names.split(name.casefold().replace(" ", ""))


def _is_program(path: Path) -> bool:
    with suppress(OSError):
        if not path.name.startswith(".") and path.is_file():
            with path.open("rb") as file:
                is_small = path.stat().st_size < _LARGEST_LISTING
                is_listing = is_small and _LISTING.match(file.read(80))
            return path.suffix.lower() == ".bas" or bool(is_listing)
    return False
