"""The programs in a folder, a zip or a floppy image, and which of them to run."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from basic.base.codepages import Codepage
from basic.base.errors import BasicError, LoadError
from basic.dos import missing
from basic.dos.archives import record
from basic.dos.drives import DiskPlace, Drives
from basic.dos.mounting import is_archive, mount
from basic.dos.quota import Quota
from basic.dos.volume import DosPath, Volume
from basic.language.listings.loading import SIZE_LIMIT
from basic.launch import batch
from basic.launch.recognising import GLIMPSE, is_program
from basic.launch.target import Target, Undecided
from basic.launch.user_folders import user_store

_MOST_FOLDERS = 2000  # that are searched, the nearest first


def volume_of(drive: Path, codepage: Codepage) -> Volume:
    """As a run would see it, with any changes to an archive. Raises LoadError."""
    return mount({"C": drive}, codepage, store=user_store())["C"]


class Shelf:
    """Every method raises LoadError."""

    def __init__(self, drive: Path, codepage: Codepage) -> None:
        self._drive, self._codepage = drive, codepage
        self._volume = volume_of(drive, codepage)
        self._root = DiskPlace("C", self._volume, ())

    def obvious(self) -> Target:
        """The program that a batch file starts, or the only one. Otherwise raises Undecided."""
        started = dict(self._started(self._root))
        if "AUTOEXEC.BAT" in started:
            return started["AUTOEXEC.BAT"]
        if len({target.path for target in started.values()}) == 1:
            return next(iter(started.values()))
        programs = self._programs()
        saved = [place for place in programs if place.path[-1].endswith(".BAS")]
        if len(saved) == len(set(map(_stem, programs))) == 1:  # the rest are its listings
            programs = saved
        if programs[1:]:
            raise self._undecided(programs)
        return self._as_its_batch_file_would(programs[0])

    def everything(self) -> list[Target]:
        return [self._target(place) for place in self._programs()]

    def at_the_top(self) -> list[Target]:
        return [self._target(place) for place in self._programs_in(self._root)]

    def named(self, name: str) -> Target:
        """As GWBASIC NAME would find it; failing that, in the one folder that has it."""
        drives = self._drives(())
        has_top = Path(name).parts[:1] == (self._volume.label,)  # of a zip, where it is skipped
        place = self._locate(drives, name)
        if not place and has_top:
            place = self._locate(drives, f"/{name}")
        if not place:
            places = [self._locate(self._drives(it.path), name) for it in self._folders()]
            found = list({place.path: place for place in places if place}.values())
            found = found or self._with_any_extension(name, self._folders())
            if found[1:]:
                raise self._undecided(found)
            if not found:
                cure = missing.cure(drives)
                guess = f"; {cure}" if cure.endswith("?") else ""
                raise LoadError(f"{self._drive}: there is no program {name} in it{guess}")
            place = found[0]
        if not place.path[-1].endswith(".BAT"):
            return self._as_its_batch_file_would(place)
        if target := self._started_by(place):
            return target
        raise LoadError(f"{self._drive / name}: it starts no program with GWBASIC or BASICA")

    def loosely_named(self, path: Path) -> Target:
        """`path` is in this folder, and may lack its .BAS or be in another case."""
        place = self._locate(self._drives(()), path.name)
        if not place and len(others := self._with_any_extension(path.name, [self._root])) == 1:
            place = others[0]
        if place and place.path[-1].endswith(".BAT"):
            return self.named(path.name)
        return Target(self._drive / self._name(place) if place else path)

    def _with_any_extension(self, name: str, folders: Iterable[DiskPlace]) -> list[DiskPlace]:
        places = (it / file for it in folders for file in self._files(it, ""))
        return [it for it in places if _stem(it) == name.upper() and self._is_program(it)]

    def _undecided(self, places: list[DiskPlace]) -> Undecided:
        programs = {self._name(place).as_posix(): self._target(place) for place in places}
        return Undecided(self._drive, programs)

    def _as_its_batch_file_would(self, place: DiskPlace) -> Target:
        plain = self._target(place)
        for folder in dict.fromkeys([place._replace(path=place.path[:-1]), self._root]):
            for _, target in self._started(folder):
                if target.path == plain.path:
                    return target
        return plain

    def _started(self, folder: DiskPlace) -> Iterator[tuple[str, Target]]:
        for name in self._files(folder, ".BAT"):
            if target := self._started_by(folder / name):
                yield name, target

    def _started_by(self, file: DiskPlace) -> Target | None:
        drives = self._drives(file.path[:-1])
        with suppress(BasicError):
            for step in batch.steps(self._codepage.decode(file.read(SIZE_LIMIT + 1))):
                if isinstance(step, batch.ChangeFolder):
                    with suppress(BasicError):  # it was written for another disk's layout
                        drives.change_folder(self._codepage.encode(step.path))
                elif place := self._locate(drives, step.program):
                    folder = drives.split(b"")[0].path
                    return self._target(place)._replace(folder=folder, switches=step.switches)
        return None

    def _programs(self) -> list[DiskPlace]:
        places = [place for folder in self._folders() for place in self._programs_in(folder)]
        if not places:
            raise LoadError(f"{self._drive}: there is no BASIC program in it")
        return sorted(places, key=lambda place: (place.path[:-1], place.path))

    def _programs_in(self, folder: DiskPlace) -> list[DiskPlace]:
        return list(filter(self._is_program, (folder / name for name in self._files(folder, ""))))

    def _is_program(self, place: DiskPlace) -> bool:
        with suppress(BasicError):
            return place.path[-1].endswith(".BAS") or is_program(place.read(GLIMPSE))
        return False

    def _folders(self) -> Iterator[DiskPlace]:
        waiting, seen = deque([self._root]), set[object]()
        while waiting and len(seen) < _MOST_FOLDERS:
            yield (folder := waiting.popleft())
            with suppress(BasicError):
                for name, status in sorted(self._volume.list(folder.path).items()):
                    if status.is_folder and status.identity not in seen:
                        seen.add(status.identity)
                        if not self._holds_changes(folder / name):
                            waiting.append(folder / name)
        yield from waiting

    def _holds_changes(self, folder: DiskPlace) -> bool:
        """Then its programs are an archive's."""
        return record.may_be_in(Path(str(folder))) and bool(folder.find(record.NAME))

    def _files(self, folder: DiskPlace, extension: str) -> list[str]:
        with suppress(BasicError):
            entries = self._volume.list(folder.path).items()
            return sorted(
                name for name, it in entries if name.endswith(extension) and not it.is_folder
            )
        return []

    def _locate(self, drives: Drives, name: str) -> DiskPlace | None:
        for extension in (b"BAS", b""):
            with suppress(BasicError):
                place = drives.existing(self._codepage.encode(name), extension)
                if not place.is_folder():
                    return place
        # A name that the code page cannot spell can still be given whole.
        with suppress(BasicError):
            whole = self._root
            for step in Path(name).parts:
                whole /= self._volume.short_name(whole.path, step) or ""
            if whole.path and whole.stat() and not whole.is_folder():
                return whole
        return None

    def _drives(self, folder: DosPath) -> Drives:
        """A batch file may name any of the usual letters."""
        return Drives(dict.fromkeys("ABCD", self._volume), self._codepage, Quota(0), folder)

    def _target(self, place: DiskPlace) -> Target:
        path = self._drive / self._name(place)
        try:
            data = place.read(SIZE_LIMIT + 1) if is_archive(self._drive) else None
        except BasicError as error:
            return Target(path, self._drive, data=b"", fault=error.hint or error.message)
        return Target(path, self._drive, place.path[:-1], data)

    def _name(self, place: DiskPlace) -> Path:
        return Path(*Path(str(place)).parts[-len(place.path) :])


def _stem(place: DiskPlace) -> str:
    return Path(place.full_name).stem.upper()
