"""A file's findings, as `pybasic check` shows them."""

import re
from pathlib import Path
from typing import NamedTuple

from basic.analysis.checker import find_faults
from basic.analysis.checker.callers import Callers
from basic.analysis.document import Document
from basic.language.listings import decoding
from basic.language.listings.loading import Loader, Notify, is_saved_form
from basic.language.listings.reading import Reading
from basic.language.syntax.lister import list_line
from basic.launch.target import Target
from basic.pc.machines import named


class Report(NamedTuple):
    row: int
    column: int
    is_warning: bool
    text: str  # as the command shows it


def examine(target: Target, reading: Reading, notify: Notify) -> list[Report]:
    """In the order of the file. Raises LoadError if that is no GW-BASIC program at all."""
    data, loader = target.read(), Loader(reading, str(target.path), notify)
    if is_saved_form(data):
        return _of_tokens(target, loader, data)
    loader.refuse_other_files(data)
    notes: list[str] = []
    text, is_modern = decoding.listing_text(data, loader.codepage)
    document = Document(text, reading, target, is_modern, notes.append)
    causes = [cause for _, cause in document.loader.spoilt.values()]
    if causes and (document.loader.is_foreign or any("cannot run" in it for it in causes)):
        loader.from_bytes(data)  # which says once whose it is
    for note in notes:
        if not any(doubt in note for _, doubt in document.loader.doubts):
            notify(note)
    return [
        _report(target.path, row + 1, document.rows[row], start, code, severity == "warning", text)
        for row, start, _, code, severity, text, _ in document.findings
    ]


def _of_tokens(target: Target, loader: Loader, data: bytes) -> list[Report]:
    """A tokenised file has no rows, so BASIC's line numbers stand in."""
    program, reports = loader.from_bytes(data), []
    callers = Callers(target, loader.codepage)
    for it in find_faults(program, named(loader.reading.machine), callers):
        tokens = program.lines[it.line]
        text = list_line(it.line, tokens)
        above = tokens[: it.offset]
        if tokens.startswith((b"\xa1", b"\x8f\xd9"), it.offset):  # LIST hides their colon
            above = above.removesuffix(b":")
        rest = text[len(list_line(it.line, above)) :]
        column, shown = len(text) - len(rest.lstrip(b" ")), loader.codepage.decode(text)
        reports.append(
            _report(target.path, it.line, shown, column, it.code, it.is_warning, it.message)
        )
    return reports


def _report(
    path: Path, row: int, source: str, column: int, code: str, is_warning: bool, message: str
) -> Report:
    shown, kind = re.sub(r"[\0-\x1f\x7f-\x9f]", " ", source[:500]), "warning: " * is_warning
    text = f"{path}:{row}:{column + 1}: {kind}{message} [{code}]\n  {shown}\n  {' ' * column}^"
    return Report(row, column, is_warning, text)
