"""Where a program's CHAIN, RUN, LOAD and MERGE lead, on the drive that a run would have."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from basic.analysis.file_names import PROGRAM_RULES
from basic.analysis.listing import Listing, rule_of
from basic.analysis.uses import named_files
from basic.base.codepages import Codepage
from basic.base.errors import BasicError, LoadError
from basic.dos.drives import DiskPlace, Drives
from basic.dos.quota import Quota
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.settings import Settings
from basic.language.listings.loading import SIZE_LIMIT, Loader
from basic.language.listings.reading import Reading
from basic.language.program.store import Program
from basic.language.syntax.nodes import Node, String
from basic.language.values.formatting import literal_text
from basic.launch.shelf import volume_of
from basic.launch.target import Target


class Link(NamedTuple):
    statement: Statement
    name: str  # as it is written
    path: Path | None  # None if there is no such file
    program: Program | None  # None if it cannot be read either
    line: int | None  # at which a CHAIN starts it
    merges: bool
    passes_all: bool

    @property
    def lacks_line(self) -> bool:
        """After a merge the line may be one of the caller's own."""
        if self.program is None or self.line is None or self.merges:
            return False
        return self.line not in self.program.lines


def links_of(
    target: Target, listing: Listing, codepage: Codepage, loads: bool = True
) -> Iterator[Link]:
    """Those whose name is spelt out. Unless it `loads` them, they have no `program`."""
    drives: list[Drives] = []
    for statement, operand in named_files(listing):
        tree = statement.parsed.tree
        if not (tree and rule_of(statement) in PROGRAM_RULES and isinstance(operand, String)):
            continue
        drives = drives or list(_drives(target, listing.program, codepage))
        place = next(filter(None, (_find(it, operand.text) for it in drives)), None)
        merges, _, line, passes_all = tree.children[:4] if tree.rule == "chain" else [None] * 4
        yield Link(
            statement,
            codepage.decode(operand.text),
            Path(str(place)) if place else None,
            _load(place, codepage) if place and loads else None,
            _constant(statement, line),
            bool(merges) or tree.rule == "merge",
            bool(passes_all),
        )


def _constant(statement: Statement, operand: Node | None) -> int | None:
    if not operand or operand.rule != "number":
        return None
    word = next(it for it in statement.span.lexemes if it.kind == "NUMBER")
    digits = literal_text(*word.value).rstrip(b"!#")
    return int(digits) if digits.isdigit() else None


def _drives(target: Target, program: Program, codepage: Codepage) -> Iterator[Drives]:
    """As started from its collection, and by itself. Any floppy it names may be this one."""
    for start in (target, Target(target.path)) if target.data is None else (target,):
        settings = start.settings(program, Settings(codepage=codepage))
        volume = _volume(settings.mounts["C"].absolute(), codepage)
        yield Drives(dict.fromkeys("ABCD", volume), codepage, Quota(0), settings.folder)


_volume = lru_cache(8)(volume_of)


def _find(drives: Drives, name: bytes) -> DiskPlace | None:
    with suppress(BasicError):
        return drives.existing(name, b"BAS")
    return None


def _load(place: DiskPlace, codepage: Codepage) -> Program | None:
    with suppress(BasicError, LoadError):
        return _program(place.read(SIZE_LIMIT + 1), codepage)
    return None


@lru_cache(16)  # a whole suite leads back to its menu
def _program(data: bytes, codepage: Codepage) -> Program:
    return Loader(Reading(codepage)).from_bytes(data)
