"""A program that has been found, with the drive it is to run on."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from basic.base.codepages import Codepage
from basic.base.errors import BasicError, LoadError
from basic.dos.drives import DiskPlace
from basic.dos.host_names import from_host
from basic.dos.mounting import IMAGES, is_archive, mount
from basic.dos.volume import DosPath
from basic.interpreter.runtime.settings import Settings, switch_settings
from basic.language.listings.loading import Loader, read_file
from basic.language.listings.reading import Reading
from basic.language.program.store import Program


class Target(NamedTuple):
    """`path` is the program's, as the user would write it: games.zip/DONKEY.BAS."""

    path: Path
    drive: Path | None = None  # None: it goes by where the program is
    folder: DosPath = ()  # the current one
    data: bytes | None = None  # if `path` is no file of the host's
    switches: tuple[str, ...] = ()  # from a batch file
    fault: str = ""  # why its archive cannot give the data

    @property
    def origin(self) -> Path:
        """The file, or where it would be if it lay beside its archive."""
        if self.drive and self.data is not None:
            return self.drive.with_name(self.path.name)
        return self.path

    def read(self) -> bytes:
        if self.fault:
            raise LoadError(f"{self.path}: {self.fault}")
        return read_file(self.path) if self.data is None else self.data

    def title(self, codepage: Codepage) -> str:
        """What the program calls itself; nothing if it cannot be loaded."""
        from basic.launch.titles import title_of

        loader = Loader(Reading(codepage))
        with suppress(LoadError):
            return title_of(loader.from_bytes(self.read()), loader.codepage)
        return ""

    def settings(self, program: Program, given: Settings, switches: Iterable[str] = ()) -> Settings:
        """`given`, with this program's drive and switches where the user has chosen none."""
        drive, folder = self.drive, self.folder
        if "C" in given.mounts:
            folder = self.folder_on(given.mounts["C"], given.codepage)
        elif drive is None or (self.data is None and self.path.parent == drive and not folder):
            drive = Path(os.path.realpath(self.path.absolute().parent))
            if any(b'"\\' in tokens for tokens in program.lines.values()):
                from basic.launch.claims import claimed_root

                drive, folder = claimed_root(program, drive, given.codepage) or (drive, ())
        try:
            chosen = switch_settings([*self.switches, *switches])
        except ValueError as error:
            raise LoadError(f"{self.path}: {error}") from None
        mounts = {**(drives_for(drive) if drive else {}), **given.mounts}
        return given._replace(mounts=mounts, folder=folder, origin=self.origin, **chosen)

    def folder_on(self, root: Path, codepage: Codepage) -> DosPath:
        """Where it starts if `root` is the drive: in its own folder, if that is on it."""
        home, top = (Path(os.path.realpath(it)) for it in (self.drive or self.path.parent, root))
        if home == top:
            return self.folder
        if self.data is not None or not home.is_relative_to(top):
            return ()
        place = DiskPlace("C", mount({"C": top}, codepage)["C"], ())
        with suppress(BasicError):
            for step in home.relative_to(top).parts:
                if not (inner := place.subfolder(from_host(step))):  # it is hidden
                    return ()
                place = inner
            return place.path + self.folder
        return ()


class Undecided(LoadError):
    """A drive with several programs, and nothing to say which.

    `programs` go by their paths on it.
    """

    def __init__(self, drive: Path, programs: dict[str, Target]) -> None:
        names = list(programs)
        some = ", ".join(names[:8]) + (", ..." if names[8:] else "")
        super().__init__(f"{drive} holds {len(names)} programs; name one of {some}")
        self.drive, self.programs, self.names = drive, programs, names


def drives_for(place: Path) -> Mapping[str, Path]:
    """A floppy is in A: as well, since that is where its programs look for it."""
    is_floppy = place.suffix.lower() in IMAGES and is_archive(place)
    return dict.fromkeys("AC" if is_floppy else "C", place)
