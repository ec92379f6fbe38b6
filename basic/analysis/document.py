"""A listing as an editor holds it: what `check`, the page and the language server all read."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from basic.analysis.checker import faults_in
from basic.analysis.checker.callers import Callers
from basic.analysis.cures import Fix, cures, joining, numbering
from basic.analysis.rows import LONGEST_READ, TextRange, Word, WrittenLine
from basic.analysis.whole import Analysis
from basic.language.listings import decoding, web
from basic.language.listings.decoding import Row
from basic.language.listings.loading import Loader, Notify
from basic.language.listings.reading import OWN_WORDS, Reading
from basic.language.program.store import Program
from basic.language.syntax.cruncher import Warn, crunch, crunch_with_places
from basic.language.syntax.scanner import scan
from basic.language.syntax.source import LINES_KEPT
from basic.launch.target import Target
from basic.pc.machines import named

# A finding is dropped if a bad row has one of these words: mending that row may well cure it.
_ANSWERED_BY = {
    "unclosed-loop": "NEXT WEND",
    "unopened-loop": "FOR WHILE NEXT",
    "unreachable": "GOTO GOSUB THEN ELSE RESUME RETURN RUN",
    "falls-into-subroutine": "GOTO END STOP SYSTEM RETURN RUN CHAIN",
    "type-mismatch": "DEFSTR",
    "never-set": "DEFINT DEFSNG DEFDBL DEFSTR",
}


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
        written = self.loader.mender.written
        own = list(decoding.rows(text)) if web.is_marked_up(text) else written
        # A web page whose line ends are <br> is taken as it reads, and no edit would fit it.
        self._is_own = own is written or _heights(own) == _heights(written)
        written = own if self._is_own else written
        self._texts = dict(written)
        self.rows = [part for row in written for part in row.text.split("\n")]
        self._lines: dict[Row, WrittenLine] = {}

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self.program)

    @cached_property
    def findings(self) -> list[Diagnostic]:
        """In the order of the text."""
        faults = list(self._faults())
        return sorted({*self._bad_rows(), *faults, *self._doubts(faults)})

    def range_of(self, line_number: int, start_offset: int, end_offset: int) -> TextRange:
        """Where those tokens of one of the program's lines are written."""
        return self._written(self.loader.sources[line_number]).range_of(start_offset, end_offset)

    def label_of(self, line_number: int) -> TextRange:
        """Where the number of one of the program's lines is written."""
        return self._written(self.loader.sources[line_number]).label

    def number_at(self, row: int) -> int | None:
        """The line's number, if the row is part of the program."""
        line = self.line_at(row)
        if line is None or line.number is None or line.number not in self.program.lines:
            return None
        return line.number if self.loader.sources[line.number].number - 1 == line.row else None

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

    def _whole(self, row: Row) -> TextRange:
        text = self.rows[row.number - 1]
        return TextRange(row.number - 1, len(text) - len(text.lstrip()), len(text.rstrip() or text))

    def _found(self, at: TextRange, code: str, is_warning: bool, message: str) -> Diagnostic:
        fixes: tuple[Fix, ...]
        if not self._is_own:
            fixes = ()
        elif code == "no-line-number":
            fixes = self._numbering(at) + joining(at.row, self.rows)
        elif code == "wrapped-row":
            fixes = joining(at.row, self.rows)
        else:
            fixes = cures(code, message, at, self.rows[at.row], self.lexemes(at.row))
        return Diagnostic(*at, code, "warning" if is_warning else "error", message, fixes)

    def _numbering(self, at: TextRange) -> tuple[Fix, ...]:
        index = bisect_right(self._numbered, (at.row + 1, 0))
        above = self._numbered[index - 1][1] if index else 0
        return numbering(at, above, self.program.after(above))

    @cached_property
    def _numbered(self) -> list[tuple[int, int]]:
        return sorted((row.number, number) for number, row in self.loader.sources.items())

    def _bad_rows(self) -> Iterator[Diagnostic]:
        for row, (code, cause) in self.loader.spoilt.items():
            yield self._found(self._whole(row), code, False, cause)

    def _faults(self) -> Iterator[Diagnostic]:
        loader, callers = self.loader, Callers(self.target, self.reading.codepage)
        for fault in faults_in(self.analysis, named(loader.reading.machine), callers):
            if (row := loader.sources[fault.line]) in loader.spoilt:
                continue
            line = self._written(row)
            words = (it for it in line.words if it.offset == fault.offset and it.kind != "LABEL")
            word = next(words, None)
            if self._unread.isdisjoint(_ANSWERED_BY.get(fault.code, "").split()) and not (
                fault.code == "never-set" and word and word.value in self._unread
            ):
                at = word.at if word else line.range_of(fault.offset, fault.offset + 1)
                yield self._found(at, fault.code, fault.is_warning, fault.message)

    @cached_property
    def _unread(self) -> set[str]:
        """The keywords and names of unnumbered rows, and of unfinished jumps."""
        lines = [self.loader.salvage(row) for row in self.loader.spoilt]
        words = [word for number, tokens in lines if number is None for word in scan(tokens)]
        for statement in self.analysis.listing.faulty:
            words += [it for it in statement.span.lexemes[-1:] if it.value in ("GOTO", "GOSUB")]
        return {it.value for it in words if it.kind in ("KEYWORD", "NAME")}

    def _doubts(self, faults: list[Diagnostic]) -> Iterator[Diagnostic]:
        for lost, row in self.loader.repeats:
            message = f"this line number is repeated, so the line on row {lost.number} is lost"
            yield self._found(self._written(row).label, "repeated-line", True, message)
        said = {(it.row + 1, it.message) for it in faults}
        for row, doubt in self.loader.doubts:
            if (row.number, doubt) not in said:
                code = "letter-for-digit" if "the digit" in doubt else "wrapped-row"
                yield self._found(self._whole(row), code, True, doubt)


def _heights(rows: list[Row]) -> list[int]:
    return [row.text.count("\n") for row in rows]


@lru_cache(LINES_KEPT)
def _crunched(line: bytes, reserved: frozenset[str]) -> tuple[int | None, bytes]:
    return crunch(line, from_file=True, reserved=reserved)


class _Forgiving(Loader):
    """Notes each row that a run would refuse. One with a number is still a line to jump to."""

    def __init__(self, reading: Reading, name: str, notify: Notify) -> None:
        super().__init__(reading, name, notify)
        self.spoilt: dict[Row, tuple[str, str]] = {}

    def refuse(self, row: Row, code: str, cause: str) -> None:
        self.spoilt.setdefault(row, (code, cause))

    def crunch(self, line: bytes, warn: Warn, reserved: frozenset[str]) -> tuple[int | None, bytes]:
        return _crunched(line, reserved)

    def salvage(self, row: Row) -> tuple[int | None, bytes]:
        line = self.mender.encoded(row.text[:LONGEST_READ])
        return crunch_with_places(line, OWN_WORDS[self.reading.machine])[:2]
