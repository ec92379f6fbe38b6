"""What the programs beside one hand to it with CHAIN, or lend to it with MERGE, and
whether those that it leads to are there.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from basic.analysis.checker.finding import Finding
from basic.analysis.links import links_of
from basic.analysis.listing import Listing
from basic.analysis.uses import Role, find_uses, named_files, names_used
from basic.base.codepages import Codepage
from basic.base.errors import LoadError
from basic.language.listings.loading import Loader, is_saved_form
from basic.language.listings.reading import Reading
from basic.language.syntax.nodes import Node, String
from basic.language.syntax.tokens import TOKENS
from basic.launch.shelf import Shelf
from basic.launch.target import Target

_LINKS = (TOKENS["CHAIN"], TOKENS["MERGE"])
_MOST_NEIGHBOURS = 1000


class Callers:
    """They are read only if there is a warning that they might answer."""

    def __init__(self, target: Target | None, codepage: Codepage) -> None:
        self._target, self._codepage = target, codepage

    @cached_property
    def merge_it(self) -> bool:
        return any(tree.rule == "merge" or tree.children[0] for _, tree in self._links)

    @cached_property
    def enter_it_midway(self) -> bool:
        return any(tree.rule == "chain" and tree.children[2] for _, tree in self._links)

    @cached_property
    def passed(self) -> set[str]:
        """The full names of the variables that it may be given. ALL hands on what came in, too."""
        names: set[str] = set()
        waiting, seen = list(self._links), set[Path]()
        while waiting:
            caller, tree = waiting.pop()
            names |= names_used(_uses(caller.listing), Role.COMMON)
            if tree.rule == "chain" and tree.children[3] and caller.target.path not in seen:
                seen.add(caller.target.path)
                names |= names_used(_uses(caller.listing), Role.SET)
                waiting += self._links_to(caller.target)
        return names

    def broken_links(self, listing: Listing) -> Iterator[Finding]:
        """A program that is not there may be on another disk, so that is only a warning.

        There is none for a file that is checked by itself.
        """
        if self._target is None or listing.has("chdir"):
            return
        for link in links_of(self._target, listing, self._codepage):
            if link.path and link.lacks_line:
                yield Finding.error(
                    "no-such-line", link.statement, f"{link.path.name} has no line {link.line}"
                )
            elif self._target.drive and not (
                link.path or _may_write(listing, link.name, self._codepage)
            ):
                yield Finding.warning(
                    "no-such-program", link.statement, f'there is no program "{link.name}"'
                )

    @cached_property
    def _links(self) -> list[tuple["_Caller", Node]]:
        return list(self._links_to(self._target)) if self._target else []

    def _links_to(self, target: Target) -> Iterator[tuple["_Caller", Node]]:
        """A CHAIN to a name in a variable counts if this program's name is in some string.

        From another folder, that string has to be a path.
        """
        stem = self._codepage.encode(target.path.stem).upper()
        home, is_drive = target.drive or target.path.parent, target.drive is not None
        stamp = None if is_drive else _stamp(home)
        for caller in _linking_programs(home, is_drive, self._codepage, stamp):
            is_near = caller.target.path.parent == target.path.parent
            sought = stem if is_near else b"\\" + stem
            if caller.target.path == target.path or sought not in caller.text:
                continue
            for statement, operand in named_files(caller.listing):
                tree = statement.parsed.tree
                may_be_it = not isinstance(operand, String) or stem in operand.text.upper()
                if tree and tree.rule in ("chain", "merge") and may_be_it:
                    yield caller, tree


class _Caller(NamedTuple):
    target: Target
    listing: Listing
    text: bytes  # its tokens, in capitals


_uses = lru_cache(64)(find_uses)


def _may_write(listing: Listing, name: str, codepage: Codepage) -> bool:
    """Some programs write the lines that they go on to merge."""
    stem = codepage.encode(name).upper().partition(b".")[0]
    return any(
        statement.span.keyword in ("OPEN", "SAVE", "NAME")
        and isinstance(operand, String)
        and operand.text.upper().partition(b".")[0] == stem
        for statement, operand in named_files(listing)
    )


def _stamp(folder: Path) -> object:
    """It changes when a file there does, as it may while an editor is open."""
    with suppress(OSError), os.scandir(folder) as entries:
        files = (it for it in islice(entries, _MOST_NEIGHBOURS) if it.is_file())
        return frozenset((it.name, it.stat().st_mtime_ns, it.stat().st_size) for it in files)
    return None


@lru_cache(1)
def _linking_programs(
    home: Path, is_drive: bool, codepage: Codepage, stamp: object
) -> list[_Caller]:
    found = []
    for target in _neighbours(home, is_drive, codepage):
        with suppress(LoadError):
            data = target.read()
            may_link = is_saved_form(data) or b"CHAIN" in data.upper() or b"MERGE" in data.upper()
            if may_link and (read := _linking_program(data, codepage)):
                found.append(_Caller(target, *read))
    return found


@lru_cache(_MOST_NEIGHBOURS)
def _linking_program(data: bytes, codepage: Codepage) -> tuple[Listing, bytes] | None:
    program = Loader(Reading(codepage, "pc")).from_bytes(data)
    text = b"\0".join(program.lines.values())
    return (Listing(program), text.upper()) if any(link in text for link in _LINKS) else None


def _neighbours(home: Path, is_drive: bool, codepage: Codepage) -> list[Target]:
    with suppress(LoadError):
        shelf = Shelf(home, codepage)
        return shelf.everything() if is_drive else shelf.at_the_top()[:_MOST_NEIGHBOURS]
    return []
