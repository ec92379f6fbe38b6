"""Tells a transcript's wording, such as questions and the answers typed, from its results."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from typing import NamedTuple

_Test = Callable[[str], bool]
_DIGIT, _LETTER = re.compile(r"\d"), re.compile(r"[^\W\d]")


class Wording(NamedTuple):
    """Pieces of a transcript, in order."""

    certain: tuple[str, ...] = ()
    possible: tuple[str, ...] = ()  # a wider reading, which an answer has the benefit of


def of_run(pieces: list[str], answers: Container[int], source: str) -> Wording:
    """`pieces` were printed one by one, and those at the indexes `answers` were typed.

    Only the program's `source` shows which digits are spelt out in it, and which worked out.
    """

    @cache
    def is_result(piece: str) -> bool:
        return bool(_DIGIT.search(piece)) and not (_LETTER.search(piece) and piece in source)

    return Wording(*(tuple(read(pieces, answers, is_result)) for read in (_certain, _possible)))


def _possible(pieces: list[str], answers: Container[int], is_result: _Test) -> list[str]:
    """All fixed text, and the whole line that asks, which may be the one above a bare question."""
    found: list[str] = []
    start = above = 0  # of this line and the last, among the pieces
    for index, piece in enumerate(pieces):
        if index not in answers and piece != "\n":
            continue
        line = pieces[start:index]
        asks = index in answers
        is_bare = asks and not any(map(_LETTER.search, line))
        last = pieces[above:start]
        if not (is_bare and any(map(_LETTER.search, last))):
            found += [text for text in last if _is_label(text, is_result(text))]
        else:
            found.append("".join(last))
        if asks:
            found.append("".join([*line, piece]))
        above, start = index + 1 if asks else start, index + 1
    return found + [text for text in pieces[above:] if _is_label(text, is_result(text))]


def _certain(pieces: list[str], answers: Container[int], is_result: _Test) -> Iterator[str]:
    """Questions with their answers, the fixed text that leads up to them, and results' labels."""
    line: list[str] = []
    above: list[str] = []  # what has digits in the lines of fixed text just before this one
    introduction: set[str] | None = None  # such lines before the first question: a title, a menu
    for index, piece in enumerate(pieces):
        if index in answers:
            introduction = set(above) if introduction is None else introduction
            has_words = any(map(_LETTER.search, line))
            yield from (text for text in above if text in introduction or not has_words)
            if line[1:] and _LETTER.search(line[-1]):  # a whole question, after something else
                yield from (text for text in line[:-1] if _is_label(text, is_result(text)))
                del line[:-1]
            yield "".join([*line, piece]).strip()
            line, above = [], []
        elif piece != "\n":
            line.append(piece)
        elif any(map(is_result, line)):
            labels = [text.strip() for text in line if _is_label(text, is_result(text))]
            yield from (text for text in above if introduction is None or text in introduction)
            yield from labels
            line, above = [], []
        else:
            above += [text.strip() for text in line if _DIGIT.search(text)]
            line = []


def _is_label(text: str, is_result: bool) -> bool:
    return not is_result and bool(_DIGIT.search(text))


def guessed(text: str, keys: str) -> Iterator[str]:
    """For a text whose wording was not noted: each line up to an answer from the key script."""
    at = 0
    for answer in filter(None, map(str.strip, re.sub(r"\{.*?\}", "", keys).splitlines())):
        typed = re.escape(answer)
        # A number that is printed has a blank after it, and one that is typed has none.
        for form in (rf"^.*?\? {typed}(?![\w.])", rf"^.*(?<![\d.-]){typed}$"):
            if found := re.compile(form, re.MULTILINE).search(text, at):
                at = found.end()
                yield found[0].strip()
                break


def without(text: str, wording: Iterable[str]) -> str:
    """Each piece is taken out once, in order."""
    kept, at = [], 0
    for piece in filter(None, map(str.strip, wording)):
        if found := re.compile(rf"(?<!\d){re.escape(piece)}(?!\d)").search(text, at):
            kept.append(text[at : found.start()])
            at = found.end()
    return " ".join([*kept, text[at:]])
