"""`pybasic convert`."""

import os
import re
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

from basic.analysis.converter import FORMS, convert_file
from basic.analysis.renumbering import Plan
from basic.base.codepages import Codepage
from basic.base.errors import LoadError, UsageError
from basic.base.reporting import say
from basic.cli.subcommands.arguments import expanded, file_parser
from basic.dos.mounting import is_drive
from basic.launch.choices import reading_of
from basic.launch.finding import find_all
from basic.launch.target import Target, Undecided


def main(arguments: list[str]) -> int:
    parser = file_parser("convert", "Write a program in another form.")
    parser.add_argument("source", type=Path, help="a program, or a folder, zip or image")
    parser.add_argument("target", type=Path, nargs="?", help="standard output if left out")
    parser.add_argument("--to", choices=FORMS, help="default: utf-8; with --renumber, as it is")
    parser.add_argument("--renumber", nargs="?", type=_plan, metavar="START,STEP", help="10,10")
    parser.add_argument("--force", action="store_true", help="replace the target if it exists")
    options = parser.parse_intermixed_args(list(_with_default_plan(arguments)))
    options.source, *others = expanded([options.source])
    if others:
        raise UsageError(f"{len(others) + 1} files match; convert takes one at a time, or a folder")
    source, target, reading = options.source, options.target, reading_of(options)

    def convert(program: Path | Target, copy: Path | None) -> None:
        convert_file(program, copy, options.to, options.force, reading, say, options.renumber)

    if target and is_drive(source) and (target.is_dir() or not target.suffix):
        return _convert_all(source, target, options.codepage, convert)
    try:
        convert(source, target)
    except Undecided as undecided:
        raise UsageError(f"{undecided}; or, to convert them all, a folder as the target") from None
    return 0


def _convert_all(
    drive: Path, folder: Path, codepage: Codepage, convert: Callable[[Target, Path], None]
) -> int:
    """Each keeps its name and its place among the folders."""

    def is_among_sources(path: Path) -> bool:
        real = Path(os.path.realpath(path))
        return any(it.exists() and it.samefile(drive) for it in (real, *real.parents))

    if is_among_sources(folder):
        raise UsageError(f"{folder} is in what is being converted; name a folder outside it")
    programs, failures = find_all(drive, codepage), 0
    for program in programs:
        copy = folder / program.path.relative_to(drive)
        try:
            if is_among_sources(copy):
                raise UsageError(f"{copy} is in what is being converted")
            copy.parent.mkdir(parents=True, exist_ok=True)
            convert(program, copy)
        except (LoadError, UsageError, OSError) as error:
            say(f"{copy}: {error.strerror}" if isinstance(error, OSError) else str(error))
            failures += 1
    say(f"converted {len(programs) - failures} of {len(programs)} programs into {folder}")
    return int(failures > 0)


def _with_default_plan(arguments: list[str]) -> Iterator[str]:
    """Or argparse would take the file after --renumber for its numbers."""
    for word, following in pairwise([*arguments, ""]):
        is_bare = word == "--renumber" and not re.fullmatch(r"-?[\d,-]*\d[\d,]*", following)
        yield "--renumber=10,10" if is_bare else word


def _plan(text: str) -> Plan:
    match = re.fullmatch(r"(\d{0,5})(?:,(\d{1,5}))?", text)
    if not match or not int(match[2] or 10):
        raise ArgumentTypeError(f"{text!r} is not a start and a step, as in 100,10")
    return Plan(int(match[1] or 10), int(match[2] or 10))
