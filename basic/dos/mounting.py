"""Makes volumes of the host's folders, zips and floppy images."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from basic.base.codepages import Codepage
from basic.dos.host_folder import HostFolder
from basic.dos.host_names import HostNames
from basic.dos.volume import Volume

IMAGES = (".img", ".ima", ".dsk", ".flp", ".vfd", ".360", ".720")


class Store(NamedTuple):
    """Where an archive's changes go if they cannot lie beside it."""

    folder: Path
    is_only: bool = False  # no other place is even looked at


_NO_STORE = Store(Path(os.devnull))


def names_archive(name: str) -> bool:
    return Path(name).suffix.lower() in (".zip", *IMAGES)


def is_archive(path: Path) -> bool:
    return names_archive(path.name) and os.path.isfile(path)


def is_drive(path: Path) -> bool:
    return os.path.isdir(path) or is_archive(path)


def mount(
    places: Mapping[str, Path],
    codepage: Codepage,
    glance: Callable[[], None] = lambda: None,
    notify: Callable[[str], object] = lambda message: None,
    store: Store = _NO_STORE,
    is_for_a_run: bool = False,
) -> dict[str, Volume]:
    """A volume for each drive letter. Raises LoadError for an archive that cannot be opened."""
    real = {letter[0].upper(): _real(path) for letter, path in places.items()}
    archives: dict[Path, Volume] = {}
    for path in filter(is_archive, places.values()):
        from basic.dos.archives.volume import Archive

        if _real(path) not in archives:
            archives[_real(path)] = archive = Archive(path, codepage, notify, *store)
            if is_for_a_run:
                archive.take_up_changes()
    host_names = HostNames([it for it in real.values() if it not in archives], codepage, glance)
    return {letter: archives.get(it) or HostFolder(it, host_names) for letter, it in real.items()}


def _real(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except (OSError, ValueError):  # the current folder has gone, which using the drive will show
        return path
