"""Cuts a line into statements, without parsing them: a bad one is harmless until it is reached."""

from typing import NamedTuple

from basic.language.syntax.scanner import Lexeme, scan


class Span(NamedTuple):
    """One statement's lexemes, and where in the line it ends."""

    lexemes: list[Lexeme]
    end: int
    joined: bool  # no colon comes before it: it follows THEN, ELSE or the comma of NEXT J,I

    @property
    def keyword(self) -> str:
        """The keyword it starts with, if any."""
        first = self.lexemes[:1]
        return first[0].value if first and first[0].kind == "KEYWORD" else ""


def split(code: bytes) -> list[Span]:
    """The statements of a line. Empty ones are left out, unless there is no other."""
    spans = []
    current: list[Lexeme] = []
    joined = False
    for lexeme in scan(code):
        if lexeme.kind == ":":
            spans.append(Span(current, lexeme.start, joined))
            current, joined = [], False
        elif _opens_branch(current) and lexeme.kind != "LINE_NUMBER":
            spans.append(Span(current, lexeme.start, joined))
            current, joined = [lexeme], True
        elif lexeme[:2] == ("SYMBOL", ",") and _names_counter(current):
            spans.append(Span(current, lexeme.start, joined))
            current, joined = [Lexeme("KEYWORD", "NEXT", lexeme.start, lexeme.end)], True
        else:
            current.append(lexeme)
    spans.append(Span(current, len(code), joined))
    return [span for span in spans if span.lexemes] or spans[:1]


def _opens_branch(lexemes: list[Lexeme]) -> bool:
    """After IF, the original takes GOTO for THEN."""
    ends = [lexeme.value for lexeme in lexemes[:1] + lexemes[-1:] if lexeme.kind == "KEYWORD"]
    return ends in (["IF", "THEN"], ["IF", "GOTO"], ["ELSE", "ELSE"])


def _names_counter(lexemes: list[Lexeme]) -> bool:
    return len(lexemes) == 2 and lexemes[0][:2] == ("KEYWORD", "NEXT")
