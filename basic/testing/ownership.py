"""Which files an update may replace: those that the case's summary lists, and never an input."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from basic.testing.cases import Case, entries_below, with_neighbours
from basic.testing.contents import read_text
from basic.testing.summary import read_summary
from basic.testing.switches import read_switches


class Claims:
    """What these cases, and the others in their folders, read and are called.

    It is gathered once for a run: asking each case about each other would take too long.
    """

    def __init__(self, cases: Iterable[Case]) -> None:
        self._inputs: set[Path] = set()  # with links followed, and the folders that they are in
        self._heads: dict[Path, set[Path]] = defaultdict(set)  # by the name of a case
        for case in with_neighbours(cases):
            self._heads[case.part("")].add(case.head)
            for path in _inputs_of(case):
                real = Path(os.path.realpath(path))
                self._inputs.update([real, *real.parents])

    def objections(self, case: Case, suffixes: Iterable[str], force: bool) -> Iterator[str]:
        """Why these parts of a case may not be written or deleted."""
        namesakes = self._heads[case.part("")] - {case.head}
        for suffix in suffixes:
            path = case.part(suffix)
            place = Path(os.path.realpath(path.parent), path.name)
            if place in self._inputs or _is_program(path, case):
                yield f"{path} is an input of a case; rename it, or this case"
            elif force:
                continue
            elif namesakes:
                yield f"{path} is a golden file of {min(namesakes)}; rename one of the cases"
            elif path.is_symlink():
                yield f"{path} is a symbolic link; move it, or let --force replace the link"
            elif is_foreign(case, suffix):
                yield (
                    f"{path} is not listed in {case.part('.summary').name}; "
                    "move it if it is your own, or give it up with --force"
                )


def is_foreign(case: Case, suffix: str) -> bool:
    """Whether something is there that the summary does not vouch for."""
    path, summary = case.part(suffix), read_summary(case)
    if not path.exists():
        return False
    if suffix in (".transcript", ".sound") and is_blank(path):
        return False
    if not summary or not (path.is_dir() if suffix == ".out" else path.is_file()):
        return True
    listed = {".summary", *summary.goldens}
    if suffix != ".out":
        return suffix not in listed
    return not summary.lists(suffix) or any(
        it.is_symlink() or not (it.is_dir() or f".out/{it.relative_to(path).as_posix()}" in listed)
        for it in entries_below(path)
    )


def is_blank(path: Path) -> bool:
    """An empty file is how a transcript or the sound is asked for."""
    with suppress(OSError, ValueError):
        return not read_text(path).strip()
    return False


def _inputs_of(case: Case) -> Iterator[Path]:
    yield from (case.head, case.part(".keys"), case.shared_part(".switches"))
    with suppress(OSError, ValueError):  # such a case fails when its turn comes
        yield from (case.program, case.shared_part(".files"))
        yield from entries_below(case.shared_part(".files"))
        yield from read_switches(case).mounts.values()


def _is_program(path: Path, case: Case) -> bool:
    """Names that differ, in letter case for one, may still be one file."""
    return path.exists() and path.samefile(case.program)
