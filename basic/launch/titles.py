"""What a program calls itself, for a list of programs."""

import re
from collections.abc import Iterator
from itertools import islice

from basic.base.codepages import Codepage
from basic.language.program.store import Program
from basic.language.syntax.scanner import scan

_LINES_READ, _LONGEST = 40, 72
_FRAME = re.compile(r"^[\W_]+|[^\w).!?]+$|[._]{2,}$")
_FILE_NAME = re.compile(r'(?i)^((program|(file ?)?name|title)(\s*:| name)\s*)?(\S+\.(bas|asc)"?)?')
_NO_TITLE = re.compile(
    r"(?i)c\)|((written|modified|adapted|program) )?by\b"
    r"|(copyright|converted|author|version|rev|save|press)\b"
)


def title_of(program: Program, codepage: Codepage) -> str:
    """Its first remark or printed text that reads like a title, as plain text; or else ""."""
    for text in () if program.protected else _texts(program):
        words = " ".join(
            "".join(c if c.isprintable() else " " for c in codepage.decode(text)).split()
        )
        title = _FRAME.sub("", _FILE_NAME.sub("", _FRAME.sub("", words)))
        if sum(map(str.isalpha, title)) > 2 and not _NO_TITLE.match(title):
            return title[:_LONGEST].rstrip()
    return ""


def _texts(program: Program) -> Iterator[bytes]:
    for _, tokens in islice(program.items(), _LINES_READ):
        keyword = ""
        for word in scan(tokens):
            if word.kind == "KEYWORD" and word.value not in ("TAB(", "SPC(", "CHR$", "STRING$"):
                keyword = word.value
            elif (word.kind, keyword) in (("TEXT", "REM"), ("TEXT", "'"), ("STRING", "PRINT")):
                yield word.value.removeprefix(b"\xd9")
