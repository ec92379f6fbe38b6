"""What to tell the user when a program cannot find the path that it named last."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from basic.base.errors import BasicError, Error, LoadError
from basic.dos.drives import Drives
from basic.dos.mounting import is_drive, mount
from basic.dos.quota import Quota

_LEVELS_UP, _MOST_PLACES = 3, 300


def cure(drives: Drives) -> str:
    letter, text = drives.last_named
    if mending := _mount_that_finds_it(drives):
        return mending
    if letter not in drives.volumes:
        example = _quoted(f"{letter}={_home(drives)}")
        return f"--mount {letter}=DIR makes a folder that drive, as in --mount {example}"
    cures = [f"did you mean {name}?" for name in _nearest(drives, letter, text)]
    return cures[0] if cures else f"--mount {letter}=DIR makes another folder drive {letter}:"


def hint_if_trapped(drives: Drives, error: BasicError, keyword: str) -> str | None:
    """Once a run. Programs also trap errors to ask whether a file is there, which needs no hint."""
    letter, text = drives.last_named
    if not (drives.searches_left and error.hint and _names_a_place(drives)):
        return None
    drives.searches_left -= 1
    is_fixed = text.startswith("\\") and letter in drives.volumes
    is_lost = error.code == Error.PATH_NOT_FOUND and is_fixed and not keyword.endswith("DIR")
    if not (advice := cure(drives) if is_lost else _mount_that_finds_it(drives)):
        return None
    drives.searches_left = 0
    return f"{error}, which the program traps: {error.hint}; {advice}"


def _names_a_place(drives: Drives) -> bool:
    letter, text = drives.last_named
    return letter not in drives.volumes or "\\" in text.lstrip("\\")


def _home(drives: Drives) -> Path:
    return Path(drives.volumes[drives.current].describe(())) if drives.volumes else Path()


def _mount_that_finds_it(drives: Drives) -> str | None:
    letter, text = drives.last_named
    if _names_a_place(drives):
        for place in islice(_places_near(_home(drives), "\\" in text.lstrip("\\")), _MOST_PLACES):
            if _holds(place, text, drives):
                return f"add --mount {_quoted(f'{letter}={place}')}"
    return None


def _nearest(drives: Drives, letter: str, text: str) -> list[str]:
    with suppress(BasicError):
        folder, name = drives.split(drives.codepage.encode(f"{letter}:{text}"))
        present = list(folder.volume.list(folder.path))
        spellings = {it.partition(".")[0]: it for it in present} | {it: it for it in present}
        return [spellings[it] for it in get_close_matches(name.upper(), spellings, 1, 0.7)]
    return []


def _places_near(home: Path, far: bool) -> Iterator[Path]:
    """A bare name is weak evidence, so it is sought only in `home` and in the likes of DISK2."""
    yield home
    yield from home.parents[:_LEVELS_UP] if far else ()
    yield from filter(os.path.isdir, _inside(home))
    series = re.sub(r"(\d+|[ab])$", "", home.stem.lower())
    for other in filter(is_drive, _inside(home.parent)):
        if (far and other.is_dir()) or re.sub(r"(\d+|[ab])$", "", other.stem.lower()) == series:
            yield other


def _inside(folder: Path) -> list[Path]:
    with suppress(OSError):
        paths = islice(folder.iterdir(), 10 * _MOST_PLACES)
        return sorted(path for path in paths if not path.name.startswith("."))
    return []


def _holds(place: Path, text: str, drives: Drives) -> bool:
    """Whether the path would be found if `place` were its drive."""
    with suppress(BasicError, LoadError):
        trial = Drives(mount({"C": place}, drives.codepage), drives.codepage, Quota(0))
        path = drives.codepage.encode(text)
        return any(trial.locate(path, extension).stat() for extension in (b"", b"BAS"))
    return False


def _quoted(word: str) -> str:
    """For the user's shell."""
    if re.fullmatch(r"[\w=/.:+@-]+", word.replace(os.sep, "/")):
        return word
    return f'"{word}"' if os.name == "nt" else "'" + word.replace("'", "'\\''") + "'"
