"""`pybasic test`."""

import os
import tempfile
from argparse import Namespace
from pathlib import Path

from basic.base.errors import UsageError
from basic.base.paths import describe
from basic.base.reporting import say
from basic.cli.options import Parser, seconds_option
from basic.cli.subcommands.arguments import expanded
from basic.instruments.coverage import report
from basic.launch.outputs import JUNIT, LCOV, MARKS, guard, write_output
from basic.testing import cases, judge, line_ends, matching, ownership, scratch, spreadsheet, suite


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    found, programs = _find(options)
    with tempfile.TemporaryDirectory(prefix="pybasic-") as folder:
        return _test(options, found, _unpacked(programs, Path(folder)))


def _test(options: Namespace, found: list[cases.Case], programs: dict[Path, Path]) -> int:
    if not found:
        say(
            "no cases found: a case is NAME.bas, with NAME.keys if it needs keys; or give --program"
        )
        return 1
    if options.update and len(programs) > 1:
        raise UsageError("--update takes one --program, the one that is right")
    if options.update and programs:
        found, programs = [case._replace(stand_in=min(programs)) for case in found], {}
    rules = judge.Rules(
        options.update,
        options.transcript,
        options.timeout,
        options.force,
        ownership.Claims(found if options.update else []),
        options.sound,
        options.transcript_only,
        options.coverage or bool(options.coverage_lcov),
        scratch.Siblings(),
        options.match,
    )
    if not (found := [case for case in found if cases.is_picked(case, options.k)]):
        say(f"no cases match -k {options.k}")
        return 1
    guard([(options.junit, JUNIT), (options.coverage_lcov, LCOV), (options.csv, MARKS)])
    if programs:
        verdicts = suite.run_programs(programs, found, rules, options.jobs or 1)
    else:
        verdicts = suite.run_cases(found, rules, options.jobs or 1)
    if options.update:
        for trouble in line_ends.protect(case for case in found if not verdicts[case].faults):
            say(trouble)
    _report(options, verdicts)
    return int(any(verdict.faults for verdict in verdicts.values()))


def _parse(arguments: list[str]) -> Namespace:
    parser = Parser("pybasic test", description="Run programs and compare with their golden files.")
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH")
    add("-k", default="", metavar="WORDS", help="only the cases with this in their names")
    add("--program", nargs="+", type=Path, action="append", default=[], metavar="GLOB",
        help="run the cases against each of these programs, or those in a zip")  # fmt: skip
    add("--match", choices=matching.MATCHES, default=matching.EXACT,
        help="loose ignores letter case and spacing; numbers compares only those")  # fmt: skip
    add("--csv", type=Path, metavar="FILE", help="write the results for a spreadsheet")
    add("--update", action="store_true", help="write the golden files")
    add("--transcript", action="store_true", help="with --update: pin a transcript too")
    add("--transcript-only", action="store_true", help="with --update: pin nothing else")
    add("--sound", action="store_true", help="with --update: pin the sound too")
    add("--force", action="store_true", help="with --update: replace any file")
    add("--coverage", action="store_true", help="show which statements and branches ran")
    add("--coverage-lcov", type=Path, metavar="FILE", help="write that for editors and CI")
    add("--junit", type=Path, metavar="FILE", help="write the results for CI")
    add("--timeout", type=seconds_option, default=judge.TIMEOUT, metavar="SECONDS")
    add("--jobs", "-j", type=int, default=os.cpu_count(), help="cases at a time")
    options = parser.parse_intermixed_args(arguments)
    for flag in ("force", "sound", "transcript_only"):
        if getattr(options, flag) and not options.update:
            raise UsageError(f"--{flag.replace('_', '-')} goes with --update")
    return options


def _find(options: Namespace) -> tuple[list[cases.Case], list[Path]]:
    """The cases, and the programs to run in place of theirs."""
    # The shell may have expanded the pattern, so the cases after it are known by their kind.
    later = [path for _, *others in options.program for path in others]
    strays = [path for path in later if os.path.isdir(path) or path.suffix in (".keys", ".program")]
    named = [path for given in options.program for path in given if path not in strays]
    programs = expanded([path / "*.bas" if os.path.isdir(path) else path for path in named])
    paths = expanded([*options.paths, *strays] or [Path()])
    try:
        for path in (*paths, *programs):
            path.stat()
        found = cases.find_cases(paths)
        if programs:  # which may lie among the cases, but are none
            heads = {program.resolve() for program in programs}
            found = [
                c for c in found if c.head.resolve() not in heads or c.has(".keys", *cases.GOLDENS)
            ]
            found += cases.headless_cases(paths)
    except FileNotFoundError as error:
        raise UsageError(f"{error.filename}: no such file or folder") from None
    except OSError as error:
        raise UsageError(describe(error)) from None
    return found, list(dict.fromkeys(programs))


def _unpacked(programs: list[Path], folder: Path) -> dict[Path, Path]:
    """Each program's file, and its name in a report."""
    names: dict[Path, Path] = {}
    for number, path in enumerate(programs):
        if path.suffix.lower() == ".zip":
            from basic.testing import answers

            names |= answers.unpack(path, folder / str(number))
        else:
            names[path] = path
    return names


def _report(options: Namespace, verdicts: suite.Verdicts) -> None:
    total = suite.show_coverage(verdicts)
    if options.coverage_lcov:
        write_output(options.coverage_lcov, LCOV, report.lcov(total))
    if options.csv:
        write_output(options.csv, MARKS, spreadsheet.marks(verdicts))
    if options.junit:
        write_output(options.junit, JUNIT, suite.junit_xml(verdicts))
