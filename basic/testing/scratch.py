"""A case's drives. They are copies, so that a run can spoil nothing."""

import shutil
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from basic.base.errors import BasicError
from basic.dos import names
from basic.dos.host_names import from_host
from basic.dos.mounting import Store, mount
from basic.dos.volume import DosPath, Volume
from basic.interpreter.runtime.settings import Settings
from basic.language.program.store import Program
from basic.launch.choices import Choices
from basic.launch.recognising import GLIMPSE, may_be_program
from basic.launch.target import Target
from basic.testing import contents
from basic.testing.cases import Case, entries_below

PROGRAM = "CASE.BAS"
_LARGEST_LISTING = 200_000


def out_prefix(letter: str) -> str:
    """Where a drive's files are in NAME.out. It is too long to be a name on drive C:."""
    return "" if letter == "C" else f"MOUNTED-{letter}/"


class Scratch:
    """`drives` has each letter's folder, and `originals` the file that each copy was made of.

    `folder` is where on C: the program starts.
    """

    def __init__(
        self, case: Case, choices: Choices, folder: Path, program: Program | None = None
    ) -> None:
        mounts, codepage = dict(choices.mounts), choices.reading.codepage
        self.folder: DosPath = ()
        if program is not None and case.program != case.head:
            live = Target(case.program).settings(program, choices.settings())
            if live.folder:  # it is one of a suite
                mounts["C"], self.folder = live.mounts["C"], live.folder
        self.drives = {letter: folder / letter for letter in {"C", *mounts}}
        self.originals: dict[Path, Path] = {}
        self._copies: dict[str, Path] = {}  # by path in capitals
        self._size = 0
        for drive in self.drives.values():
            drive.mkdir()
        for letter, place in mounts.items():
            volume = mount({letter: place}, codepage, store=Store(folder / "none", True))[letter]
            try:
                self._copy_volume(volume, (), self.drives[letter])
            except BasicError as error:
                raise ValueError(f"{place} cannot be copied: {error.hint or error}") from None
        drive, files = self.drives["C"], case.shared_part(".files")
        for path in entries_below(files):
            copy = drive / path.relative_to(files)
            copy.mkdir(exist_ok=True) if path.is_dir() else self._copy(path, copy, files)
        home = drive
        if self.folder:
            home = drive / case.program.parent.resolve().relative_to(mounts["C"].resolve())
            self.folder = Target(home / PROGRAM).folder_on(drive, codepage)
            for path in filter(Path.is_file, files.glob("*")):  # a bare name finds them too
                self._copy(path, home / path.name, files)
        self._origin = home / PROGRAM
        self._copy(case.program, self._origin)
        self._taken, self._offered = set(self._copies), set[Path]()

    def settled(self, settings: Settings) -> Settings:
        """As if the copy of the program had been named on the command line."""
        return settings._replace(mounts=self.drives, folder=self.folder, origin=self._origin)

    def bring(self, siblings: Iterable[Path]) -> list[Path]:
        """Copies to C: those that it has not had yet, unless the case has its own of that name."""
        copies = []
        for sibling in siblings:
            copy = self.drives["C"] / sibling.name
            is_taken = str(copy).upper() in self._taken or copy.exists()
            if sibling not in self._offered and not is_taken:
                self._copy(sibling, copy)
                copies.append(copy)
            self._offered.add(sibling)
        return copies

    def _copy(self, original: Path, copy: Path, home: Path | None = None) -> None:
        """It takes the place of a file from elsewhere whose name differs only in case."""
        twin = self._copies.get(str(copy).upper())
        if twin and home and not self.originals[twin].is_relative_to(home):
            twin.unlink()
        shutil.copyfile(original, copy)
        self._note(original, copy)

    def _note(self, original: Path, copy: Path) -> None:
        self.originals[copy], self._copies[str(copy).upper()] = original, copy

    def _copy_volume(self, volume: Volume, folder: DosPath, target: Path) -> None:
        for name, status in volume.list(folder).items():
            original = Path(volume.describe((*folder, name)))
            copy = target / original.name
            self._size += max(status.size, 4096)
            if self._size > contents.MEGABYTES_KEPT * 1_000_000:
                limit = f"a case may mount {contents.MEGABYTES_KEPT} MB"
                raise ValueError(f"{volume.describe(())} is too large to copy; {limit}")
            if status.is_folder:
                copy.mkdir()
                self._copy_volume(volume, (*folder, name), copy)
            else:
                with volume.open((*folder, name), "rb") as file:
                    copy.write_bytes(file.read())
                self._note(original, copy)


class Siblings:
    """The programs beside one that is kept elsewhere, which it may chain to.

    Each folder is read once, however many of its programs are run.
    """

    def __init__(self) -> None:
        self._folders: dict[Path, dict[tuple[str, str], list[Path]]] = {}

    def called(self, name: str | None, folder: Path) -> list[Path]:
        """Those that `name` may stand for. None stands for all, and LONGNA~1 may be any."""
        if folder not in self._folders:
            self._folders[folder] = defaultdict(list)
            for path in filter(holds_program, sorted(folder.iterdir())):
                self._folders[folder][name_key(from_host(path.name))].append(path)
        by_key = self._folders[folder]
        if name is None or "~" in name:
            return [path for paths in by_key.values() for path in paths]
        return by_key.get(name_key(name), [])


def name_key(name: str) -> tuple[str, str]:
    return names.split(name.casefold().replace(" ", ""))


def holds_program(path: Path) -> bool:
    with suppress(OSError):
        if not path.name.startswith(".") and path.is_file():
            with path.open("rb") as file:
                start, is_small = file.read(GLIMPSE), path.stat().st_size < _LARGEST_LISTING
            return path.suffix.lower() == ".bas" or (is_small and may_be_program(start))
    return False
