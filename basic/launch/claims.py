r"""Finds the root of a suite of programs that is spread over several folders.

HamCalc's PROG\INTRO.BAS runs "\hamcalc\menu\hcal", which lies outside its own folder. Anyone can
write such a path, so the claim holds only if the program that it leads to calls the folder above
by the same name. A stray listing cannot arrange that outside its own folder.
"""

import re
from contextlib import suppress
from pathlib import Path

from basic.base.codepages import Codepage
from basic.base.errors import BasicError, LoadError
from basic.dos.drives import Drives
from basic.dos.mounting import mount
from basic.dos.quota import Quota
from basic.dos.volume import DosPath
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from basic.language.program.store import Program

_LEVELS_UP = 2
_ROOTED_PATH = re.compile(rb'"(\\[^"\\]+\\[^"]*)')


def claimed_root(program: Program, home: Path, codepage: Codepage) -> tuple[Path, DosPath] | None:
    """The folder that is to be the drive, and the way from there to `home`."""
    for root in home.parents[:_LEVELS_UP]:
        if not (paths := _paths_under(root, program, codepage)) or _is_personal(root):
            continue
        drives = Drives(mount({"C": root}, codepage), codepage, Quota(0))
        for path in paths:
            with suppress(BasicError, LoadError):
                other = Path(str(drives.existing(path, b"BAS"))).resolve()
                if other.suffix.upper() != ".BAS" or other.is_relative_to(home):
                    continue
                witness = Loader(Reading(codepage)).from_file(other)
                if _paths_under(root, witness, codepage):
                    way = codepage.encode("\\".join(home.relative_to(root).parts) + "\\")
                    return root, drives.split(way)[0].path
    return None


def _paths_under(root: Path, program: Program, codepage: Codepage) -> list[bytes]:
    start = codepage.encode(f"\\{root.name}\\").upper()
    paths = (path for tokens in program.lines.values() for path in _ROOTED_PATH.findall(tokens))
    return list(dict.fromkeys(path for path in paths if path.upper().startswith(start)))


def _is_personal(folder: Path) -> bool:
    with suppress(RuntimeError):
        return Path.home().resolve().is_relative_to(folder)
    return False
