"""A line of a listing as it was written, and where in it each of its tokens came from."""

import re
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from basic.base.text import repair
from basic.language.listings import web
from basic.language.listings.decoding import Row, with_basic_signs
from basic.language.listings.loading import Loader
from basic.language.listings.reading import OWN_WORDS
from basic.language.syntax.cruncher import crunch_with_places
from basic.language.syntax.scanner import scan

LONGEST_READ = 1000  # characters of a line that is too long anyway
_UNIT = re.compile(r"(?s)&#?\w{2,6};|</?\w[^<>]*>|.[\u0300-\u036f]*")


class TextRange(NamedTuple):
    """Rows and columns count from 0, and a column is a character."""

    row: int
    start: int
    end: int

    def holds(self, cursor: "TextRange") -> bool:
        return self.row == cursor.row and self.start <= cursor.start <= self.end


class Word(NamedTuple):
    """A lexeme in the text. Its kind is the scanner's, or LABEL for a line's own number."""

    kind: str
    value: Any
    row: int
    start: int
    end: int
    offset: int  # in the line's tokens

    @property
    def at(self) -> TextRange:
        return TextRange(self.row, self.start, self.end)


class WrittenLine:
    """`text` is the user's own. It has several rows if a line feed carries it on."""

    def __init__(self, text: str, mended: Row, loader: Loader) -> None:
        self.text, self.row = text, mended.number - 1
        read = mended.text[:LONGEST_READ]
        plain, spaced = loader.codepage.encode(read), loader.mender.encoded(read)
        reserved = OWN_WORDS[loader.reading.machine]
        self.number, self.tokens, places = crunch_with_places(spaced, reserved)
        own, unspaced = _before_mending(text, read), _before_parting(plain, spaced)
        self._starts = [own[unspaced[start]][0] for start, _ in places]
        self._ends = [own[unspaced[end - 1]][1] for _, end in places]
        self._first = len(text) - len(text.lstrip(" \t\xa0\ufeff"))
        head = plain[: unspaced[places[0][0]]] if places else plain
        self._label_end = own[max(len(head.rstrip()) - 1, 0)][1]

    @property
    def label(self) -> TextRange:
        return self.span(self._first, self._label_end)

    def span(self, start: int, end: int) -> TextRange:
        """From places in `text`. It stops at the end of the row on which it starts."""
        home = self.text.rfind("\n", 0, start) + 1
        length = len(self.text[start:end].partition("\n")[0])
        return TextRange(
            self.row + self.text.count("\n", 0, home), start - home, start - home + length
        )

    def range_of(self, start: int, end: int) -> TextRange:
        """From offsets in the tokens."""
        first = self._starts[start] if start < len(self._starts) else len(self.text)
        end = min(end, len(self._ends))
        return self.span(first, self._ends[end - 1] if end > start else first)

    @cached_property
    def words(self) -> list[Word]:
        """Without what only the tokens have: the colon before ELSE, the + after WHILE."""
        words = [] if self.number is None else [Word("LABEL", self.number, *self.label, 0)]
        for kind, value, start, end in scan(self.tokens):
            word = Word(kind, value, *self.range_of(start, end), start)
            before = words[-1].value if words and words[-1].at == word.at else None
            if before == ":":
                words[-1] = word
            elif end > start and before != "WHILE":
                words.append(word)
        return words


def _before_parting(plain: bytes, spaced: bytes) -> list[int]:
    """For each byte of `spaced`, its place before blanks were put around the keywords."""
    if plain == spaced:
        return list(range(len(plain) + 1))
    places, place = [], 0
    for byte in spaced:
        places.append(place)
        place += place < len(plain) and plain[place] == byte
    return [*places, place]


def _before_mending(text: str, mended: str) -> list[tuple[int, int]]:
    """For each character of `mended`, the stretch of `text` that it stands for."""
    if text.startswith(mended):
        return [*pairwise(range(len(mended) + 1)), (len(mended), len(mended))]
    places: list[tuple[int, int]] = []
    place = 0
    while len(places) < len(mended) and (unit := _UNIT.match(text, place)):
        if mended.startswith(unit[0], len(places)) or (
            unit[0][0] == "<" and mended.startswith(unit[0][:2], len(places))
        ):
            places.append((place, place := place + 1))
            continue
        bare = web.without_markup(unit[0]) if unit[0][0] in "&<" and unit[0][1:] else unit[0]
        new = repair(bare)[0]
        if not mended.startswith(new, len(places)):
            new = with_basic_signs(new)
        places += [unit.span()] * len(new)
        place = unit.end()
    return places + [(place, place)] * (len(mended) + 1 - len(places))
