"""Feeds one statement's lexemes to Lark, and gets its tree.

The original has no parser: it acts as it reads, so a faulty statement takes effect up to its
fault. To do the same, such a statement is completed with a node that raises when evaluated:
MISSING in place of an operand, or CUT after the last one that was read.

    POKE 1,       poke(1, missing)
    POKE "x"      poke(cut_short("x"), missing)
    KEY(99) UP    switch_event(KEY, cut_short(99), ON)
"""

import itertools
from collections import deque
from typing import Any, NamedTuple

from basic.base.errors import Error
from basic.language.syntax.grammar import END, grammar
from basic.language.syntax.nodes import Node, Token
from basic.language.syntax.scanner import Lexeme, scan
from basic.language.syntax.statements import Span
from basic.language.syntax.tokens import OPTIONAL
from basic.language.values.types import INTEGER, SINGLE, Typed

# What to try, in this order, to bring a faulty statement to an end.
_FILLERS = ("=", "THEN", "TO", ";", "AS", "GOTO", "GOSUB", "ON", ",", "(", "-")
_LONGEST_COMPLETION = 1000


class Fault(NamedTuple):
    """Where in its line a statement stops making sense, and the terminals that would have done."""

    offset: int
    expected: list[str]
    is_trailing: bool  # the statement before it is whole, and its tree holds nothing that raises


class Parsed(NamedTuple):
    tree: Node | None  # None if no part of the statement can take effect
    fault: Fault | None = None


def parse(span: Span) -> Parsed:
    parsed = _Parse(span).run()
    if parsed.tree or not parsed.fault:
        return parsed
    if tree := cut_at_last_operand(span, Error.SYNTAX):
        return Parsed(tree, parsed.fault)
    # A list of names has taken effect as far as its last comma, as in DEFINT A,
    read = [lexeme for lexeme in span.lexemes if lexeme.start < parsed.fault.offset]
    if read and read[-1].value == ",":
        whole = _Parse(span._replace(lexemes=read[:-1])).run()
        if not whole.fault:
            return Parsed(whole.tree, parsed.fault._replace(is_trailing=True))
    return parsed


def cut_at_last_operand(span: Span, error: Error) -> Node | None:
    """A faulty statement's tree as far as its last whole operand, which raises `error`."""
    scout, counts = _Parse(span), []
    for count in itertools.count():
        if scout.accepts("CUT"):
            counts.append(count)
        if not (scout.lexemes and scout.take_lexeme()):
            break
    if not counts:
        return None
    again = _Parse(span)
    for _ in range(counts[-1]):
        again.take_lexeme()
    again.feed("CUT", error)
    return again.fill_in(raises=True)


class _Text(Token):
    """Binding compares tokens all the time, and a string does that far quicker than Lark's."""

    __slots__ = ()
    __eq__, __hash__ = str.__eq__, str.__hash__


class _Parse:
    def __init__(self, span: Span) -> None:
        self.grammar = grammar()
        self.parser = self.grammar.parser()
        self.lexemes = deque(span.lexemes)
        self.end = span.end

    def run(self) -> Parsed:
        while self.lexemes:
            if self.take_lexeme():
                continue
            if not self.feed("_UNREAD", None):
                return self.complete(self.lexemes[0].start)
            break
        return Parsed(self.finish()) if self.accepts(END) else self.complete(self.end)

    def accepts(self, terminal: str) -> bool:
        return self.grammar.accepts(self.parser, terminal)

    def feed(self, terminal: str, value: Any, start: int = 0) -> bool:
        """Gives Lark a token, if it fits here."""
        if not self.accepts(terminal):
            return False
        token = _Text(terminal, value if isinstance(value, str) else terminal, start)
        token.value = value
        self.parser.feed_token(token)
        return True

    def finish(self) -> Node:
        tree: Node = self.parser.feed_token(Token(END, ""), is_end=True)
        return tree

    def take_lexeme(self) -> bool:
        """Feeds the next lexeme as whichever of its readings fits."""
        lexeme = self.lexemes.popleft()
        kind, value, start, _ = lexeme
        if kind == "KEYWORD" and self.take_dollar(lexeme):
            return True
        is_word = kind in ("KEYWORD", "SYMBOL") or (kind == "NAME" and value not in OPTIONAL)
        if is_word and self.feed_word(value, start):
            return True
        if kind not in ("KEYWORD", "SYMBOL") and self.feed(kind, value, start):
            return True
        if kind == "LINE_NUMBER":  # as in IF ERL=100
            if self.feed("NUMBER", Typed(INTEGER if value < 32768 else SINGLE, value), start):
                return True
        elif kind == "NAME" and self.take_prefix(lexeme):
            return True
        self.lexemes.appendleft(lexeme)
        return False

    def feed_word(self, word: str, start: int = 0) -> bool:
        terminal = self.grammar.terminals.get(word)
        return terminal is not None and self.feed(terminal, word, start)

    def take_dollar(self, keyword: Lexeme) -> bool:
        """INPUT$ and a few others are stored as a keyword and then a dollar sign."""
        has_dollar = self.lexemes and self.lexemes[0].value == "$"
        if has_dollar and self.feed_word(keyword.value + "$", keyword.start):
            self.lexemes.popleft()
            return True
        return False

    def take_prefix(self, name: Lexeme) -> bool:
        """A word that is not reserved needs no blank after it: OPEN F$ AS1."""
        for size in range(2, len(name.value)):
            if self.feed_word(name.value[:size]):
                rest = scan(name.value[size:].encode())
                self.lexemes.extendleft(part._replace(start=name.start) for part in reversed(rest))
                return True
        return False

    def complete(self, offset: int) -> Parsed:
        expected = self.grammar.expected(self.parser)
        is_trailing = END in expected and "MISSING" not in expected
        fault = Fault(offset, expected, is_trailing)
        if is_trailing:
            return Parsed(self.finish(), fault)
        code = Error.SYNTAX if self.lexemes else Error.MISSING_OPERAND
        return Parsed(self.fill_in(raises=self.feed("MISSING", code)), fault)

    def fill_in(self, raises: bool) -> Node | None:
        """Brings the statement to an end. It is no use unless some part of it raises."""
        for _ in range(_LONGEST_COMPLETION):
            if raises and self.feed_word("ON"):  # KEY(1 is no start of KEY (1),"text"
                continue
            raises |= self.feed("CUT", Error.SYNTAX)
            if self.accepts(END):
                return self.finish() if raises else None
            if self.feed_word(")"):
                continue
            if self.feed("MISSING", Error.SYNTAX):
                raises = True
            elif not (any(map(self.feed_word, _FILLERS)) or self.feed("LINE_NUMBER", 0)):
                break
        return None
