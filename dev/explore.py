"""Writes key scripts that raise vintage programs' coverage, as cases for the recorder.

    python -m dev.explore OUT PROGRAM...

A script grows an answer at a time. Each time, some of the numbers and short strings in the program
are tried, and the one that reaches the most statements is kept.
"""

import random
import re
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from multiprocessing import Pool
from pathlib import Path
from statistics import median
from typing import NamedTuple

from basic.base.codepages import CP437
from basic.base.errors import Exit, LoadError
from basic.hosts.headless import HeadlessHost, unheard
from basic.instruments.coverage.probe import Probe
from basic.interpreter.runtime.settings import Settings
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from basic.language.syntax.scanner import scan
from basic.launch import builder
from basic.pc.machines import named
from basic.testing.outcome import CLOCK

SECONDS, TIMEOUT, MOST_ANSWERS, TRIES = 8, 1, 40, 6
_USUAL = ["1", "2", "3", "5", "10", "100", "Y", "N", "y", "n", "2,3", " "]


class Trial(NamedTuple):
    share: float  # of the program's own statements
    is_waiting: bool
    keys: str
    wants_line: bool


class Explorer:
    def __init__(self, path: Path, drive: Path) -> None:
        self._path, self._drive = path, drive
        loader = Loader(Reading(CP437), str(path))
        self._program, self._profile = loader.from_file(path), named(loader.reading.machine)
        words = [word for tokens in self._program.lines.values() for word in scan(tokens)]
        texts = {it.value for it in words if it.kind == "STRING"}
        self._answers = sorted(it.decode() for it in texts if re.fullmatch(rb"\w{1,5}", it))
        self._random = random.Random(path.name)

    def best(self) -> Trial | None:
        deadline, trial = time.process_time() + SECONDS, self._try("")
        best = trial
        for _ in range(MOST_ANSWERS):
            if not (trial and trial.is_waiting) or time.process_time() > deadline:
                break
            own = self._random.sample(self._answers, min(len(self._answers), TRIES // 2))
            answers = [*own, *self._random.sample(_USUAL, TRIES - len(own))]
            typed = [f"{it}\n" if trial.wants_line else it[0] for it in answers]
            typed += [] if trial.wants_line else ["\n"]
            trials = list(filter(None, (self._try(trial.keys + keys) for keys in typed)))
            best = max([*filter(None, [best]), *trials], key=lambda it: it.share)
            trial = max(trials, key=lambda it: (it.is_waiting, it.share), default=None)
        return best

    def _try(self, keys: str) -> Trial | None:
        host = HeadlessHost(keys, start=CLOCK, timeout=TIMEOUT, notes=unheard)
        interpreter = builder.switch_on(host, Settings({"C": self._drive}, profile=self._profile))
        probe = Probe(interpreter.machine, self._path, {})
        reason = interpreter.run(self._program, stay=False)
        (counts,) = probe.tally.values()
        if reason is Exit.TIMEOUT or host.typist or not counts:
            return None
        share = sum(bool(it["runs"]) for it in counts.values()) / len(counts)
        return Trial(share, reason is Exit.WANTED_KEY, keys, host.screen.cursor.editing)


def explore(out: Path, path: Path) -> float | None:
    """The coverage reached, if the program takes any keys."""
    with tempfile.TemporaryDirectory() as scratch, suppress(LoadError):
        drive = shutil.copytree(path.parent, Path(scratch, "C"))
        best = Explorer(path, drive).best()
        if best and best.keys:
            case = out / re.sub(r"\W", "_", f"{path.parent.name}_{path.stem}")
            shutil.copyfile(path, case.with_suffix(".bas"))
            case.with_suffix(".keys").write_text(best.keys)
            case.with_suffix(".files").symlink_to(path.parent.resolve())
            print(f"{best.share:4.0%} {case.name}", flush=True)
            return best.share
    return None


if __name__ == "__main__":
    folder, *programs = map(Path, sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    with Pool() as pool:
        found = pool.starmap(explore, [(folder, program) for program in programs], chunksize=1)
    shares = [share for share in found if share is not None]
    print(f"{len(shares)} scripts, with a median coverage of {median(shares or [0]):.0%}")
