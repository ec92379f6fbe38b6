"""Names the other BASICs, whose programs also end in .BAS, by their telltale forms.

Some of the forms are good GW-BASIC too, so ask only about what has already gone wrong.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from basic.base.patterns import lazy_pattern
from basic.language.program.store import Program
from basic.language.syntax.source import LINES_KEPT
from basic.language.syntax.statements import split

_QUOTED = lazy_pattern(r"""(?i)("[^"]*"?)|(?:'|\bREM\b|\bDATA\b).*""")
_START = r"(?i)(?:^\s*\d*|:|\bTHEN|\bELSE)\s*"
_END = r"\s*(?::|$|ELSE\b)"
_OPERAND = r"\s+[\w(#\"]"
_NUMBER = r"(?:\s*\d+|\s+[A-Z(][^=:]*?)"

# Each pattern starts a statement. A form with no name is called by its first group.
_TELLTALES = (
    ("QBasic", "DO...LOOP", rf"(?:DO|LOOP)(?:\s+(?:WHILE|UNTIL)\b|{_END})"),
    ("QBasic", "a block IF", rf"END\s*IF{_END}|ELSEIF\s.*\bTHEN\b"),
    ("QBasic", "SUB and FUNCTION", r"(?:DECLARE|END|EXIT)\s+(?:SUB|FUNCTION)\b"),
    ("QBasic", "SUB and FUNCTION", r"(?:SUB|FUNCTION)\s+[A-Z]"),
    ("QBasic", "SELECT CASE", r"SELECT\s+CASE\b|END\s+SELECT\b|CASE\s+[\w-]"),
    ("QBasic", "a typed declaration", r"(?:RE)?DIM\s+SHARED\s|CONST\s+\w\S*\s*=|END\s+TYPE\b"),
    ("QBasic", "a typed declaration", r"DIM\s.*\bAS\s+(?:INTEGER|LONG|SINGLE|DOUBLE|STRING)\b"),
    ("QBasic", "EXIT FOR or EXIT DO", r"EXIT\s+(?:FOR|DO)\b"),
    ("QBasic", "a label", rf"GO(?:TO|SUB)\s+(?![\dLO]+\b)[A-Z][\w.]*{_END}"),
    ("Applesoft", "", rf"(HOME|TEXT|HGR2?|GR|NORMAL|INVERSE|FLASH){_END}"),
    ("Applesoft", "", rf"([HV]TAB|HPLOT|[HV]LIN){_NUMBER}(?:,|\s*TO|\s*AT|{_END})"),
    ("Applesoft", "", r"(ONERR\s*GOTO|PR#|CALL\s*-\s*\d+)(?!\s*=)"),
    ("Applesoft or Commodore BASIC", "GET for a key", rf"GET\s*[A-Z]\w?\${_END}"),
    ("Commodore BASIC", "", rf"(SYS)\s*\(?\d|(CLR){_END}|(OPEN)\s*\d+\s*,\s*\d"),
    ("TRS-80 BASIC", "", r"(PRINT\s*@)|((?:RE)?SET)\s*\([^=:]*,[^=:]*\)" + _END),
    ("TRS-80 BASIC", "", rf'(CMD)\s*""|(PMODE|PCLS|PCLEAR)\s*(?:\d+\s*,|\d*{_END})'),
    ("Atari BASIC", "", rf"(GRAPHICS|SETCOLOR|DRAWTO|POSITION|TRAP){_NUMBER}(?:[,+]|{_END})"),
    (
        "Atari BASIC",
        "SOUND with a voice first",
        r"SOUND\s*[0-3](?:(?:,[^,:]+){2},\s*[A-Z]|(?:,0){3})",
    ),
    ("Atari BASIC", "SOUND with a voice first", rf"SOUND(?:[^,:]+,){{3}}\s*(?:[4-9]|1\d){_END}"),
    ("TI BASIC", "", r"(CALL\s+(?:CLEAR|SCREEN|COLOR|SOUND|KEY|[HVG]?CHAR|JOYST|SPRITE))\b"),
    ("TI BASIC", "", r"((?:DISPLAY|ACCEPT)\s+AT)\s*\("),
    ("Sinclair BASIC", "", rf"(PRINT\s+AT){_OPERAND}|(BORDER|PAPER|INK|PAUSE)\s+\w+{_END}"),
    ("Sinclair BASIC", "", r"(RAND(?:OMIZE)?\s+USR)\s+\d+\s*$|(UNPLOT)\s+\w"),
    ("Applesoft, Atari or Sinclair BASIC", "", r"(PLOT)\s+[^=:]+,"),
    ("MBASIC for CP/M", "", r"(NULL)\s+\d"),
    ("CBASIC", "", rf"(IF\s+END\s*#|READ\s*#|%INCLUDE|%CHAIN)|(FEND|LPRINTER|CONSOLE){_END}"),
    ("CBASIC", "", rf'(FILE)\s+(?:[\w.]+\$|"")(?:[,(]|{_END})|(CREATE)\s.*\sAS\s'),
)

# A TRS-80's PRINT, GOTO, GOSUB and = with their operands. It keeps its numbers as text.
_TRS_80_STATEMENT = lazy_pattern(
    rb'(?s)^(?:[^\x8f]*:)? *(?:\xb2 *["@A-Z]|[\x8d\x91] *\d|\x81? *[A-Z][A-Z\d]*[$%!#]? *\xd5)'
)
_BINARY_NUMBER = lazy_pattern(rb"[\x0b-\x1f]")


class Telltale(NamedTuple):
    basic: str
    form: str

    @property
    def listing(self) -> str:
        return f"{'an' if self.basic[0] in 'AM' else 'a'} {self.basic} listing ({self.form})"

    def __str__(self) -> str:
        return f"this looks like {self.basic} ({self.form}), which GW-BASIC cannot run"


def code_of(line: str) -> str:
    """With its strings emptied, and no remark or DATA."""
    return _QUOTED.sub(lambda match: '""' if match[1] else "", line[:500])


@lru_cache(LINES_KEPT)  # an editor asks again after each edit
def telltale(line: str) -> Telltale | None:
    code = code_of(line)
    for basic, form, pattern in _TELLTALES:
        if match := re.search(f"{_START}(?:{pattern})", code):
            return Telltale(basic, form or match[match.lastindex or 0].upper())
    return None


def whose(lines: Iterable[str]) -> Telltale | None:
    """The BASIC of which a listing has the most forms, with up to three of them."""
    forms: dict[str, list[str]] = {}
    for basic, form in dict.fromkeys(filter(None, map(telltale, lines))):
        forms.setdefault(basic, []).append(form)
    if not forms:
        return None
    basic = max(forms, key=lambda basic: len(forms[basic]))
    return Telltale(basic, "; ".join(forms[basic][:3]))


def whose_tokens(data: bytes, program: Program) -> str | None:
    """The other BASIC that tokenised a file. They all start theirs with FF, as ours does."""
    if _has_mbasic_tokens(program):
        return "CP/M's MBASIC"
    codes = [re.sub(rb'"[^"]*"?', b'"', code) for code in program.lines.values()]
    if any(map(_TRS_80_STATEMENT.search, codes)) and not any(map(_BINARY_NUMBER.search, codes)):
        return "TRS-80 BASIC"
    if int.from_bytes(data[1:3]) == len(data) - 3 and data.endswith(bytes(3)):  # its own length
        return "the TRS-80 Color Computer's BASIC"
    return None


def _has_mbasic_tokens(program: Program) -> bool:
    """MBASIC's = and THEN have the bytes of our XOR and STEP, and nothing has that of our =."""
    is_misread = False
    for tokens in program.lines.values():
        for span in split(tokens):
            words = {it.value for it in span.lexemes if it.kind == "KEYWORD"}
            if "=" in words:
                return False
            assigns = span.keyword in ("", "LET", "FOR", "DEF")
            is_misread |= (assigns and "XOR" in words) or {"IF", "STEP"} <= words
    return is_misread
