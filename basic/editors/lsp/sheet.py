"""One program's text, with its places as the editor counts them."""

import re
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path

from lsprotocol import types

from basic.analysis.cures import Edit, applied
from basic.analysis.document import Document
from basic.analysis.listing import Listing
from basic.analysis.rows import TextRange
from basic.analysis.uses import Role, find_uses, names_used
from basic.analysis.whole import Analysis
from basic.base.codepages import Codepage
from basic.editors.lsp.mentions import Mention, find_mentions
from basic.interpreter.runtime.code import Statement
from basic.language.listings import decoding
from basic.language.listings.loading import Loader, is_saved_form, read_file
from basic.language.listings.reading import Reading
from basic.language.program.store import Program
from basic.language.syntax.lister import list_line
from basic.language.syntax.scanner import Lexeme
from basic.language.syntax.tokens import TOKENS

ROW_END = re.compile(r"\r{0,2}\n|(?<!\n)\r")  # the CR of a line's LF CR starts the next row
_LINKING_WORDS = "CHAIN", "MERGE", "COMMON", "DEFINT", "DEFSNG", "DEFDBL", "DEFSTR"
_LINKING = re.compile(b"|".join(re.escape(TOKENS[it]) for it in _LINKING_WORDS))
TOKENISED = "is tokenised, so an editor would spoil it; pybasic convert makes a listing of it"


class Sheet:
    """An untitled one has no `path`."""

    def __init__(
        self, uri: str, text: str, reading: Reading, path: Path | None, why_unchangeable: str = ""
    ) -> None:
        self.uri, self.text, self.reading, self.path = uri, text, reading, path
        self.why_unchangeable = why_unchangeable
        self.name = path.name if path else uri.rpartition(":")[2]
        self.rows = ROW_END.split(text)
        self.document = Document(text.replace("\u2028", " "), reading, path)  # it ends no row here
        self.program = self.document.program

    @staticmethod
    def from_disk(path: Path, reading: Reading) -> "Sheet":
        """Raises LoadError."""
        return _from_bytes(read_file(path), path, reading)

    @property
    def analysis(self) -> Analysis:
        return self.document.analysis

    @property
    def codepage(self) -> Codepage:
        return self.document.loader.codepage

    @cached_property
    def mentions(self) -> list[Mention]:
        return find_mentions(self.analysis)

    @cached_property
    def linking(self) -> Listing:
        """Only the lines that bear on CHAIN, since a suite may have hundreds of programs."""
        return Listing(Program(it for it in self.program.items() if _LINKING.search(it[1])))

    @cached_property
    def common(self) -> set[str]:
        return names_used(find_uses(self.linking), Role.COMMON)

    def mentions_of(self, subject: int | str) -> list[Mention]:
        stem = re.split(r"[%!#$]", str(subject).removeprefix("FN"))[0]
        if isinstance(subject, str) and stem not in self.text.upper():
            return []  # and it need not be analysed
        return [it for it in self.mentions if it.subject == subject]

    def placed(self, row: int, start: int, end: int) -> TextRange:
        """From the analysis's columns."""
        shift = row < len(self.rows) and self.rows[row].startswith("\r")
        return TextRange(row, start + shift, end + shift)

    def span(self, line: int, start: int, end: int) -> TextRange:
        return self.placed(*self.document.range_of(line, start, end))

    def span_of(self, mention: Mention) -> TextRange:
        return self.span(mention.line, mention.start, mention.end)

    def label(self, line: int) -> TextRange:
        return self.placed(*self.document.label_of(line))

    def whole_row(self, row: int) -> TextRange:
        return TextRange(row, 0, len(self.rows[row]))

    def words(self, row: int) -> list[tuple[TextRange, Lexeme]]:
        return [
            (self.placed(*it.at), Lexeme(it.kind, it.value, it.offset, it.offset))
            for it in self.document.lexemes(row)
        ]

    def stray_rows(self) -> list[int]:
        """Those that were meant as code, but are not in the program."""
        rows = (it.number - 1 for it in self.document.loader.spoilt)
        return [row for row in rows if self.document.number_at(row) is None]

    def word_at(self, cursor: TextRange) -> tuple[Statement, Lexeme] | None:
        """Between two words, the later, unless that is only a sign."""
        near = [it for span, it in self.words(cursor.row) if span.holds(cursor)]
        line = self.document.number_at(cursor.row)
        for word in sorted(near, key=lambda it: (it.kind in ("SYMBOL", ":"), -it.start)):
            if line is not None and word.kind != "LABEL":
                for statement in self.analysis.listing.code.at(line).line.statements:
                    for lexeme in statement.span.lexemes:
                        if lexeme.start == word.start:
                            return statement, lexeme
        return None

    def edited(self, edits: list[Edit]) -> "Sheet":
        pieces = re.split(f"({ROW_END.pattern})", self.text)
        for row, each in groupby(sorted(edits), lambda it: it.at.row):
            pieces[2 * row] = applied(pieces[2 * row], each)
        return Sheet(self.uri, "".join(pieces), self.reading, self.path)

    def cursor(self, position: types.Position) -> TextRange:
        row = min(position.line, len(self.rows) - 1)
        units = self.rows[row].encode("utf-16-le", "surrogatepass")[: 2 * position.character]
        column = len(units.decode("utf-16-le", "surrogatepass"))
        return TextRange(row, column, column)

    def range(self, span: TextRange) -> types.Range:
        """The protocol's columns are in UTF-16."""
        text = self.rows[span.row] if span.row < len(self.rows) else ""
        start, end = (len(text[:it].encode("utf-16-le", "surrogatepass")) // 2 for it in span[1:])
        return types.Range(types.Position(span.row, start), types.Position(span.row, end))


@lru_cache(64)
def _from_bytes(data: bytes, path: Path, reading: Reading) -> Sheet:
    if is_saved_form(data):
        loader = Loader(reading, path.name)
        rows = [list_line(*line) for line in loader.from_bytes(data).items()]
        text = loader.codepage.decode(b"\r\n".join(rows))
        return Sheet(path.as_uri(), text, reading, path, TOKENISED)
    text, _ = decoding.listing_text(data, reading.codepage)
    is_plain = data.decode("utf-8-sig", "ignore").startswith(text)
    doubt = "" if is_plain else "is not UTF-8: open it first, in its own encoding"
    return Sheet(path.as_uri(), text, reading, path, doubt)
