"""Forks vintage programs at random points, and holds both copies against a run with no fork.

python -m dev.forks FOLDER [COUNT]
"""

import random
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from statistics import median

from basic import BasicError, Exit, LoadError, Session

_ANSWERS = ["1\n", "2\n", "Y\n", "3\n", " ", "N\n", "5\n", "\n"]
_CLOCK = datetime(1987, 6, 15, 12, 0, 7)


class _TooSlow(Exception):
    """Where a run is cut off by the time is not repeatable."""


def _turn(session: Session, number: int) -> None:
    with suppress(BasicError):
        if (session.type(_ANSWERS[number - 1]) if number else session.run()) is Exit.TIMEOUT:
            raise _TooSlow


def _ending(session: Session, first: int) -> object:
    for number in range(first, len(_ANSWERS) + 1):
        _turn(session, number)
    return session.picture, session.output, session.printer, dict(session.variables)


def _opened(program: Path, drive: Path) -> Session:
    drive.mkdir()
    for path in program.parent.iterdir():
        if path == program or (path.is_file() and path.suffix.lower() not in (".bas", ".asc")):
            shutil.copy(path, drive) if path.stat().st_size < 100_000 else None
    session = Session(drive=drive, clock=_CLOCK, timeout=0.5)
    session.load_file(drive / program.name)
    return session


def _agree(program: Path, folder: Path, chance: random.Random, times: list[float]) -> bool:
    with _opened(program, folder / "plain") as plain, _opened(program, folder / "forked") as parent:
        expected, turns = _ending(plain, 0), chance.randint(1, 4)
        for number in range(turns):
            _turn(parent, number)
        began = time.process_time()
        fork = parent.fork()
        times.append(time.process_time() - began)
        return _ending(parent, turns) == _ending(fork, turns) == expected


def main(folder: str, count: str = "300") -> None:
    chance, times = random.Random(1), list[float]()
    programs = sorted(it for it in Path(folder).rglob("*") if it.suffix.lower() == ".bas")
    verdicts: list[bool] = []
    for program in chance.sample(programs, len(programs)):
        with tempfile.TemporaryDirectory() as scratch, suppress(LoadError, _TooSlow, OSError):
            verdicts.append(_agree(program, Path(scratch), chance, times))
            if not verdicts[-1]:
                print(f"differs: {program}")
        if len(verdicts) == int(count):
            break
    print(f"{sum(verdicts)} of {len(verdicts)} agree")
    print(f"a fork takes {median(times) * 1000:.1f} ms, and {max(times) * 1000:.1f} ms at most")


if __name__ == "__main__":
    main(*sys.argv[1:])
