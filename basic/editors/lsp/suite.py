"""The programs that an editor has open, and those that CHAIN or MERGE joins them to."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from basic.analysis.file_names import file_names
from basic.analysis.links import links_of
from basic.analysis.listing import number_of
from basic.analysis.uses import Kind, named_files, names_used
from basic.base.errors import LoadError
from basic.editors.lsp.mentions import Mention, is_parameter
from basic.editors.lsp.sheet import Sheet
from basic.language.listings.loading import read_file
from basic.language.listings.reading import Reading
from basic.language.syntax.nodes import String
from basic.launch.target import Target


class Join(NamedTuple):
    source: Sheet
    to: Sheet | None  # None if it cannot be found or read
    line: int  # of the CHAIN or MERGE
    merges: bool
    passes_all: bool
    entry: Mention | None = None  # the number of the line at which `to` is started

    def passes(self, name: str) -> bool:
        if self.merges or name.startswith("FN"):
            return self.merges
        return self.passes_all or name in names_used(self.source.analysis.uses, Kind.COMMON)


class Suite:
    """For one request, since files change. What is open is taken as the editor has it."""

    def __init__(self, opened: list[Sheet], reading: Reading) -> None:
        self._reading = reading
        self._sheets: dict[Path, Sheet | None] = {it.path: it for it in opened if it.path}
        self._joins: dict[Sheet, list[Join]] = {}
        self._folders: dict[Path, dict[Path, bytes]] = {}

    def joins_from(self, sheet: Sheet) -> list[Join]:
        if sheet not in self._joins:
            self._joins[sheet] = [*self._named(sheet), *self._guessed(sheet)]
        return self._joins[sheet]

    def joins_to(self, sheet: Sheet) -> Iterator[Join]:
        if sheet.path is None:
            return
        stem = self._reading.codepage.encode(sheet.path.stem).upper()
        for path, data in self._beside(sheet.path).items():
            may_name_it = path in self._sheets or stem in data.upper() or data[:1] == b"\xfe"
            if may_name_it and (other := self._sheet(path)):
                yield from (it for it in self.joins_from(other) if it.to is sheet)

    def sharing(self, sheet: Sheet, subject: int | str) -> list[Sheet]:
        """It, and the programs in which a name is the same variable."""
        found = [sheet]
        for each in found if isinstance(subject, str) and not is_parameter(subject) else ():
            for join in (*self.joins_from(each), *self.joins_to(each)):
                if join.passes(str(subject)):
                    found += {it for it in (join.source, join.to) if it and it not in found}
        return found

    def _named(self, sheet: Sheet) -> Iterator[Join]:
        listing = sheet.analysis.listing
        if sheet.path is None or not listing.has("chain", "merge"):
            return
        for link in links_of(Target(sheet.path), listing, self._reading.codepage):
            if link.statement.span.keyword in ("CHAIN", "MERGE"):
                line, entry = number_of(link.statement), None
                if link.line is not None:
                    word = next(it for it in link.statement.span.lexemes if it.kind == "NUMBER")
                    entry = Mention(link.line, line, word.start, word.end)
                to = self._sheet(link.path.resolve()) if link.path else None
                yield Join(sheet, to, line, link.merges, link.passes_all, entry)

    def _guessed(self, sheet: Sheet) -> Iterator[Join]:
        """A name that is worked out leads to any program that it may be spelt as."""
        listing = sheet.analysis.listing
        for statement, operand in named_files(listing):
            tree, line = statement.parsed.tree, number_of(statement)
            if not tree or tree.rule not in ("chain", "merge") or isinstance(operand, String):
                continue
            texts = (it.text for it in file_names(listing) if it.line == line)
            names = (self._reading.codepage.decode(it).upper() for it in texts)
            stems = {re.split(r"[:\\]", it)[-1].partition(".")[0].strip() for it in names}
            beside = self._beside(sheet.path) if sheet.path else ()
            guesses = [self._sheet(it) for it in beside if it.stem.upper() in stems]
            merges = tree.rule == "merge" or bool(tree.children[0])
            for to in guesses or [None]:
                yield Join(sheet, to, line, merges, merges or bool(tree.children[3]))

    def _beside(self, path: Path) -> dict[Path, bytes]:
        if path.parent not in self._folders:
            files = self._folders[path.parent] = {}
            for each in sorted(path.parent.glob("*.[Bb][Aa][Ss]")):
                with suppress(LoadError):
                    files[each.resolve()] = read_file(each)
        return self._folders[path.parent]

    def _sheet(self, path: Path) -> Sheet | None:
        if path not in self._sheets:
            self._sheets[path] = None
            with suppress(LoadError):
                self._sheets[path] = Sheet.from_disk(path, self._reading)
        return self._sheets[path]
