"""A listing as an editor holds it: what `check`, the page and the language server all read."""

from bisect import bisect_right
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from basic.analysis.checker import faults_in
from basic.analysis.checker.callers import Callers
from basic.analysis.checker.finding import Finding
from basic.analysis.rows import LONGEST_READ, Range, Word, WrittenLine
from basic.analysis.whole import Analysis
from basic.language.listings import decoding, web
from basic.language.listings.decoding import Row
from basic.language.listings.loading import Loader, Notify
from basic.language.listings.reading import OWN_WORDS, Reading
from basic.language.program.store import Program
from basic.language.syntax.cruncher import crunch_with_places
from basic.launch.target import Target
from basic.pc.machines import named


class Edit(NamedTuple):
    row: int
    start: int
    end: int
    text: str


class Fix(NamedTuple):
    title: str
    edits: tuple[Edit, ...]


class Diagnostic(NamedTuple):
    """A finding, placed in the text. Rows and columns count from 0."""

    row: int
    start: int
    end: int
    code: str
    severity: Literal["error", "warning"]
    message: str
    fixes: tuple[Fix, ...] = ()


class Document:
    """No text makes it raise: a bad row spoils only itself.

    `path` is where it is kept, for the programs beside it. `rows` is the text, row by row.
    """

    def __init__(
        self,
        text: str,
        reading: Reading,
        path: Path | Target | None = None,
        is_modern: bool = True,
        notify: Notify = lambda note: None,
    ) -> None:
        self.text, self.reading = text, reading
        self.target = Target(path) if isinstance(path, Path) else path
        self.loader = _Forgiving(reading, str(self.target.path) if self.target else "", notify)
        text = text.partition(decoding.END_OF_FILE)[0]
        self.program: Program = self.loader.from_text(text, is_modern)
        written = list(decoding.rows(text))
        if len(written) != len(self.loader.rows):  # a web page, whose line ends are <br>
            written = list(decoding.rows(web.without_markup(text)))
        self._texts = dict(written)
        self.rows = [part for row in written for part in row.text.split("\n")]
        self._lines: dict[Row, WrittenLine] = {}

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self.program)

    @cached_property
    def findings(self) -> list[Diagnostic]:
        """In the order of the text."""
        loader, found = self.loader, []
        for row, (code, cause) in loader.spoilt.items():
            found.append(Diagnostic(*self._written(row).whole, code, "error", cause))
        callers = Callers(self.target, self.reading.codepage)
        for fault in faults_in(self.analysis, named(loader.reading.machine), callers):
            if loader.sources[fault.line] not in loader.spoilt:
                found.append(self._placed(fault))
        for lost, row in loader.repeats:
            message = f"this line number is repeated, so the line on row {lost.number} is lost"
            found.append(Diagnostic(*self._written(row).label, "repeated-line", "warning", message))
        for row, doubt in loader.doubts:
            if not any(it.row == row.number - 1 and doubt in it.message for it in found):
                code = "wrapped-row" if "join" in doubt else "letter-for-digit"
                found.append(Diagnostic(*self._written(row).whole, code, "warning", doubt))
        return sorted(found)

    def range_of(self, line_number: int, start_offset: int, end_offset: int) -> Range:
        """Where those tokens of one of the program's lines are written."""
        return self._written(self.loader.sources[line_number]).range_of(start_offset, end_offset)

    def label_of(self, line_number: int) -> Range:
        """Where the number of one of the program's lines is written."""
        return self._written(self.loader.sources[line_number]).label

    def place_at(self, row: int, column: int) -> tuple[int, int] | None:
        """The line's number and the offset in its tokens, if the row is part of the program."""
        line = self.line_at(row)
        if line is None or line.number is None or line.number not in self.program.lines:
            return None
        is_kept = self.loader.sources[line.number].number - 1 == line.row
        return (line.number, line.offset_at(row, column)) if is_kept else None

    def lexemes(self, row: int) -> list[Word]:
        """Of any row, even one that is not part of the program."""
        line = self.line_at(row)
        return [word for word in line.words if word.row == row] if line else []

    def line_at(self, row: int) -> WrittenLine | None:
        rows = self.loader.rows
        index = bisect_right(rows, row + 1, key=lambda it: it.number) - 1
        return self._written(rows[index]) if 0 <= row < len(self.rows) else None

    def _written(self, row: Row) -> WrittenLine:
        if row not in self._lines:
            self._lines[row] = WrittenLine(self._texts.get(row.number, row.text), row, self.loader)
        return self._lines[row]

    def _placed(self, fault: Finding) -> Diagnostic:
        line = self._written(self.loader.sources[fault.line])
        words = (it for it in line.words if it.offset == fault.offset and it.kind != "LABEL")
        word = next(words, None)
        where = word[2:5] if word else line.range_of(fault.offset, fault.offset + 1)
        severity: Literal["error", "warning"] = "warning" if fault.is_warning else "error"
        return Diagnostic(*where, fault.code, severity, fault.message)


class _Forgiving(Loader):
    """Notes each row that a run would refuse. One with a number is still a line to jump to."""

    def __init__(self, reading: Reading, name: str, notify: Notify) -> None:
        super().__init__(reading, name, notify)
        self.spoilt: dict[Row, tuple[str, str]] = {}

    def refuse(self, row: Row, code: str, cause: str) -> None:
        self.spoilt.setdefault(row, (code, cause))

    def salvage(self, row: Row) -> tuple[int | None, bytes]:
        line = self.mender.encoded(row.text[:LONGEST_READ])
        return crunch_with_places(line, OWN_WORDS[self.reading.machine])[:2]
