"""Statements as text, which every run of the same line can share: nothing here changes."""

from functools import lru_cache

from basic.language.syntax.parser import Parsed, parse
from basic.language.syntax.statements import Span, split

LINES_KEPT = 4096


class Source:
    """One statement's lexemes, and its tree once that is wanted."""

    __slots__ = ("_parsed", "span", "stack_need")

    def __init__(self, span: Span) -> None:
        self.span = span
        self.stack_need: float | None = None  # see runtime/stack_guard.py
        self._parsed: Parsed | None = None

    @property
    def parsed(self) -> Parsed:
        if self._parsed is None:
            self._parsed = parse(self.span)
        return self._parsed


@lru_cache(LINES_KEPT)
def sources(tokens: bytes) -> tuple[Source, ...]:
    """The statements of a line."""
    return tuple(map(Source, split(tokens)))
