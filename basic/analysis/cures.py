"""Quick fixes: the edits that cure a finding, where that is known."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from basic.analysis.rows import TextRange, Word
from basic.base.text import repair
from basic.language.listings.decoding import with_basic_signs
from basic.language.listings.slips import as_digits
from basic.language.syntax.cruncher import crunch_with_places
from basic.language.syntax.loose import keyword_gaps
from basic.language.syntax.source import sources
from basic.language.syntax.tokens import LAST_LINE_NUMBER, LONGEST_LINE

_MEANT = re.compile(r"did you mean (?:FN)?([^?(]+)|closes the FOR (\S+)")
_LETTERED = re.compile(r"(\w+) seems to (?:have the letter|stand for)")
_QUOTE_PLACES = re.compile(r"(?i)(?<! )(?= *(?:THEN|GOTO|AND|OR)\b|[),;:])|(?<=[=(])")
_MOST_TRIES = 20


class Edit(NamedTuple):
    at: TextRange
    text: str


class Fix(NamedTuple):
    title: str
    edits: tuple[Edit, ...]


def applied(text: str, edits: Iterable[Edit]) -> str:
    """They are all in the one row `text`."""
    for (_, start, end), new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def cures(code: str, message: str, at: TextRange, text: str, words: list[Word]) -> tuple[Fix, ...]:
    """For a finding in the row `text`."""
    meant = _MEANT.search(message)
    if code == "letter-for-digit":
        return _digits(message, at.row, text)
    if code == "doubled-sign":
        signs = [it for it in words if it.start >= at.start and it.value in ("=", "<", ">")]
        again = (b for a, b in pairwise(signs[:3]) if a.value == b.value)
        return tuple(_fix(f"Write {it.value} once", *it.at, "") for it in islice(again, 1))
    if meant:
        name = meant[1] or meant[2]
        wrong = (
            message.removeprefix("syntax error: ").split()[0] if code == "syntax" else None
        )  # a word before the fault
        names = [it for it in words if it.kind == "NAME" and it.start <= at.start]
        names = [it for it in names if it.value == wrong or (not wrong and it.start == at.start)]
        return tuple(_fix(f"Change to {name}", *it.at, name) for it in names[-1:])
    return _syntax_cures(at, text) if code == "syntax" and len(text) <= LONGEST_LINE else ()


def numbering(at: TextRange, above: int, below: int | None) -> tuple[Fix, ...]:
    """For a row with no number, between lines with those."""
    if not (number := number_between(above, below)):
        return ()
    return (_fix(f"Number it {number}", at.row, at.start, at.start, f"{number} "),)


def number_between(above: int, below: int | None) -> int | None:
    limit = LAST_LINE_NUMBER + 1 if below is None else below
    number = above + 10 if above + 10 < limit else (above + limit) // 2
    return number if above < number < limit else None


def joining(row: int, rows: list[str]) -> tuple[Fix, ...]:
    """The row is left empty, since an edit stays within one."""
    above, text = rows[row - 1] if row else "", rows[row].strip()
    if not above.strip() or len(above) + len(text) >= LONGEST_LINE:
        return ()
    end, whole = TextRange(row - 1, len(above), len(above)), TextRange(row, 0, len(rows[row]))
    moved = Edit(end, " " * (not above.endswith(" ")) + text)
    return (Fix("Join it to the row above", (moved, Edit(whole, ""))),)


def _fix(title: str, row: int, start: int, end: int, text: str) -> Fix:
    return Fix(title, (Edit(TextRange(row, start, end), text),))


def _digits(message: str, row: int, text: str) -> tuple[Fix, ...]:
    lettered = _LETTERED.search(message)
    word, digits = (lettered[1], as_digits(lettered[1])) if lettered else ("1", "I")
    lead = r"(?<![\w.&])" if lettered else r"NEXT\s*"
    pieces = re.finditer(
        rf"""(?i)["“][^"”]*["”]?|(?:'|\bREM\b).*|{lead}({word})(?![\w$%!#(])""", text
    )
    edits = tuple(Edit(TextRange(row, *it.span(1)), digits) for it in pieces if it[1])
    return (Fix(f"Change {word} to {digits}", edits),) if edits else ()


@lru_cache(1024)
def _syntax_cures(at: TextRange, text: str) -> tuple[Fix, ...]:
    """The first guess that leaves the row with fewer faults."""
    faults = _count_faults(text)
    for fix in islice(_guesses(at, text), _MOST_TRIES):
        if _count_faults(applied(text, fix.edits)) < faults:
            return (fix,)
    return ()


def _guesses(at: TextRange, text: str) -> Iterator[Fix]:
    row, place = at.row, len(text[: at.start].rstrip())
    if gaps := keyword_gaps(text.encode("ascii", "replace")):
        yield Fix("Part the keywords", tuple(Edit(TextRange(row, gap, gap), " ") for gap in gaps))
    if _mended(text).count('"') % 2:
        for it in _QUOTE_PLACES.finditer(text):
            yield _fix('Add the missing "', row, *it.span(), '"')
    for count in (1, 2, 3):
        yield _fix(f"Add the missing {')' * count}", row, place, place, ")" * count)
    if text[at.start : at.end] == ")":
        yield _fix("Remove this )", *at, "")
    if at.end > at.start and text[at.start] != ":":
        yield _fix("Add the missing THEN", row, place, at.start, " THEN ")
        if text[at.start].isalpha():
            yield _fix("Add the missing colon", row, place, place, ":")


def _mended(text: str) -> str:
    return with_basic_signs(repair(text)[0])


def _count_faults(text: str) -> int:
    tokens = crunch_with_places(_mended(text).encode("ascii", "replace"))[1]
    return sum(bool(it.span.lexemes and it.parsed.fault) for it in sources(tokens))
