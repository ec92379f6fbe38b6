"""The one way in for a listing's text: from a file, a paste, a pipe or the API."""

import re
from collections.abc import Callable
from functools import lru_cache

from basic.base.codepages import CP437, Codepage
from basic.base.text import repair, repaired
from basic.language.listings import decoding, web
from basic.language.listings.decoding import Row
from basic.language.syntax.loose import Spacing, spacing_for
from basic.language.syntax.source import LINES_KEPT

NUMBERED = re.compile(r"\s*\d")
FENCE = re.compile(r"\s*(```|~~~)")
_TYPED_LINE = r"(?:^|[\r\n>])\s*\d+(?:\s|&nbsp;)*[A-Za-z?']"


class Mender:
    """Mends one text, and notes what it did.

    `lacking` has the rows with characters that the code page could not admit.
    """

    def __init__(self, codepage: Codepage, loose: bool | None) -> None:
        self.codepage, self._loose = codepage, loose
        self.written: list[Row] = []  # before their typography was mended
        self.lacking: list[Row] = []
        self.notes: dict[str, list[int]] = {}  # each with its rows
        self._spacing: Spacing | None = None

    def rows(self, text: str, is_modern: bool = True) -> list[Row]:
        if web.is_marked_up(text):
            text = web.without_markup(text)
            self.notes["replaced a web page's markup, such as &lt; and <br>"] = []
        self.written = list(decoding.rows(text))
        rows = [
            self._repaired(it) if is_modern and not it.text.isascii() else it for it in self.written
        ]
        code = [row for row in rows if NUMBERED.match(row.text)]
        self._admit([row for row in code if not row.text.isascii()])
        if not is_modern:
            self.doubt_codepage(code)
        if self._loose is not False:
            lines = [self.codepage.encode(row.text) for row in code]
            self._spacing = spacing_for(lines, is_sure=bool(self._loose))
            if self._spacing and not self._loose:
                self.notes[_RUN_TOGETHER] = []
        return rows

    def encoded(self, text: str) -> bytes:
        """A row, or its start, as the cruncher is to have it."""
        line = self.codepage.encode(text)
        return self._spacing(line) if self._spacing else line

    def unspelt(self, row: Row) -> str:
        """A row's strings and remark, if the code page lacks some of their characters."""
        if row.text.isascii() or all(c in self.codepage for c in set(row.text)):
            return ""
        return "".join(decoding.prose(row.text))

    def doubt_codepage(self, rows: list[Row]) -> None:
        """Bytes do not say what their code page is, but words show when it is the wrong one."""
        is_assumed = self.codepage.is_open and self.codepage.number == CP437.number
        if is_assumed and (rows := [row for row in rows if not row.text.isascii()]):
            from basic.language.listings.misread import why_misread

            if doubt := why_misread(rows):
                self.note(*doubt)

    def note(self, text: str, row: Row) -> None:
        self.notes.setdefault(text, []).append(row.number)

    def report(self, name: str, notify: Callable[[str], object]) -> None:
        for note, places in self.notes.items():
            first, *others = sorted(set(places)) or [0]
            more = f" (and on {len(others)} more)" if others else ""
            notify(f"{name}{f':{first}' if first else ''}: {note}{more}")

    def _repaired(self, row: Row) -> Row:
        text, kinds = _without_typography(row.text)
        for kind in kinds:
            self.note(f"replaced {kind}", row)
        return Row(row.number, text)

    def _admit(self, rows: list[Row]) -> None:
        parts = [decoding.prose(row.text) for row in rows]
        self.codepage.admit("".join(it[0] for it in parts), "".join(it[1] for it in parts))
        self.lacking = [row for row in rows if not all(c in self.codepage for c in set(row.text))]
        lost = {c for row in self.lacking for c in row.text if c not in self.codepage}
        for row in self.lacking:
            self.note(self.codepage.lack_of("".join(sorted(lost))), row)


@lru_cache(LINES_KEPT)  # an editor asks again after each edit
def _without_typography(line: str) -> tuple[str, list[str]]:
    """And the kinds that it had, if it is a numbered line."""
    text, kinds = repair(line)
    if not NUMBERED.match(text):
        return text, []
    if text != (text := decoding.with_basic_signs(text)):
        kinds.add("mathematical signs")
    return text, sorted(kinds)


def as_typed(
    text: str, codepage: Codepage, loose: bool | None, notify: Callable[[str], object]
) -> str:
    """What to type for a paste or a pipe, which may be a listing, commands or answers."""
    mender, typed = Mender(codepage, loose), []
    if re.search(_TYPED_LINE, text):
        text = re.sub(r"\r\n?", "\n", re.sub(r"(?s)(?<=[\r\n])\x1a.*", "", text))
        for row in mender.rows(text.removesuffix("\n") + "\n")[:-1]:
            if NUMBERED.match(row.text):
                typed.append(codepage.decode(mender.encoded(row.text)))
            elif not FENCE.match(row.text):
                typed.append(row.text)
        text = "\n".join(typed) + "\n" * text.endswith("\n")
        mender.report("the typed text", notify)
    text = repaired(text)
    if lacking := codepage.admit(text):
        notify(f"the typed text: {codepage.lack_of(lacking)}")
    return text


_RUN_TOGETHER = (
    "its keywords run together, as in other BASICs, so they were parted (see --as-original)"
)
