"""Where in a user's file the error of a run lies."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from basic.analysis.document import Document
from basic.base.errors import BasicError, LoadError
from basic.instruments.inspection.explaining import explain
from basic.interpreter.runtime.machine import Machine
from basic.language.listings.decoding import listing_text
from basic.language.listings.loading import is_saved_form, read_file
from basic.language.program import formats
from basic.language.syntax.lister import list_line
from basic.launch.reloading import reading_for, shown


class FilePlace(NamedTuple):
    """Both count from 1. A tokenised file has line numbers for rows."""

    path: Path
    row: int
    column: int

    def __str__(self) -> str:
        return f"{shown(self.path)}:{self.row}:{self.column}"


def explain_with_place(machine: Machine, error: BasicError) -> FilePlace | None:
    """As any machine explains an error, but under a heading that an editor can follow."""
    details = error.details = explain(machine, error)
    if place := place_of(machine, error):
        details = tuple(it for it in details if it != f"in {machine.chained_file}:")
    if details:
        machine.host.explain(f"{place}: {error}" if place else str(error), details)
    return place


def place_of(machine: Machine, error: BasicError) -> FilePlace | None:
    """In the file as it is now. None if the line in memory is not in it."""
    if (line := error.line) is None or (tokens := machine.program.lines.get(line)) is None:
        return None
    for path, data in reversed(machine.sources):
        with suppress(LoadError, OSError):
            if path.is_file():  # and not in an archive
                data = read_file(path)
            if is_saved_form(data):
                if formats.read_binary(data)[0].lines.get(line) == tokens:
                    return FilePlace(path, line, len(list_line(line, tokens[: error.caret])) + 1)
                continue
            reading = reading_for(machine)
            text, is_modern = listing_text(data, reading.codepage)
            document = Document(text, reading, is_modern=is_modern)
            if document.program.lines.get(line) == tokens:
                caret = len(tokens) - len(tokens[error.caret :].lstrip(b" \t\n"))
                row, column, _ = document.range_of(line, caret, caret + 1)
                return FilePlace(path, row + 1, column + 1)
    return None
