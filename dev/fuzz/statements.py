"""Random statements, made from the grammar."""

import random
from collections import defaultdict
from functools import cache

from basic.language.syntax.grammar import grammar

PREAMBLES = [
    "REM",
    'SCREEN 1:DIM A(99),I%(99):A$="U9R9":B$="XA$;"',
    "SCREEN 9:DIM A(99),I%(99):VIEW(9,9)-(99,99):WINDOW(0,0)-(1,1)",
    'OPEN "R",1,"F":FIELD 1,9 AS A$:OPEN "O",2,"G":PRINT #2,1:OPEN "I",3,"G"',
    "DEF FNA(X)=X:DEFSTR B:FOR A=1 TO 2:GOSUB 20:NEXT:DATA 1,x",
]
_LEAVES = {
    "NAME": ["A", "A", "B", "I%", "A$", "B$", "D#"],
    "NUMBER": [
        *"00111112237",
        "40",
        "255",
        "256",
        ".5",
        "32767",
        "65535",
        "1E38",
        "1D-38",
        "&HB800",
    ],
    "LINE_NUMBER": ["0", "10", "20", "30", "65529"],
    "STRING": ['""', '"F"', '"R"', '"*.*"', '"SCRN:"', '"KYBD:"', '"#.#"', '"C9"', '"1,2"', '"\\"'],
    "TEXT": ["1,2", '"a",,'],
    "MISSING": [""],
    "CUT": [""],
}


@cache
def _expansions() -> dict[str, list[list[str]]]:
    expansions = defaultdict(list)
    for rule in grammar().rules:
        expansions[rule.origin.name].append([symbol.name for symbol in rule.expansion])
    for text, name in grammar().terminals.items():
        expansions[name].append([f" {text} "])
    return expansions


def _expand(source: random.Random, symbol: str, depth: int) -> str:
    if symbol in _LEAVES:
        return str(source.choice(_LEAVES[symbol]))
    if not (choices := _expansions().get(symbol)):
        return symbol
    if symbol == "expr" and source.random() < 0.4 + 0.1 * depth:
        return _expand(source, source.choice(["NUMBER", "NUMBER", "NUMBER", "NAME", "STRING"]), 0)
    # Left alone, the operators' rules would go on for ever.
    is_recursive = any(symbol in choice for choice in choices) and symbol != "atom"
    choice = (
        min(choices, key=len) if is_recursive and source.random() < 0.85 else source.choice(choices)
    )
    return " ".join(_expand(source, part, depth + (symbol == "expr")) for part in choice)


def random_statement(source: random.Random) -> str:
    """Now and then a word is dropped or the end is cut off."""
    words = _expand(source, "statement", 0).split()
    if words and source.random() < 0.15:
        at = source.randrange(len(words))
        del words[at : source.choice([at + 1, len(words)])]
    return " ".join(words)[:240]


def random_expression(source: random.Random) -> str:
    return " ".join(_expand(source, "expr", 0).split())[:200]
