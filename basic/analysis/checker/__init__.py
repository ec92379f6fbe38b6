"""Finds a program's faults without running it: `errors` are sure to stop it, `warnings` may not."""

import re
from pathlib import Path
from typing import NamedTuple

from basic.analysis.checker.callers import Callers
from basic.analysis.checker.errors import find_errors
from basic.analysis.checker.finding import Finding
from basic.analysis.checker.trial import try_statements
from basic.analysis.checker.warnings import find_warnings
from basic.analysis.whole import Analysis
from basic.base.codepages import CP437
from basic.base.errors import BasicError
from basic.language.listings.decoding import Row
from basic.language.listings.loading import Loader, Notify
from basic.language.listings.reading import Reading
from basic.language.program.store import Program
from basic.language.syntax.cruncher import crunch
from basic.language.syntax.lister import list_line
from basic.launch.target import Target
from basic.pc.machines import PC, Profile, named


class Report(NamedTuple):
    row: int
    column: int
    is_warning: bool
    text: str  # as the command shows it
    message: str = ""


def examine(target: Target, reading: Reading, notify: Notify) -> list[Report]:
    """In the order of the file. Raises LoadError."""

    def unless_reported(note: str) -> None:
        if not any(doubt in note for _, doubt in loader.doubts):
            notify(note)

    loader: Loader = Loader(reading, str(target.path), unless_reported)
    program, codepage = loader.from_bytes(target.read()), reading.codepage
    findings = find_faults(program, named(loader.reading.machine), Callers(target, codepage))
    reports = []
    for number, offset, message, is_warning in findings:
        tokens = program.lines[number]
        # A tokenised file has no rows, so its BASIC line number stands in.
        row = loader.sources.get(number) or Row(number, codepage.decode(list_line(number, tokens)))
        column = _column(row.text, tokens, offset, loader)
        reports.append(_report(target.path, row, column, message, is_warning))
    for lost, row in loader.repeats:
        message = f"this line number is repeated, so the line on row {lost.number} is lost"
        reports.append(_report(target.path, row, 0, message, True))
    for row, doubt in loader.doubts:
        if not any(it.row == row.number and doubt in it.text for it in reports):
            reports.append(_report(target.path, row, 0, doubt, True))
    return sorted(reports)


def find_faults(
    program: Program, profile: Profile = PC, callers: Callers | None = None
) -> list[Finding]:
    analysis, callers = Analysis(program), callers or Callers(None, CP437)
    tried = list(try_statements(analysis, profile))
    if any(finding.is_warning for finding in tried) and callers.merge_it:  # it has their DEFSTR
        tried = [finding for finding in tried if not finding.is_warning]
    findings = {*find_errors(analysis, profile), *tried, *find_warnings(analysis, callers)}
    findings.update(callers.broken_links(analysis.listing))
    return sorted(findings - {it.as_warning() for it in findings if not it.is_warning})


def _report(path: Path, row: Row, column: int, message: str, is_warning: bool) -> Report:
    shown, kind = re.sub(r"[\0-\x1f\x7f]", " ", row.text), "warning: " * is_warning
    text = f"{path}:{row.number}:{column + 1}: {kind}{message}\n  {shown}\n  {' ' * column}^"
    return Report(row.number, column, is_warning, text, message)


def _column(text: str, tokens: bytes, offset: int, loader: Loader) -> int:
    """Where in a line's text the token at `offset` begins: the longest start that stops short."""
    reserved = named(loader.reading.machine).keywords

    def crunched(length: int) -> bytes:
        try:
            return crunch(loader.mender.encoded(text[:length]), reserved=reserved)[1]
        except BasicError:
            return tokens

    wanted = tokens[:offset]
    guess = min(len(list_line(0, wanted)), len(text))
    for length in sorted(range(len(text) + 1), key=lambda length: abs(length - guess)):
        if crunched(length) == wanted:
            while length < len(text) and crunched(length + 1) == wanted:
                length += 1
            return length
    return guess
