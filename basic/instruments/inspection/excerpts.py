"""Lines and parts of lines, as text to show beside the BASIC screen."""

from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.lister import detokenise, list_line

_WIDTH = 76


def line_text(machine: Machine, number: int | None, tokens: bytes) -> str:
    listed = detokenise(tokens) if number is None else list_line(number, tokens)
    glyphs = machine.screen.codepage.glyphs
    return "".join(" " if byte in b"\t\n" else glyphs[byte] for byte in listed)


def with_caret(machine: Machine, statement: Statement, offset: int) -> list[str]:
    """The statement's line, or as much around `offset` as fits a row, and a caret below it."""
    number, tokens = statement.line.number, statement.line.tokens
    text = line_text(machine, number, tokens)
    column = min(len(line_text(machine, number, tokens[:offset])), len(text))
    column += text[column : column + 1] == " "
    if len(text) > _WIDTH and (cut := min(column - _WIDTH // 2, len(text) - _WIDTH + 12)) > 12:
        start = f"{'' if number is None else number} ..."
        text, column = start + text[cut:], column - cut + len(start)
    if len(text) > _WIDTH:
        text = text[: _WIDTH - 3] + "..."
    return [text, " " * column + "^"]


def start_of(statement: Statement) -> int:
    lexemes = statement.span.lexemes
    return lexemes[0].start if lexemes else 0
