"""Listings from BASICs that need no blanks around keywords, such as FORI=1TO9."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import pairwise

from basic.base.errors import BasicError
from basic.language.syntax.cruncher import crunch
from basic.language.syntax.scanner import scan
from basic.language.syntax.source import LINES_KEPT, sources
from basic.language.syntax.tokens import OPTIONAL, TOKENS

Spacing = Callable[[bytes], bytes]

# Those BASICs had few keywords: the rest would only be found, wrongly, inside names.
_COMMON = """AND ABS ASC ATN CHR$ CLEAR CLS COS DATA DEF DEFDBL DEFINT DEFSNG DEFSTR DIM ELSE END
    EXP FN FOR GOSUB GOTO IF INKEY$ INPUT INSTR INT LEFT$ LEN LET LINE LOCATE LOG LPRINT MID$ MOD
    NEXT NOT ON OR PEEK POKE PRINT RANDOMIZE READ REM RESTORE RESUME RETURN RIGHT$ RND RUN SGN SIN
    SPC( SQR STEP STOP STR$ STRING$ SWAP TAB( TAN THEN TO USING VAL WEND WHILE"""
# A quick first look, which spares nearly every listing the parsing.
_SUSPECT = re.compile(
    rb"""(?xi) (?:^\s*\d+|:|THEN|ELSE)\s*
        (?:FOR|NEXT|IF|L?PRINT|GOTO|GOSUB|INPUT|DIM|READ|LET|DEF|ON|POKE|LOCATE|DATA|REM)[A-Z\d]
      | (?:THEN|TO|GOSUB|STEP)\d | \d(?:THEN|TO|AND|OR)[A-Z]"""
)


def spacing_for(lines: list[bytes], is_sure: bool = False) -> Spacing | None:
    """What parts a listing's keywords, if it cannot run otherwise.

    A slip or two in a long program is no reason, since it may run well without meeting them.
    Nor are a few in one that traps its errors, which may be what it is about.
    """
    suspects = [line for line in lines if _is_suspect(line)]
    traps = suspects and any(b"ON ERROR GOTO " in line.upper() for line in lines)
    enough = max(1, len(lines) / 4 if traps else min(3, len(lines) / 10))
    cured = (it for it in suspects if not _is_sound(it) and _is_sound(separate_keywords(it)))
    if not is_sure and (len(suspects) < enough or sum(1 for _ in cured) < enough):
        return None
    # A name such as SCORE shows itself in a line that only makes sense as it stands.
    spoilt = [it for it in lines if not _is_sound(separate_keywords(it)) and _is_sound(it)]
    words = (word for line in spoilt for word in scan(crunch(line, from_file=True)[1]))
    names = {word.value.rstrip("$%!#") for word in words if word.kind == "NAME"}
    return partial(separate_keywords, names=frozenset(it for it in names if it[2:]))


@lru_cache(LINES_KEPT)  # an editor asks again after each edit
def _is_suspect(line: bytes) -> bool:
    return bool(_SUSPECT.search(line))


@lru_cache(2 * LINES_KEPT)
def _is_sound(line: bytes) -> bool:
    try:
        statements = sources(crunch(line, from_file=True)[1])
    except BasicError:
        return False
    return not any(it.span.lexemes and it.parsed.fault for it in statements)


@lru_cache(2)
def _pieces(names: frozenset[str]) -> re.Pattern[bytes]:
    def any_of(words: Iterable[str]) -> bytes:
        return "|".join(map(re.escape, sorted(words, key=len, reverse=True))).encode() or b"(?!)"

    keywords = [word for word in TOKENS if word[0].isalpha() and word not in OPTIONAL]
    return re.compile(
        rb"""(?P<text> "[^"]*"? | '.* | &H[0-9A-F]+ | %s )
           | (?P<remark> REM ) .* | (?P<data> DATA ) (?:[^:"]|"[^"]*"?)*
           | (?<![A-Z]) (?:%s) (?![A-Z0-9.])
           | (?P<keyword> %s )"""
        % (any_of(names), any_of(keywords), any_of(_COMMON.split())),
        re.VERBOSE | re.IGNORECASE | re.DOTALL,
    )


@lru_cache(2 * LINES_KEPT)
def separate_keywords(line: bytes, names: frozenset[str] = frozenset()) -> bytes:
    """`line` with a blank wherever a keyword runs into a name, a number or another keyword."""
    edges = [0, *keyword_gaps(line, names), len(line)]
    return b" ".join(line[start:end] for start, end in pairwise(edges))


def keyword_gaps(line: bytes, names: frozenset[str] = frozenset()) -> list[int]:
    gaps = set()
    for match in _pieces(names).finditer(line):
        if group := next((g for g in ("keyword", "remark", "data") if match[g]), None):
            start, end = match.span(group)
            if line[start - 1 : start].isalnum():
                gaps.add(start)
            if re.match(rb"[A-Za-z0-9.]", line[end : end + 1]) and line[end - 1 : end].isalpha():
                gaps |= set() if match[group].upper() == b"FN" else {end}
    return sorted(gaps)
