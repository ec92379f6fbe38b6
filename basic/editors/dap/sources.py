"""The debugger knows lines by their numbers, and an editor by their rows in a file."""

import os
from contextlib import suppress
from pathlib import Path

from basic.base.errors import LoadError, UsageError
from basic.editors.dap.wire import Json, field
from basic.instruments.inspection.excerpts import line_text, start_of
from basic.instruments.inspection.stepping import file_of
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.machine import Machine
from basic.language.listings.decoding import Row
from basic.language.listings.loading import Loader, read_file
from basic.language.listings.reading import Reading

Rows = dict[int, Row]  # by line number


class Sources:
    """A program that is tokenised, or in an archive, is shown as a listing made from memory."""

    def __init__(self) -> None:
        self.reading = Reading()
        self.first_row = self.first_column = 1  # as the editor counts
        self._read: dict[str, tuple[bytes, Rows]] = {}
        self._listings: list[tuple[str, Rows]] = []  # a sourceReference counts these from 1
        self._spellings: dict[str, str] = {}  # the editor's own, for a real path

    def named(self, source: Json) -> tuple[str, Rows]:
        """Its real path, and its rows. Raises LoadError and UsageError."""
        if reference := field(source, "sourceReference", int, 0):
            if not 0 < reference <= len(self._listings):
                raise UsageError("there is no such source")
            return self._listings[reference - 1]
        path = self.path_of(source)
        return path, self._rows(path)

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
        path, rows = file_of(machine, line), Rows()
        source: Json = {"name": os.path.basename(path), "path": self._spellings.get(path, path)}
        with suppress(LoadError):
            rows = self._rows(path)
        if line not in rows:
            rows = _listing(machine, path)
            if (path, rows) not in self._listings:
                self._listings.append((path, rows))
            reference = self._listings.index((path, rows)) + 1
            source = {"name": source["name"], "sourceReference": reference}
        column = _column(machine, statement, rows[line].text) + self.first_column
        return {"source": source, "line": rows[line].number + self.first_row - 1, "column": column}

    def _rows(self, path: str) -> Rows:
        """Of the file as it is now, since the editor shows that."""
        data = read_file(Path(path))
        if path not in self._read or self._read[path][0] != data:
            loader = Loader(self.reading, os.path.basename(path))
            loader.from_bytes(data)
            self._read[path] = data, loader.sources
        return self._read[path][1]


def _listing(machine: Machine, path: str) -> Rows:
    lines = [it for it in machine.program.items() if file_of(machine, it[0]) == path]
    return {it[0]: Row(row, line_text(machine, *it)) for row, it in enumerate(lines, 1)}


def _column(machine: Machine, statement: Statement, text: str) -> int:
    """From 0. It is the row's start, unless the row reads as LIST would show it."""
    before = line_text(machine, statement.line.number, statement.line.tokens[: start_of(statement)])
    return text.upper().find(before.upper()) + len(before) if before.upper() in text.upper() else 0
