"""From a path to a program. A plain file needs nothing more imported."""

import os
from pathlib import Path

from basic.base.codepages import Codepage
from basic.base.errors import LoadError
from basic.dos.mounting import is_archive, is_drive
from basic.launch.target import Target


def find(path: Path, name: str | None, codepage: Codepage) -> Target:
    """Raises LoadError, or Undecided. `name` is a program on the drive that `path` stands for."""
    if os.path.exists(path) and not is_drive(path) and path.suffix.lower() != ".bat":
        if name is not None:
            raise LoadError(f"{path} is no folder, zip or image, so {name} cannot be in it")
        return Target(path)
    from basic.launch.shelf import Shelf

    if is_drive(path):
        shelf = Shelf(path, codepage)
        return shelf.obvious() if name is None else shelf.named(name)
    if archive := next(filter(is_archive, path.parents), None):
        return Shelf(archive, codepage).named(str(path.relative_to(archive) / (name or "")))
    if name is not None or not os.path.isdir(path.parent):
        return Target(path)  # loading it will say what is wrong
    return Shelf(path.parent, codepage).loosely_named(path)


def find_all(path: Path, codepage: Codepage) -> list[Target]:
    """Every program on a drive, or else the one that `path` names."""
    if not is_drive(path):
        return [find(path, None, codepage)]
    from basic.launch.shelf import Shelf

    return Shelf(path, codepage).everything()
