"""`pybasic check`."""

import os
from collections.abc import Iterator
from pathlib import Path

from basic.analysis.reports import Report, examine
from basic.base.codepages import Codepage
from basic.base.errors import LoadError
from basic.base.paths import expand
from basic.base.reporting import say, show
from basic.cli.subcommands.arguments import expanded, file_parser
from basic.dos.mounting import is_drive
from basic.launch.choices import reading_of
from basic.launch.finding import find, find_all
from basic.launch.target import Target


def main(arguments: list[str]) -> int:
    parser = file_parser("check", "Report a program's faults without running it.")
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="PATH", help="or a folder, zip or image"
    )
    parser.add_argument("--strict", action="store_true", help="fail on warnings too")
    options = parser.parse_intermixed_args(arguments)
    failed, reading = False, reading_of(options)
    for target in _targets(options.files, options.codepage):
        try:
            if isinstance(target, LoadError):
                raise target
            reports = examine(target, reading, say)
        except LoadError as error:
            reports = [Report(0, 0, False, str(error))]
        for report in reports:
            failed |= options.strict or not report.is_warning
            show(report.text)
    return int(failed)


def _targets(paths: list[Path], codepage: Codepage) -> Iterator[Target | LoadError]:
    if len(paths) == 2 and is_drive(paths[0]) and not any(map(os.path.lexists, expand(paths[1]))):
        yield find(paths[0], str(paths[1]), codepage)
        return
    for path in expanded(paths):
        try:
            yield from find_all(path, codepage)
        except LoadError as error:
            yield error
