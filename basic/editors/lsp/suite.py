"""The programs that an editor has open, and those that CHAIN or MERGE joins them to."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from basic.analysis.file_names import GAP, file_names
from basic.analysis.links import links_of
from basic.analysis.listing import number_of
from basic.analysis.uses import named_files
from basic.base.errors import LoadError
from basic.editors.lsp.mentions import Mention, is_parameter
from basic.editors.lsp.sheet import Sheet
from basic.language.listings.loading import read_file
from basic.language.listings.reading import Reading
from basic.language.syntax.nodes import String
from basic.launch.target import Target


class Join(NamedTuple):
    source: Sheet
    to: Path | None  # None if it cannot be found
    line: int  # of the CHAIN or MERGE
    merges: bool
    passes_all: bool
    entry: Mention | None = None  # the number of the line at which `to` is started

    def passes(self, name: str) -> bool:
        if self.merges or name.startswith("FN"):
            return self.merges
        return self.passes_all or name in self.source.common


class Suite:
    """For one request, since files change. What is open is taken as the editor has it."""

    def __init__(self, opened: list[Sheet], reading: Reading) -> None:
        self._reading = reading
        self._sheets: dict[Path, Sheet | None] = {it.path: it for it in opened if it.path}
        self._opened = set(self._sheets)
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
            may_name_it = path in self._opened or stem in data or data[:1] == b"\xfe"  # protected
            if may_name_it and (other := self.sheet(path)):
                yield from (it for it in self.joins_from(other) if it.to == sheet.path)

    def sharing(self, sheet: Sheet, subject: int | str) -> Iterator[Sheet]:
        """It, then the programs in which a name is the same variable, nearest first."""
        yield sheet
        found = [sheet]
        for each in found if isinstance(subject, str) and not is_parameter(subject) else ():
            for join in chain(self.joins_to(each), self.joins_from(each)):
                if join.passes(str(subject)):
                    other = self.sheet(join.to) if join.source is each else join.source
                    if other and other not in found:
                        found.append(other)
                        yield other

    def _named(self, sheet: Sheet) -> Iterator[Join]:
        if sheet.path is None:
            return
        for link in links_of(Target(sheet.path), sheet.linking, sheet.codepage, loads=False):
            if link.statement.span.keyword in ("CHAIN", "MERGE"):
                line, entry = number_of(link.statement), None
                if link.line is not None:
                    word = next(it for it in link.statement.span.lexemes if it.kind == "NUMBER")
                    entry = Mention(link.line, line, word.start, word.end)
                to = link.path.resolve() if link.path else None
                yield Join(sheet, to, line, link.merges, link.passes_all, entry)

    def _guessed(self, sheet: Sheet) -> Iterator[Join]:
        """A name that is worked out leads to any program that it may be spelt as."""
        for statement, operand in named_files(sheet.linking):
            tree, line = statement.parsed.tree, number_of(statement)
            if not tree or tree.rule not in ("chain", "merge") or isinstance(operand, String):
                continue
            texts = [it.text for it in file_names(sheet.analysis.listing) if it.line == line]
            names = (self._reading.codepage.decode(it).upper() for it in texts)
            stems = {re.split(r"[:\\]", it)[-1].partition(".")[0].strip() for it in names}
            beside = self._beside(sheet.path) if sheet.path else ()
            guesses: list[Path | None] = [it for it in beside if it.stem.upper() in stems]
            merges = tree.rule == "merge" or bool(tree.children[0])
            if not guesses or any(GAP in it for it in texts):
                guesses.append(None)
            for to in guesses:
                yield Join(sheet, to, line, merges, merges or bool(tree.children[3]))

    def _beside(self, path: Path) -> dict[Path, bytes]:
        if path.parent not in self._folders:
            files = self._folders[path.parent] = {}
            for each in sorted(path.parent.glob("*.[Bb][Aa][Ss]")):
                with suppress(LoadError):
                    files[each.resolve()] = read_file(each).upper()
        return self._folders[path.parent]

    def sheet(self, path: Path | None) -> Sheet | None:
        """None if it cannot be read."""
        if path is None:
            return None
        if path not in self._sheets:
            self._sheets[path] = None
            with suppress(LoadError):
                self._sheets[path] = Sheet.from_disk(path, self._reading)
        return self._sheets[path]
