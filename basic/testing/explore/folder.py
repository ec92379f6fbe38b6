"""The folder of cases: those that a program has there already, and those that are added."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from basic.testing.cases import GOLDENS, Case, Finder, entries_below
from basic.testing.explore.data_files import copy_below
from basic.testing.judge import Rules, Verdict
from basic.testing.ownership import Claims
from basic.testing.scratch import Siblings
from basic.testing.workers import judge_all

_TIMEOUT = 10.0  # well within that of `pybasic test`, so that a slower computer passes too


class CaseFolder:
    """`old` are the program's cases. `model` is set up as the new ones will be."""

    def __init__(self, program: Path, folder: Path) -> None:
        self._program, self._folder = program, folder
        found = Finder().cases_in(folder) if folder.exists() else []
        own = [case for case in found if _is_same(case, program)]
        self.old = [case for case in own if case.has(*GOLDENS)]
        heads = [case.head for case in own]
        self._head = max(heads, key=lambda it: (len(it.stem), it), default=self._free_head())
        self.model = Case(self._head, stand_in=None if heads else program)

    def add(self, scripts: list[str], data_files: set[Path], jobs: int) -> dict[Case, Verdict]:
        """Makes a case of each script that the real runner can finish."""
        if not scripts:
            return {}
        self._folder.mkdir(parents=True, exist_ok=True)
        self._set_up(data_files)
        cases = []
        for script, case in zip(scripts, self._free_cases(), strict=False):
            case.part(".keys").write_bytes(script.encode())
            cases.append(case)
        rules = Rules(
            update=True,
            transcript=True,
            timeout=_TIMEOUT,
            claims=Claims(cases),
            coverage=True,
            siblings=Siblings(),
        )
        verdicts: dict[Case, Verdict] = {}
        try:
            verdicts |= _judged(cases, rules, jobs)
        finally:
            for case in cases:
                if not case.has(".summary"):
                    case.part(".keys").unlink()
        return verdicts

    def check_old(self, jobs: int) -> dict[Case, Verdict]:
        return _judged(self.old, Rules(coverage=True, siblings=Siblings()), jobs)

    def _set_up(self, data_files: set[Path]) -> None:
        """More files on the drive could change the old cases, so the new ones stand apart."""
        if data_files and self.old:
            files, switches = self.model.part(".files"), self.model.part(".switches")
            self._head = self._free_head()
            for path in filter(Path.is_file, entries_below(files)):
                copy_below(files, path.relative_to(files), self._head.with_suffix(".files"))
            if switches.exists():
                self._head.with_suffix(".switches").write_bytes(switches.read_bytes())
        for name in data_files:
            copy_below(self._program.parent, name, self._head.with_suffix(".files"))
        if not self._head.exists():
            path = self._program.parent.resolve() / self._program.name
            with suppress(ValueError):  # on Windows, it may be on another drive
                path = Path(os.path.relpath(path, self._folder.resolve()))
            self._head.write_bytes(os.fsencode(path.as_posix()) + b"\n")

    def _free_head(self) -> Path:
        stem = re.sub(r"[^\w-]+", "-", self._program.stem)
        stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return self._folder / f"{next(filter(self._is_free, stems))}.program"

    def _free_cases(self) -> Iterator[Case]:
        cases = (Case(self._head, f"{number:02}") for number in count(1))
        return (case for case in cases if self._is_free(case.part("").name))

    def _is_free(self, stem: str) -> bool:
        names = os.listdir(self._folder) if self._folder.exists() else []
        return not any(name.lower().startswith(f"{stem.lower()}.") for name in names)


def _is_same(case: Case, program: Path) -> bool:
    with suppress(OSError, ValueError):
        return case.program.samefile(program)
    return False


def _judged(cases: list[Case], rules: Rules, jobs: int) -> dict[Case, Verdict]:
    with closing(judge_all(cases, rules, jobs)) as verdicts:
        return dict(zip(cases, verdicts, strict=True))
