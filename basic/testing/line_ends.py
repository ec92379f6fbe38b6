"""Keeps git from changing the line ends of the files that cases need byte for byte."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from basic.testing.cases import Case, entries_below, with_neighbours
from basic.testing.switches import read_switches

_HEADING = b"# pybasic test needs these byte for byte."
_PATTERNS = ["*.[Bb][Aa][Ss]", "*.png", "*.printer", "**/*.files/**", "**/*.out/**"]


def protect(cases: Iterable[Case]) -> Iterator[str]:
    """Adds to .gitattributes what it lacks, and yields what could not be done."""
    patterns, files = defaultdict[Path, list[str]](list), defaultdict[Path, set[Path]](set)
    for case in with_neighbours(case._replace(stand_in=None) for case in cases):
        folder = case.head.parent.resolve()
        patterns[folder] += _PATTERNS
        files[folder] |= {case.head, case.shared_part(".files")}
        files[folder] |= {case.part(".out"), case.part(".printer")}
        for home, path in _kept_elsewhere(case, folder):
            name = _pattern_for(path.relative_to(home))
            patterns[home].append(f"{name}/**" if path.is_dir() else name)
            files[home].add(path)
    for folder, wanted in patterns.items():
        attributes = folder / ".gitattributes"
        try:
            if _add(attributes, wanted):
                _have_git_look_again(files[folder])
        except OSError as error:
            yield f"{attributes}: {error.strerror or error}; git may change the cases' line ends"


def _kept_elsewhere(case: Case, folder: Path) -> Iterator[tuple[Path, Path]]:
    """Each such input, after the nearest folder that has it and the case, in one repository."""
    with suppress(OSError, ValueError):
        paths = list(read_switches(case).mounts.values())
        for path in map(Path.resolve, paths + [case.program] * (case.program != case.head)):
            home = Path(os.path.commonpath([folder, path]))
            if home == folder or any((it / ".git").exists() for it in (home, *home.parents)):
                yield home, path


def _pattern_for(path: Path) -> str:
    """A wildcard stands for each byte that means something to git."""
    return "".join("/" + re.sub(r'[\0- "*\[\\]', "?", part) for part in path.parts)


def _add(attributes: Path, patterns: list[str]) -> bool:
    """It is only ever appended to, since the user may have lines there. Whether it was."""
    if attributes.is_symlink() or (attributes.exists() and not attributes.is_file()):
        raise OSError("it is not a plain file")
    old = attributes.read_bytes() if attributes.exists() else b""
    if b"\0" in old:
        raise OSError("it is not UTF-8 text")
    present = set(old.splitlines())
    lines = [os.fsencode(f"{pattern} -text") for pattern in dict.fromkeys(patterns)]
    if not (lines := [line for line in lines if line not in present]):
        return False
    end = b"\r\n" if b"\r\n" in old else b"\n"
    with attributes.open("ab") as file:
        file.write(end * bool(old) + end.join([_HEADING, *lines, b""]))
    return True


def _have_git_look_again(paths: Iterable[Path]) -> None:
    """It may hold a file with its line ends changed, and reads it again only if its time moves."""
    for path in {entry for top in paths for entry in (top, *entries_below(top))}:
        with suppress(OSError):
            status = path.stat()
            os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns + 1000))
