"""The debugger knows lines by their numbers, and an editor by their rows in a file."""

import os
from contextlib import suppress
from pathlib import Path

from basic.analysis.document import Document
from basic.base.errors import LoadError, UsageError
from basic.editors.dap.wire import Json, field
from basic.instruments.inspection.excerpts import line_text, start_of
from basic.instruments.inspection.stepping import file_of
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.machine import Machine
from basic.language.listings.decoding import Row, listing_text
from basic.language.listings.loading import is_saved_form, read_file
from basic.language.listings.reading import Reading

Rows = dict[int, Row]  # by line number


class Sources:
    """A program that is tokenised, or in an archive, is shown as a listing made from memory."""

    def __init__(self) -> None:
        self.reading = Reading()
        self.first_row = self.first_column = 1  # as the editor counts
        self._read: dict[str, tuple[bytes, Document]] = {}
        self._listings: list[tuple[str, Rows]] = []  # a sourceReference counts these from 1
        self._spellings: dict[str, str] = {}  # the editor's own, for a real path

    def named(self, source: Json) -> tuple[str, Rows]:
        """Its real path, and its rows. Raises LoadError and UsageError."""
        if reference := field(source, "sourceReference", int, 0):
            if not 0 < reference <= len(self._listings):
                raise UsageError("there is no such source")
            return self._listings[reference - 1]
        path = self.path_of(source)
        return path, self._document(path).loader.sources

    def path_of(self, source: Json) -> str:
        if source.get("sourceReference"):
            return self.named(source)[0]
        try:
            path = os.path.realpath(spelling := field(source, "path", str))
        except ValueError:
            raise UsageError("there is no such source") from None
        self._spellings[path] = spelling
        return path

    def line_at(self, rows: Rows, row: int) -> tuple[int, int]:
        """The number and the row of the line that starts there, or next. Raises UsageError."""
        shift = self.first_row - 1
        later = [(it.number + shift, line) for line, it in rows.items() if it.number + shift >= row]
        if not later:
            raise UsageError("no line of the program starts here, or below")
        row, line = min(later)
        return line, row

    def place(self, machine: Machine, statement: Statement) -> Json:
        """As a stack frame has it."""
        line, tokens = statement.line.number, statement.line.tokens
        if line is None or machine.program.lines.get(line) != tokens:  # a CHAIN has failed
            return {"line": 0, "column": 0}
        path, start = file_of(machine, line), start_of(statement)
        source: Json = {"name": os.path.basename(path)}
        with suppress(LoadError):
            if line in (document := self._document(path)).loader.sources:
                is_unedited = document.program.lines.get(line) == tokens
                at = (
                    document.range_of(line, start, start + 1)
                    if is_unedited
                    else document.label_of(line)
                )
                return self._at(source | {"path": self._spellings.get(path, path)}, *at[:2])
        if (listing := (path, _listing(machine, path))) not in self._listings:
            self._listings.append(listing)
        source["sourceReference"] = self._listings.index(listing) + 1
        column = len(line_text(machine, line, tokens[:start]))
        return self._at(source, listing[1][line].number - 1, column)

    def _at(self, source: Json, row: int, column: int) -> Json:
        return {
            "source": source,
            "line": row + self.first_row,
            "column": column + self.first_column,
        }

    def _document(self, path: str) -> Document:
        """The file as it is now, since the editor shows that. A tokenised one has no rows."""
        data = read_file(Path(path))
        if path not in self._read or self._read[path][0] != data:
            text, is_modern = listing_text(
                b"" if is_saved_form(data) else data, self.reading.codepage
            )
            self._read[path] = data, Document(text, self.reading, is_modern=is_modern)
        return self._read[path][1]


def _listing(machine: Machine, path: str) -> Rows:
    lines = [it for it in machine.program.items() if file_of(machine, it[0]) == path]
    return {it[0]: Row(row, line_text(machine, *it)) for row, it in enumerate(lines, 1)}
