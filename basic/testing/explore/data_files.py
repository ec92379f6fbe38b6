"""Finds which of the files beside a program it asks for, so that its cases can have them too."""

import shutil
from contextlib import suppress
from pathlib import Path

from basic.dos.host_names import from_host
from basic.testing import contents
from basic.testing.cases import Case, entries_below
from basic.testing.scratch import Scratch, Siblings, name_key


class DataFiles:
    """`needed` has those that a case would not find by itself, relative to the program's folder."""

    def __init__(self, case: Case, scratch: Scratch) -> None:
        self.needed: set[Path] = set()
        self._case, self._scratch, self._siblings = case, scratch, Siblings()
        self._home = case.program.parent
        self._unasked = {name_key(from_host(it.name)): it for it in sorted(self._home.iterdir())}
        self._room = contents.MEGABYTES_KEPT * 1_000_000

    def supply(self, name: str | None) -> bool:
        """Puts on the drive what `name` may stand for. Whether anything came."""
        has_siblings = self._case.program != self._case.head
        programs = self._siblings.called(name, self._home) if has_siblings else []
        has_come = bool(self._scratch.bring(programs))
        found = self._unasked.pop(name_key(name), None) if name else None
        if not found or found in programs or (self._scratch.drives["C"] / found.name).exists():
            return has_come
        with suppress(OSError):
            for path in filter(Path.is_file, [found, *entries_below(found)]):
                self._room -= max(path.stat().st_size, 4096)
                if self._room < 0:
                    break
                copy_below(self._home, path.relative_to(self._home), self._scratch.drives["C"])
                self.needed.add(path.relative_to(self._home))
        return True


def copy_below(source: Path, name: Path, target: Path) -> None:
    (target / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source / name, target / name)
