"""What is said of the word under the cursor, in Markdown."""

import re

from basic.analysis.rows import TextRange
from basic.analysis.uses import Role
from basic.editors.lsp.addresses import describe_address
from basic.editors.lsp.keywords import entries_for
from basic.editors.lsp.mentions import is_parameter
from basic.editors.lsp.navigation import Subject, home_of, subject_at
from basic.editors.lsp.sheet import Sheet
from basic.editors.lsp.suite import Suite
from basic.interpreter.runtime.code import Statement
from basic.language.syntax.scanner import Lexeme
from basic.language.values.types import Type

_DOINGS = {Role.DECLARED: "Dimensioned", Role.SET: "Set", Role.COMMON: "COMMON"}
_MOST_LINES = 12


def hover(suite: Suite, sheet: Sheet, at: TextRange) -> str:
    parts = []
    if subject := subject_at(suite, sheet, at):
        parts += _variable(suite, subject) if isinstance(subject.name, str) else _line(subject)
    if found := sheet.word_at(at):
        statement, word = found
        parts += describe_address(sheet.analysis, statement, word.start)
        if word.kind in ("KEYWORD", "NAME") and not subject:
            parts += _keyword(statement, word)
    return "\n\n".join(parts)


def type_of(name: str) -> str:
    stem = name.partition(" ")[0].removesuffix("()")
    if is_parameter(name):
        return f"{Type(stem[-1]).name.lower()} parameter"
    shape = "function" if name[:2] == "FN" else "array" if name[-2:] == "()" else "variable"
    return f"{Type(stem[-1]).name.lower()} {shape}"


def _keyword(statement: Statement, word: Lexeme) -> list[str]:
    words = statement.span.lexemes
    following = next((str(it.value) for it in words if it.start >= word.end), "")
    name = word.value + "$" * (following == "$")  # INPUT$ is stored as INPUT and $
    return [it.markdown for it in entries_for(name, statement.span.keyword, following)]


def _variable(suite: Suite, subject: Subject) -> list[str]:
    sheet, name = subject.sheet, str(subject.name)
    parts = [f"`{name.partition(' ')[0]}`: {type_of(name)}"]
    sheets = dict.fromkeys([sheet, home_of(suite, sheet, name) or sheet])
    mentions = [(it, it.mentions_of(name)) for it in sheets]
    for each, found in mentions:
        for kind, doing in _DOINGS.items():
            if lines := [it.line for it in found if it.kind is kind]:
                where = "" if each is sheet else f" of `{each.name}`"
                parts.append(f"{doing} in {_listed(lines)}{where}.")
                if name.startswith("FN"):
                    parts[-1] = _quoted(each, lines[0])
    if not any(it.kind is Role.SET for _, found in mentions for it in found):
        parts.append("Not set in this program.")
    return parts


def _line(subject: Subject) -> list[str]:
    sheet, number, span = subject
    if not isinstance(number, int):
        return []
    if number not in sheet.program.lines:
        return [f"There is no line {number}."]
    if span != sheet.label(number):
        return [_quoted(sheet, number)]
    ways: dict[str, list[int]] = {}
    for it in sheet.analysis.flow.references:
        if it.line == number:
            ways.setdefault(it.way.value, []).append(it.statement.line.number or 0)
    return [f"{way.capitalize()} {_listed(lines)}." for way, lines in ways.items()]


def _listed(lines: list[int]) -> str:
    once = list(dict.fromkeys(lines))
    more = f" and {len(once) - _MOST_LINES} more" * (len(once) > _MOST_LINES)
    return ", ".join(map(str, once[:_MOST_LINES])) + more


def _quoted(sheet: Sheet, line: int) -> str:
    text = sheet.rows[sheet.label(line).row].strip()
    fence = "`" * max([3, *(len(it) + 1 for it in re.findall("`+", text))])
    return f"{fence}basic\n{text}\n{fence}"
