"""`pybasic explore`."""

import os
from argparse import Namespace
from pathlib import Path

from basic.base.errors import Exit, UsageError
from basic.base.paths import as_text
from basic.base.reporting import say, show
from basic.cli.options import Parser, seconds_option
from basic.cli.signals import StopSignals
from basic.testing import line_ends
from basic.testing.cases import Case
from basic.testing.explore.expedition import Progress, explore
from basic.testing.explore.folder import CaseFolder
from basic.testing.judge import Verdict
from basic.testing.suite import show_coverage
from basic.testing.summary import read_summary
from basic.testing.workers import worker_count

_ERROR = "ended: error "


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    folder, jobs = CaseFolder(options.program, options.folder), options.jobs
    old = folder.check_old(jobs)
    passing = [case for case, verdict in old.items() if not verdict.faults]
    with StopSignals() as signals:
        try:
            found = explore(
                folder.model, passing, options.seconds, jobs, _Teller(), lambda: signals.came
            )
        except ValueError as error:
            raise UsageError(str(error)) from None
        new = folder.add(found.scripts, found.data_files, jobs)
    for case, verdict in (old | new).items():
        if verdict.faults:
            fate = "fails, and is left as it is" if case in old else "is left out"
            say(f"{case.name} {fate}: {verdict.faults[0].splitlines()[0]}")
    new = {case: verdict for case, verdict in new.items() if not verdict.faults}
    for trouble in line_ends.protect(new):
        say(trouble)
    if not (old or new or signals.came):
        say(f"no case was written: {options.program} neither ends nor asks for a key in time")
        return 1
    show(f"{len(new)} new and {len(old)} old cases in {as_text(str(options.folder))}")
    _report(old | new)
    return Exit.INTERRUPTED.value if signals.came else 0


def _parse(arguments: list[str]) -> Namespace:
    parser = Parser(
        "pybasic explore",
        description="Search for the keys that reach a program's statements and branches, and"
        " write them as golden cases. Ctrl+C keeps what was found.",
    )
    add = parser.add_argument
    add("program", type=Path, metavar="PROGRAM")
    add("folder", type=Path, metavar="FOLDER", help="for the cases; those in it are built on")
    add("--seconds", type=seconds_option, default=20, metavar="N", help="how long to search (20)")
    add("--jobs", "-j", type=int, default=os.cpu_count(), metavar="N", help="cores to use (all)")
    options = parser.parse_args(arguments)
    if not options.program.is_file():
        raise UsageError(f"{options.program}: no such file")
    nearest = next(it for it in (options.folder, *options.folder.parents) if os.path.lexists(it))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise UsageError(f"{nearest} is not a folder that can be written to")
    options.jobs = max(1, worker_count(options.jobs or 1, options.jobs or 1))
    return options


class _Teller:
    """A line when there is news, and every five seconds in any case."""

    def __init__(self) -> None:
        self._last = Progress(-5, 0, 0, 0)

    def __call__(self, now: Progress) -> None:
        is_news = (now.statements, now.errors) != (self._last.statements, self._last.errors)
        if now.seconds - self._last.seconds >= (1 if is_news else 5):
            self._last = now
            found = f"statements {now.statements}%, errors {now.errors}"
            show(f"{now.seconds:.0f} s, plays {now.plays}: {found}")


def _report(verdicts: dict[Case, Verdict]) -> None:
    show_coverage(verdicts)
    errors: dict[str, Case] = {}
    for case, verdict in verdicts.items():
        summary = None if verdict.faults else read_summary(case)
        for fact in summary.facts if summary else ():
            if fact.startswith(_ERROR):
                errors.setdefault(fact.partition(", ")[2], case)
    for error, case in errors.items():
        show(f"{error}: {as_text(case.name)}")
