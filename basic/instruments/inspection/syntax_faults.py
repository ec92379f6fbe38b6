"""Why a statement does not parse, in words."""

from contextlib import suppress
from difflib import get_close_matches

from basic.base.errors import BasicError
from basic.interpreter.runtime.code import Statement
from basic.language.syntax.cruncher import crunch
from basic.language.syntax.grammar import END, grammar
from basic.language.syntax.lister import detokenise
from basic.language.syntax.loose import separate_keywords
from basic.language.syntax.parser import Fault, parse
from basic.language.syntax.scanner import Lexeme
from basic.language.syntax.statements import split
from basic.language.syntax.tokens import TOKENS

_OPERATORS = {*"+-*/\\^<=>([", "AND", "OR", "XOR", "EQV", "IMP", "MOD"}
_DESCRIPTIONS = {
    END: "the end of the statement",
    "NAME": "a variable",
    "NUMBER": "a number",
    "LINE_NUMBER": "a line number",
    "STRING": "a string",
}
_JOINING_WORDS = {"THEN", "TO", "ELSE", "GOTO", "GOSUB", "REM", "'", "NOT", "USING", "FN"}
_AFTER_A_NAME = _OPERATORS | {"", ",", ";", ")", "THEN", "TO"}
_SUFFIXES = ("$", "%", "!")


def diagnose(statement: Statement, fault: Fault) -> tuple[int, str]:
    """Where to point, and what to say."""
    lexemes = statement.span.lexemes
    if _runs_keywords_together(statement):
        return (
            fault.offset,
            "keywords run together, as in other BASICs; add blanks, or give --loose-keywords",
        )
    if reserved := _reserved_word(lexemes, fault):
        return reserved
    return fault.offset, f"syntax error: {_expectation(lexemes, fault)}"


def _reserved_word(lexemes: list[Lexeme], fault: Fault) -> tuple[int, str] | None:
    """A keyword that was meant as a name."""
    at = sum(lexeme.start < fault.offset for lexeme in lexemes)
    for index, (kind, word, start, end) in enumerate(lexemes[: at + 1]):
        following = lexemes[index + 1] if lexemes[index + 1 :] else None
        after = following.value if following else ""
        if kind != "KEYWORD" or not word[0].isalpha() or word in _OPERATORS:
            continue
        if word == "FN" and index == at and following and following.start == end:
            return (
                start,
                "a name that starts with FN is a function's; choose another for a variable",
            )
        has_suffix = after in _SUFFIXES and index >= at - 1
        is_assigned = after == "=" and not index and at <= 1
        lacks_bracket = index == at - 1 and fault.expected == ["LPAR"] and after in _AFTER_A_NAME
        stands_for_name = index == at and "NAME" in fault.expected and after in _AFTER_A_NAME
        if word not in _JOINING_WORDS and (
            has_suffix or is_assigned or lacks_bracket or (stands_for_name and index)
        ):
            name = word + after * has_suffix
            return start, f"{word} is a reserved word, so {name} cannot be a variable; rename it"
    return None


def _expectation(lexemes: list[Lexeme], fault: Fault) -> str:
    expected, first = set(fault.expected) - {"MISSING", "CUT"}, lexemes[0]
    if first.kind == "NAME" and "EQUAL" in expected and len(expected) <= 3:
        guesses = get_close_matches(first.value, list(TOKENS), 1, 0.75)
        cure = f"did you mean {guesses[0]}?" if guesses else "expected = if it is a variable"
        return f"{first.value} is no statement; {cure}"
    if fault.offset == first.start:
        return "expected a statement"
    spelt = {name: text for text, name in grammar().terminals.items()}
    choices = []
    if {"NUMBER", "STRING"} <= expected:
        choices, expected = ["an expression"], expected & {"COMMA", "SEMICOLON", END}
    if "STAR" in expected:
        operators = {name for name in expected if spelt.get(name) in _OPERATORS}
        choices, expected = ["an operator"], expected - operators
    choices[:0] = sorted(
        _DESCRIPTIONS.get(name) or f'"{spelt.get(name, name)}"' for name in expected
    )
    listed = " or ".join(filter(None, [", ".join(choices[:-1]), *choices[-1:]]))
    return f"expected {listed}"


def _runs_keywords_together(statement: Statement) -> bool:
    line = detokenise(statement.line.tokens)
    return (spaced := separate_keywords(line)) != line and parses(spaced)


def parses(code: bytes) -> bool:
    """Whether this text, which has no line number, is all sound statements."""
    with suppress(BasicError):
        spans = split(crunch(b":" + code)[1])
        return not any(span.lexemes and parse(span).fault for span in spans)
    return False
