"""Chooses what goes into a page: programs, and the files that they name.

Files are reached as a run would reach them, so what is hidden or off the drive cannot be chosen.
"""

from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatch
from glob import escape
from pathlib import Path

from basic.analysis.file_names import GAP, PROGRAM_RULES, FileName, file_names
from basic.analysis.listing import Listing
from basic.base.errors import BasicError, LoadError, UsageError
from basic.base.paths import as_text
from basic.dos.drives import DiskPlace, Drives
from basic.dos.quota import Quota
from basic.dos.volume import DosPath
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from basic.launch.shelf import volume_of

FILES_LIMIT = 8_000_000  # bytes, before they are compressed
_DEEPEST = 8  # folders; a link may lead round in a circle


class Contents:
    """`files` go by their paths on the drive. Methods raise UsageError past the limit."""

    def __init__(self, drive: Path, reading: Reading) -> None:
        self.files: dict[str, bytes] = {}
        self.unknown_names: list[str] = []  # where a program works one out as it runs
        self._reading, self._codepage = reading, reading.codepage
        self._root, self._size = DiskPlace("C", volume_of(drive, self._codepage), ()), 0
        self._followed: set[str] = set()

    def add_program(self, path: Path, data: bytes, folder: DosPath) -> str:
        """With all that it leads to, when started in `folder`. Gives its path in the page."""
        self._keep(name := as_text(path.as_posix()), data)
        waiting, folders = [name], {folder: None}
        while waiting:
            if (program := waiting.pop()) not in self._followed:
                self._followed.add(program)
                waiting += self._follow(program, folders)
        return name

    def add_matching(self, pattern: str) -> None:
        wanted = pattern.replace("\\", "/").removeprefix("./").rstrip("/").lower()
        found = [
            place
            for place in self._files_below(self._root, _DEEPEST)
            if any(fnmatch(_path_of(place).lower(), wanted + tail) for tail in ("", "/*"))
        ]
        if not found:
            raise UsageError(f"no file that can be shared matches {pattern} on the program's drive")
        for place in found:
            self._add(place)

    def _follow(self, program: str, folders: dict[DosPath, None]) -> Iterator[str]:
        """Adds the files that it names, and gives those that are programs."""
        try:
            listing = Listing(Loader(self._reading).from_bytes(self.files[program]))
        except LoadError:
            return
        names = list(dict.fromkeys(file_names(listing)))
        for name, folder in ((it, at) for it in names if it.rule == "chdir" for at in [*folders]):
            with suppress(BasicError):
                folders[self._drives(folder).split(name.text + b"\\")[0].path] = None
        for name in names:
            for place in [it for folder in folders for it in self._places(name, folder)]:
                if (path := self._add(place)) and name.rule in PROGRAM_RULES:
                    yield path
        if line := next((it.line for it in names if _is_open_ended(it.text)), None):
            self.unknown_names.append(f"{program} line {line}")

    def _places(self, name: FileName, folder: DosPath) -> Iterator[DiskPlace]:
        drives = self._drives(folder)
        extension = b"BAS" if name.rule in (*PROGRAM_RULES, "bload") else b""
        with suppress(BasicError):
            if GAP not in name.text:
                yield drives.existing(name.text, extension)
            elif not _is_open_ended(name.text):  # "LEVEL"+N$+".DAT"
                home, mask = drives.split(name.text)
                mask += ".BAS" if extension and "." not in mask else ""
                mask = escape(mask).replace(GAP.decode(), "*").lower()
                files = self._files_below(home, 0)
                yield from (it for it in files if fnmatch(it.full_name.lower(), mask))

    def _drives(self, folder: DosPath) -> Drives:
        volumes = dict.fromkeys("AC", self._root.volume)
        return Drives(volumes, self._codepage, Quota(0), folder)

    def _files_below(self, folder: DiskPlace, depth: int) -> Iterator[DiskPlace]:
        with suppress(BasicError):
            for name, status in sorted(folder.volume.list(folder.path).items()):
                if not status.is_folder:
                    yield folder / name
                elif depth:
                    yield from self._files_below(folder / name, depth - 1)

    def _add(self, place: DiskPlace) -> str | None:
        if place.is_folder():
            return None
        if (path := _path_of(place)) not in self.files:
            try:
                self._keep(path, place.read(FILES_LIMIT + 1))
            except BasicError as error:
                raise UsageError(error.hint or f"{place}: {error.message}") from None
        return path

    def _keep(self, path: str, data: bytes) -> None:
        self._size += 0 if path in self.files else len(data)
        if self._size > FILES_LIMIT:
            limit = f"{FILES_LIMIT / 1e6:g} MB"
            raise UsageError(f"with {path} the files are over the limit of {limit} for a page")
        self.files[path] = data


def _path_of(place: DiskPlace) -> str:
    steps = (place._replace(path=place.path[: n + 1]) for n in range(len(place.path)))
    return as_text("/".join(step.full_name for step in steps))


def _is_open_ended(name: bytes) -> bool:
    """Whether its folder or its first letters are unknown, so that it could be anything."""
    start, gap, rest = name.replace(b"/", b"\\").partition(GAP)
    return bool(gap) and (start[-1:] in (b"", b"\\", b":") or b"\\" in rest)
