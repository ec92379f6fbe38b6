"""The counts of any number of runs, as plain data that can pass between processes."""

from collections.abc import Iterator
from typing import TypedDict

from basic.language.program.store import Program
from basic.language.syntax.source import Source, sources

_NOT_COUNTED = ("REM", "'", "DATA", "ELSE")  # an ELSE is its IF's branch


class Counts(TypedDict):
    """Of one statement."""

    line: int
    row: int  # in the file
    runs: int
    branches: list[int]  # IF: true and false. ON: each line, and then none of them.


Tally = dict[str, dict[str, Counts]]  # by the program's path, and then by `place`


def place(line: int | None, index: int) -> str:
    return f"{line}:{index}"


def blank_counts(program: Program, rows: dict[int, int]) -> Iterator[tuple[str, Counts]]:
    """A tokenised file has no `rows`, so its lines count as the rows of its listing."""
    for ordinal, (number, tokens) in enumerate(program.items(), 1):
        for index, source in enumerate(sources(tokens)):
            if is_counted(source):
                row, branches = rows.get(number, ordinal), [0] * branch_count(source)
                yield place(number, index), Counts(line=number, row=row, runs=0, branches=branches)


def is_counted(source: Source) -> bool:
    return bool(source.span.lexemes) and source.span.lexemes[0].value not in _NOT_COUNTED


def branch_count(source: Source) -> int:
    tree = source.parsed.tree if source.span.keyword in ("IF", "ON") else None
    if tree and tree.rule in ("on_goto", "on_gosub"):
        return len(tree.children)
    return 2 if tree and tree.rule == "if" else 0


def merge(total: Tally, more: Tally | None) -> None:
    for path, statements in (more or {}).items():
        known = total.setdefault(path, {})
        for key, counts in statements.items():
            old = known.get(key)
            known[key] = new = counts.copy()
            if old and len(old["branches"]) == len(new["branches"]):
                new["runs"] += old["runs"]
                new["branches"] = [
                    a + b for a, b in zip(old["branches"], new["branches"], strict=True)
                ]
