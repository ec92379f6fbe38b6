"""Reads a program from a file: forgiving about how it was saved, strict about what it says."""

import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from basic.base.codepages import Codepage
from basic.base.errors import BasicError, Error, LoadError
from basic.language.listings import decoding, other_basics, slips
from basic.language.listings.decoding import Row
from basic.language.listings.mending import FENCE, NUMBERED, Mender
from basic.language.listings.reading import AUTO, OWN_WORDS, Reading
from basic.language.program import formats
from basic.language.program.store import Program, SourceFile
from basic.language.program.tandy_needs import why_tandy
from basic.language.syntax.cruncher import Warn, crunch
from basic.language.syntax.scanner import scan
from basic.language.syntax.tokens import LAST_LINE_NUMBER, LONGEST_LINE, TOKENS

Notify = Callable[[str], object]

SIZE_LIMIT = 1 << 20
_MOST_DOUBTS = 5  # `check` lists them all
_OTHER_FILES = {
    b"\x89PNG": "a PNG picture",
    b"GIF8": "a GIF picture",
    b"\xff\xd8\xff": "a JPEG picture",
    b"\xfd": "a picture or memory image saved by BSAVE",
    b"\xfc": "a QuickBASIC program in its binary form",
    b"%PDF": "a PDF document",
    b"PK\x03\x04": "a ZIP archive",
    b"RIFF": "a sound or a film",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"\x7fELF": "an executable",
    b"MZ\x90": "an executable",
    b"SQLite format": "a database",
    b"\x1f\x8b": "a gzip archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!\x1a": "a RAR archive",
    b"{\\rtf": "an RTF document",
}


def read_file(path: Path, name: str = "") -> bytes:
    """No more than shows that it is too large. Raises LoadError."""
    try:
        with path.open("rb") as file:
            return file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise LoadError(f"{name or path}: {error.strerror}") from error


def other_kind(data: bytes) -> str | None:
    return next((kind for start, kind in _OTHER_FILES.items() if data.startswith(start)), None)


def is_saved_form(data: bytes) -> bool:
    """Whether `data` is a tokenised or protected program."""
    return formats.is_binary(data) and not decoding.has_wide_mark(data)


class Unnumbered(LoadError):
    """A listing with a line that has no number."""


class Loader:
    """Loads one program. For a listing, `sources` has the row that each line came from.

    `reading` then has the machine and the code page: those named, or those that it needs.
    """

    def __init__(
        self, reading: Reading, name: str = "", notify: Notify = lambda note: None
    ) -> None:
        self.codepage, self._may_choose = reading.codepage.copy(), reading.machine == AUTO
        machine = "pc" if self._may_choose else reading.machine
        self.reading = reading._replace(codepage=self.codepage, machine=machine)
        self.mender = Mender(self.codepage, reading.looseness)
        self.sources: dict[int, Row] = {}
        self.repeats: list[tuple[Row, Row]] = []  # a row that was lost, and the one in its place
        self.doubts: list[tuple[Row, str]] = []  # the slips of a typist
        self._name, self._notify = name, notify
        self._filled: list[Row] = []
        self.rows: list[Row] = []  # all of them, mended

    def from_file(self, path: Path) -> Program:
        return self.from_bytes(read_file(path, self._name))

    def refuse_other_files(self, data: bytes) -> None:
        if len(data) > SIZE_LIMIT:
            raise LoadError(f"{self._name}: over 1 MB, which is too large for a BASIC program")
        if kind := other_kind(data):
            raise LoadError(f"{self._name}: this is {kind}, not a GW-BASIC program")

    def from_bytes(self, data: bytes) -> Program:
        self.refuse_other_files(data)
        if is_saved_form(data):
            program = self._from_tokens(data)
        else:
            program = self.from_text(*decoding.listing_text(data, self.codepage))
        program.source = SourceFile(Path(self._name), data)
        return program

    def _from_tokens(self, data: bytes) -> Program:
        program, is_whole = formats.read_binary(data)
        if basic := other_basics.whose_tokens(data, program):
            raise LoadError(f"{self._name}: this was tokenised by {basic}, {_OTHER_TOKENS}")
        if not is_whole:
            where = f"after line {max(program.lines)}" if program.lines else "in its first line"
            raise LoadError(f"{self._name}: this tokenised program is cut off {where}")
        self._choose_machine(program)
        texts = [Row(number, _texts(code, self.codepage)) for number, code in program.items()]
        self.codepage.admit("".join(row.text for row in texts))
        self.mender.doubt_codepage(texts)
        self.mender.report(self._name, self._notify)
        program.codepage = self.codepage
        return program

    def from_text(self, text: str, is_modern: bool = True) -> Program:
        self.rows = self.mender.rows(text, is_modern)
        self._filled = [it for it in self.rows if it.text.strip(" \t\n\0\f")]
        rows = self._code_rows(self._filled)
        program = self._store(rows)
        if self._choose_machine(program):  # it reserves more words
            program = self._store(rows)
        self.doubts = list(slips.doubts(rows))
        for row, doubt in self.doubts[:_MOST_DOUBTS]:
            self.mender.note(doubt, row)
        self.mender.report(self._name, self._notify)
        program.codepage = self.codepage
        return program

    def _store(self, rows: list[Row]) -> Program:
        program, self.sources, self.repeats = Program(), {}, []
        for row in rows:
            number, tokens = self._crunch(row, lambda error: program.warnings.append(error.message))
            if number is None:
                continue
            if number in program.lines:
                self.repeats.append((self.sources[number], row))
            if tokens.strip():
                program.put(number, tokens)
                program.spell(number, self.mender.unspelt(row))
                self.sources[number] = row
            else:
                program.delete(number, number)
        return program

    def _choose_machine(self, program: Program) -> bool:
        """Whether that is another than the PC."""
        if not (self._may_choose and (need := why_tandy(program))):
            return False
        self.reading = self.reading._replace(machine="tandy")
        self._notify(
            f"{self._name}: line {need.line} has {need.feature}, so the machine is a Tandy 1000"
            " (see --machine)"
        )
        return True

    def _code_rows(self, rows: list[Row]) -> list[Row]:
        """Without a title above them, or whatever lies outside a Markdown fence."""
        fences = [index for index, row in enumerate(rows) if FENCE.match(row.text)]
        numbered = [index for index, row in enumerate(rows) if NUMBERED.match(row.text)]
        if rows and (
            not numbered or any(re.search("[\0-\6]", row.text) for row in rows[: numbered[0]])
        ):
            self._refuse_unnumbered(rows[0])
            return rows
        start, end = numbered[0] if rows else 0, len(rows)
        if fences:
            inside = [index for index in numbered if index > fences[0]] or numbered
            start = inside[0]
            end = next((index for index in fences if index > start), end)
            if len([index for index in fences if index > end]) > 1 and numbered[-1] > end:
                self.refuse(rows[end], "second-block", "there is more than one block of code")
        for row in rows[:start]:
            if not fences and (_looks_like_code(row.text) or slips.lettered_number(row.text)):
                self._refuse_unnumbered(row)
            else:
                self.mender.note(_SKIPPED, row)
        for row in rows[end:]:
            self.mender.note(_SKIPPED, row)
        return rows[start:end]

    def _crunch(self, row: Row, warn: Warn) -> tuple[int | None, bytes]:
        line = self.codepage.encode(row.text)
        if len(line) > LONGEST_LINE:
            self.refuse(row, "long-line", f"this line is longer than {LONGEST_LINE} characters")
            return self.salvage(row)
        try:
            spaced, reserved = self.mender.encoded(row.text), OWN_WORDS[self.reading.machine]
            number, tokens = self.crunch(spaced, warn, reserved)
        except BasicError as error:
            is_long = error.code == Error.LINE_BUFFER_OVERFLOW
            self.refuse(row, "long-line" if is_long else "bad-constant", error.message)
            return self.salvage(row)
        if number is None:
            self._refuse_unnumbered(row)
        elif (digits := _DIGITS.match(line)) and int(digits[1]) != number:
            self.mender.note(_MISREAD if int(digits[1]) < number else _TOO_HIGH, row)
        return number, tokens

    def crunch(self, line: bytes, warn: Warn, reserved: frozenset[str]) -> tuple[int | None, bytes]:
        return crunch(line, warn, from_file=True, reserved=reserved)

    def refuse(self, row: Row, code: str, cause: str) -> None:
        """An editor's loader notes it instead, and goes on with what it can `salvage`."""
        is_bare = cause.startswith(_UNNUMBERED)
        raise (Unnumbered if is_bare else LoadError)(f"{self._name}:{row.number}: {cause}")

    def salvage(self, row: Row) -> tuple[int | None, bytes]:
        return None, b""

    @property
    def is_foreign(self) -> bool:
        """Whether most rows have no number."""
        return 2 * sum(not NUMBERED.match(it.text) for it in self._filled) > len(self._filled)

    def _refuse_unnumbered(self, row: Row) -> None:
        if self._why_unnumbered != _BINARY and (slip := slips.lettered_number(row.text)):
            self.refuse(row, "letter-for-digit", slip)
        elif self._why_unnumbered.endswith(_BROKEN) and _REMARK.match(row.text):
            self.refuse(row, "no-line-number", f"{_UNNUMBERED}; a remark needs one too")
        else:
            self.refuse(row, "no-line-number", self._why_unnumbered)

    @cached_property
    def _why_unnumbered(self) -> str:
        texts = [each.text for each in self._filled]
        if self.is_foreign and any(re.search("[\0-\6]", text) for text in texts[:50]):
            return _BINARY
        if found := other_basics.whose(texts):
            return f"{_UNNUMBERED}; this is {found.listing}, which GW-BASIC cannot run"
        cause = _NO_NUMBERS if self.is_foreign else _BROKEN
        return f"{_UNNUMBERED}; {cause}"


_TOO_HIGH = f"line numbers only go up to {LAST_LINE_NUMBER}, so the last digits start the statement"
_OTHER_TOKENS = 'whose tokens are not GW-BASIC\'s; save it there as text, with SAVE "NAME",A'
_DIGITS = re.compile(rb"\s*(\d+)")
_UNNUMBERED = "this line has no line number"
_BROKEN = "was a long line broken in two?"
_REMARK = re.compile(r"(?i)\s*(REM\b|')")
_BINARY = "this is a binary file, not a GW-BASIC program"
_SKIPPED = "skipped text that is not part of the program"
_MISREAD = "took the digits after the line number for part of it"
_NO_NUMBERS = (
    "this looks like QBasic, and GW-BASIC needs one on every line: pybasic convert --renumber"
    " adds them"
)


def _texts(code: bytes, codepage: Codepage) -> str:
    """A line's strings. Its tokens are beyond ASCII too, so only what may be text is scanned."""
    if b"".join(code.split(b'"')[1::2]).isascii():
        return ""
    return " ".join(f'"{codepage.decode(it.value)}"' for it in scan(code) if it.kind == "STRING")


def _looks_like_code(text: str) -> bool:
    """A title is prose. Skipping a statement would change what the program does."""
    if re.match(r"(?i)\s*(DECLARE|SUB|FUNCTION|CONST|TYPE|DIM|DEFINT|CLS|SCREEN \d)\b", text):
        return True
    word = re.match(r"\s*([A-Za-z]+\$?)(.*)", text)
    if word is None or word[1].upper() == "REM":
        return False
    is_keyword = word[1].upper() in TOKENS and re.match(r'\s*($|["\d(]|\w+[$%!#]?\s*=)', word[2])
    return bool(is_keyword or re.match(r"\w*[$%!#]?\s*=[^=]", word[2]))
