"""What the manual's page of keywords says of each."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

_HERE = Path(__file__).parent
_PAGES = _HERE / "keywords.md", _HERE.parents[2] / "docs/keywords.md"  # a wheel's; the source's
_ROW = re.compile(r"^\| `(.+?)` \|(.*)\|(.*)\|$", re.MULTILINE)
_WORD = r"[A-Z]{2,}\$?"


class KeywordEntry(NamedTuple):
    form: str
    meaning: str
    ranges: str

    @property
    def words(self) -> list[str]:
        return re.findall(_WORD, self.form)

    @property
    def heads(self) -> list[str]:
        """The words that its forms start with."""
        return re.findall(rf"(?:^\[?|, )({_WORD})", self.form)

    @property
    def markdown(self) -> str:
        prose = ". ".join(it.rstrip(".") for it in (self.meaning, self.ranges) if it)
        return f"`{self.form}`\n\n{prose}."


@cache
def entries() -> list[KeywordEntry]:
    page = next(filter(Path.exists, _PAGES)).read_text("utf-8")
    page = re.sub(r"\[([\w ]+)\]\([\w-]+\.md[^)]*\)", r"\1", page)  # an editor cannot follow these
    return [KeywordEntry(*map(str.strip, cells)) for cells in _ROW.findall(page)]


def entries_for(word: str, first: str = "", following: str = "") -> list[KeywordEntry]:
    """Its statement's `first` word, or the `following` one, tells LINE INPUT from LINE."""
    named = [it for it in entries() if word in it.words]
    own = [it for it in named if word in it.heads]
    if first and first != word:
        return [it for it in named if first in it.heads] or own or named
    return [it for it in own if following in it.words] or own or named
