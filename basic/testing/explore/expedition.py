"""One whole exploration: from the cases that there are, to the scripts that are worth adding."""

import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from basic.testing.cases import Case
from basic.testing.contents import read_text
from basic.testing.explore.crew import hire
from basic.testing.explore.player import Answers, Play, Player
from basic.testing.explore.shrinking import fewest
from basic.testing.explore.trace import Goal, goals_in, statement_of

_SEARCHING = 0.83  # of the time; the rest is for shrinking
_ENOUGH_PLAYS = 300  # to look for errors in a program that is all covered


class Progress(NamedTuple):
    seconds: float
    plays: int
    statements: int  # per cent, of the first program
    errors: int


class Findings(NamedTuple):
    scripts: list[str]
    data_files: set[Path]


def explore(
    model: Case,
    old: list[Case],
    seconds: float,
    jobs: int,
    tell: Callable[[Progress], None],
    is_stopped: Callable[[], bool],
) -> Findings:
    began, count, is_done = time.monotonic(), 0, False

    def time_left(share: float) -> float:
        return 0 if is_stopped() else began + seconds * share - time.monotonic()

    with tempfile.TemporaryDirectory(prefix="pybasic-", ignore_cleanup_errors=True) as scratch:
        player = Player(model, Path(scratch).resolve())
        plays = [player.play(_answers_in(read_text(case.part(".keys")))) for case in old]
        data_files = set(player.data_files.needed)
        # With a file that they lack, the old cases went further here than they really do.
        covered = set[Goal]().union(*(play.reached for play in plays if not data_files))
        wanted, reached = set(goals_in(player.program)), set(covered)
        statements = set(map(statement_of, wanted))

        def time_to_search() -> float:
            return 0 if is_done else max(time_left(_SEARCHING), 0 if count or is_stopped() else 0.1)

        patience, hired = min(max(1, seconds / 10), 5), time.monotonic()
        with hire(model, jobs, scratch, patience, seed=len(old) * 1000) as crew:
            began += time.monotonic() - hired  # on Windows, starting can take all the time allowed
            for shift in crew.search(plays, time_to_search):
                count += shift.plays
                data_files |= shift.data_files
                reached.update(*(play.reached for play in shift.found))
                errors = sum(goal < 0 for goal in reached)
                is_all = wanted <= reached and len(reached) == len(wanted) + errors
                is_done |= not shift.has_questions or (is_all and count >= _ENOUGH_PLAYS)
                share = 100 * len(statements & reached) // max(1, len(statements))
                tell(Progress(time.monotonic() - began, count, share, errors))
            chosen = fewest(plays, covered)
            shorter = crew.shrink(chosen, lambda: time_left(1))
    final = _with_shorter([play for play, _ in chosen], shorter, covered)
    return Findings(sorted(("".join(it.answers) for it in final), key=len), data_files)


def _with_shorter(plays: list[Play], shorter: list[Play], covered: set[Goal]) -> list[Play]:
    """A goal that two plays shared may have gone from both, and then a long one stays."""
    kept = set[Goal]().union(*(it.reached for it in shorter), covered)
    rest = [play for play, _ in fewest(plays, kept)]
    return [play for play, _ in fewest(shorter + rest, covered)]


def _answers_in(script: str) -> Answers:
    """One with timings or readings cannot be taken apart."""
    if re.search(r"\{(?!wait |key )[^{}]* ", script, re.IGNORECASE):
        return (script,)
    return tuple(re.findall(r"[^\n]*\n|[^\n]+", script))
