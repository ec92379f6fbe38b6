"""Every place where a program names a line, a variable, an array or a function."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from basic.analysis.line_references import references
from basic.analysis.listing import number_of, rule_of
from basic.analysis.uses import Role
from basic.analysis.whole import Analysis
from basic.interpreter.runtime.code import Statement
from basic.language.syntax.nodes import Definition

# In the string of a DRAW or PLAY, as in "U=SIZE;" and "XTUNE$;".
IN_MACRO = re.compile(rb"(?i)(?:= *|X *(?=[\w.]+\$))([A-Z][A-Z0-9.]*[%!#$]?)( *\([^;]*)? *;")
_NO_VARIABLES = {"AS", "ALL", "APPEND", "OUTPUT", "BASE", "SEG"}


class Mention(NamedTuple):
    """`subject` is a line's number or a full name: A!, B$(), FNC!, or X! in 40 for a parameter."""

    subject: int | str
    line: int
    start: int  # in the line's tokens
    end: int
    kind: Role = Role.READ
    spelling: str = ""  # of a name, without FN


def is_parameter(subject: int | str) -> bool:
    return " in " in str(subject)


def find_mentions(analysis: Analysis) -> list[Mention]:
    known: dict[tuple[Statement, int], tuple[str, Role]] = {}
    for name, uses in analysis.uses.items():
        for use in uses:
            known.setdefault((use.statement, use.offset), (name, use.kind))
    found = [
        Mention(it.line, number, it.lexeme.start, it.lexeme.end)
        for number, code in analysis.listing.program.items()
        for it in references(code)
    ]
    for statement in analysis.listing.statements:
        found += _names(analysis, statement, known)
        if rule_of(statement) in ("draw", "play"):
            found += _in_macros(analysis, statement)
    return sorted(found, key=lambda it: (it.line, it.start))


def _names(
    analysis: Analysis,
    statement: Statement,
    known: dict[tuple[Statement, int], tuple[str, Role]],
) -> Iterator[Mention]:
    """The analysis leaves out parameters, NEXT, ERASE, and whatever follows a fault."""
    words, line, keyword = statement.span.lexemes, number_of(statement), statement.span.keyword
    for at, word in enumerate(words):
        if word.kind != "NAME" or keyword in ("DEFINT", "DEFSNG", "DEFDBL", "DEFSTR"):
            continue
        name, kind = analysis.listing.full_name(word.value), Role.READ
        tree, following = statement.parsed.tree, [it.value for it in words[at + 1 : at + 2]]
        parameters = tree.parameters if isinstance(tree, Definition) else None
        if (statement, word.start) in known:
            name, kind = known[statement, word.start]
        elif parameters and name in map(analysis.listing.full_name, parameters.names):
            is_given = word.start in (getattr(it, "start_pos", 0) for it in parameters.children)
            name, kind = f"{name} in {line}.{statement.index}", Role.SET if is_given else kind
        elif keyword in ("NEXT", "ERASE") or statement.parsed.fault:
            if word.value in _NO_VARIABLES:
                continue
            if at and words[at - 1].value == "FN":
                name = f"FN{name}"
            elif keyword == "ERASE" or following in (["("], ["["]):
                name += "()"
        else:
            continue  # a word like the BF of LINE
        yield Mention(name, line, word.start, word.end, kind, word.value)


def _in_macros(analysis: Analysis, statement: Statement) -> Iterator[Mention]:
    for word in (it for it in statement.span.lexemes if it.kind == "STRING"):
        for match in IN_MACRO.finditer(statement.line.tokens, word.start, word.end):
            spelling = match[1].decode().upper()
            name = analysis.listing.full_name(spelling) + "()" * bool(match[2])
            yield Mention(name, number_of(statement), *match.span(1), Role.READ, spelling)
