"""Which host files are on the drives, and under what names."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from basic.base.codepages import Codepage
from basic.base.errors import BasicError, Error
from basic.dos.aliases import Aliases

_SMALL_FOLDER = 100  # entries; up to here, reading it again each time costs little
_TRUSTED_FOR = 1.0  # seconds; a folder's time stamp is too coarse to show every change
_HIDDEN = stat.FILE_ATTRIBUTE_HIDDEN | stat.FILE_ATTRIBUTE_SYSTEM
_IS_ASCII_HOST = sys.getfilesystemencoding() == "ascii"  # a C locale


class Index:
    """One host folder's names. Other programs may change it, so it is read again when due."""

    def __init__(self, folder: Path, codepage: Codepage, glance: Callable[[], None]) -> None:
        self.folder = folder
        self.aliases = Aliases(codepage)
        self.present: set[str] = set()
        self._glance = glance
        self._stamp, self._expiry = 0, 0.0

    def refresh(self, force: bool = False) -> None:
        stamp = os.stat(self.folder).st_mtime_ns
        is_trusted = stamp == self._stamp and time.monotonic() < self._expiry
        if is_trusted and len(self.present) > _SMALL_FOLDER and not force:
            return
        present = set()
        with os.scandir(self.folder) as entries:
            for count, entry in enumerate(entries, 1):
                if not count % 1000:
                    self._glance()
                if not entry.name.startswith("."):
                    present.add(from_host(entry.name))
        self.aliases.meet(present, self._glance)
        self.present, self._stamp, self._expiry = present, stamp, time.monotonic() + _TRUSTED_FOR

    def path(self, full_name: str) -> Path:
        return self.folder / to_host(full_name)

    @contextmanager
    def changing(self, path: Path) -> Iterator[None]:
        """Around a change of our own to `path`, which is no reason to read the folder again."""
        yield
        note = self.present.add if os.path.lexists(path) else self.present.discard
        note(from_host(path.name))
        self._stamp = os.stat(self.folder).st_mtime_ns


class HostNames:
    """Shared by all the drives, since they may overlap and link to each other."""

    def __init__(
        self, roots: Iterable[Path], codepage: Codepage, glance: Callable[[], None]
    ) -> None:
        self.glance = glance
        self._roots, self._codepage = list(roots), codepage
        self._indexes: dict[Path, Index] = {}

    def index(self, folder: Path) -> Index:
        """`folder` is a real path, with no links in it."""
        if folder not in self._indexes:
            self._indexes[folder] = Index(folder, self._codepage, self.glance)
        return self._indexes[folder]

    def moved(self, old: Path, new: Path) -> None:
        """A folder that is renamed takes its aliases along."""
        for folder in [folder for folder in self._indexes if folder.is_relative_to(old)]:
            index = self._indexes.pop(folder)
            index.folder = new / folder.relative_to(old)
            self._indexes[index.folder] = index

    def target(self, entry: Path) -> Path | None:
        """The real path of an entry in a drive's folder, or None if it is hidden."""
        try:
            status = os.lstat(entry)
        except FileNotFoundError:
            return entry
        if _attributes(status) & _HIDDEN:
            return None
        is_junction = _attributes(status) & stat.FILE_ATTRIBUTE_REPARSE_POINT
        if not stat.S_ISLNK(status.st_mode) and not is_junction:
            return entry
        real = Path(os.path.realpath(entry))
        roots = [root for root in self._roots if real.is_relative_to(root)]
        if not roots:
            hint = f"{entry} links to a place outside the drives; --mount LETTER=DIR adds one"
            raise BasicError(Error.PATH_FILE_ACCESS, hint=hint)
        return real if any(_is_visible(real, root) for root in roots) else None


def from_host(name: str) -> str:
    """Where the locale knows only ASCII, names are taken to be UTF-8."""
    return os.fsencode(name).decode("utf-8", "surrogateescape") if _IS_ASCII_HOST else name


def to_host(name: str) -> str:
    return os.fsdecode(name.encode("utf-8", "surrogateescape")) if _IS_ASCII_HOST else name


def _is_visible(path: Path, root: Path) -> bool:
    """The root itself may be hidden: the user chose it."""
    for step in path.relative_to(root).parts:
        root /= step
        if step.startswith(".") or (os.path.exists(root) and _attributes(root.stat()) & _HIDDEN):
            return False
    return True


def _attributes(status: os.stat_result) -> int:
    """Only Windows has them."""
    return getattr(status, "st_file_attributes", 0)
