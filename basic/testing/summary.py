"""NAME.summary: how a run ended, what it deleted and made, and which files are the case's own.

It is a stored format, whose lines may also start with `then at Ok:` and `removed folder:`.

    pybasic golden case, version 2
    ended: error 53, File not found in 120
    deleted: MASTER.DAT
    made folder: BACKUP
    golden: .txt
    golden: .out/BACKUP/MASTER.DAT

A case of version 1 has none, so its ending is not compared. Version 3 is transcript-only, with a
`wording:` line for each part that --match numbers passes over. An earlier transcript that shows
keys typed at Ok still types them, until it is updated.
"""

from collections.abc import Iterable
from typing import NamedTuple

from basic.testing.cases import Case
from basic.testing.contents import read_text, significant_lines

_HEADING, _GOLDEN, _WORDING = "pybasic golden case, version ", "golden: ", "wording: "


class Summary(NamedTuple):
    facts: list[str]
    goldens: list[str]  # what follows NAME, as in .txt and .out/SCORES.TXT
    wording: list[str] | None = None  # only a transcript-only case of version 3 has it

    def text(self) -> str:
        lines = [f"{_HEADING}{2 if self.wording is None else 3}", *self.facts]
        lines += [_WORDING + text for text in self.wording or () if text]
        lines += [_GOLDEN + name for name in self.goldens]
        return "".join(line + "\n" for line in lines)

    def lists(self, suffix: str) -> bool:
        return any(name.partition("/")[0] == suffix for name in self.goldens)


def read_summary(case: Case) -> Summary | None:
    """None if there is none, or if the file is something else. Raises ValueError and OSError."""
    path = case.part(".summary")
    try:
        heading, *lines = significant_lines(read_text(path))
    except ValueError:
        return None
    if not heading.startswith(_HEADING):
        return None
    if (version := heading.removeprefix(_HEADING)) not in ("2", "3"):
        raise ValueError(f"{path} was written by a newer pybasic")
    goldens = [line.removeprefix(_GOLDEN) for line in lines if line.startswith(_GOLDEN)]
    wording = [line.removeprefix(_WORDING) for line in lines if line.startswith(_WORDING)]
    rest = [line for line in lines if line and not line.startswith((_GOLDEN, _WORDING))]
    return Summary(rest, goldens, wording if version == "3" else None)


def is_pinned(case: Case, suffix: str) -> bool:
    """Whether this part is there to be compared. With no summary, any that is there is."""
    summary = read_summary(case)
    return case.has(suffix) and (not summary or summary.lists(suffix))


def facts(label: str, names: Iterable[str]) -> list[str]:
    return [f"{label}: {name}" for name in sorted(names)]
