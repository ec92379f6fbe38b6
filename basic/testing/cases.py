"""Finds the cases under a path, and the files that belong to each."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from basic.base.codepages import CP437
from basic.base.text import decode
from basic.dos.archives import record

HEADS = (".bas", ".program")
GOLDENS = (".txt", ".png", ".transcript", ".out", ".printer", ".sound", ".summary")
_DRIVES = (".files", ".out")


class Case(NamedTuple):
    """`head` is NAME.bas, or NAME.program, which names a program kept elsewhere.

    A `variant` has the key script NAME.VARIANT.keys, and golden files named likewise.
    A `stand_in` is a program to run in place of the case's own.
    """

    head: Path
    variant: str = ""
    stand_in: Path | None = None

    @property
    def name(self) -> str:
        return str(self.part("").as_posix())

    def part(self, suffix: str) -> Path:
        return self.head.with_name(".".join(filter(None, [self.head.stem, self.variant])) + suffix)

    def has(self, *suffixes: str) -> bool:
        """Whether any of these parts is there."""
        return any(os.path.lexists(self.part(suffix)) for suffix in suffixes)

    def shared_part(self, suffix: str) -> Path:
        """The variant's own, if it has one, or else the program's."""
        own = self.part(suffix)
        return own if os.path.exists(own) else self.head.with_suffix(suffix)

    @property
    def program(self) -> Path:
        if self.stand_in or self.head.suffix != ".program":
            return self.stand_in or self.head
        return self.head.parent / decode(self.head.read_bytes(), CP437)[0].strip()


class Finder:
    """Reads each folder once, however many cases it is asked about."""

    def __init__(self) -> None:
        self._variants: dict[Path, dict[str, list[str]]] = {}  # by folder, and by program's stem
        self._by_keys: dict[Path, dict[Path, list[Case]]] = {}  # by folder, and by key script

    def cases_of(self, head: Path) -> list[Case]:
        if head.parent not in self._variants:
            self._variants[head.parent] = _variants_in(head.parent)
        cases = [Case(head, name) for name in sorted(self._variants[head.parent][head.stem])]
        cases = [c for c in cases if not c.variant or not c.has(*HEADS)]
        plain = Case(head)
        has_goldens = plain.has(".png", ".txt")
        return [plain, *cases] if plain not in cases and (has_goldens or not cases) else cases

    def cases_in(self, folder: Path) -> list[Case]:
        """Not those in the folders below it."""
        heads = [path for path in sorted(folder.iterdir()) if is_head(path, below=folder)]
        return [case for head in heads for case in self.cases_of(head)]

    def typing(self, keys: Path) -> list[Case]:
        """The cases that have this key script."""
        if keys.parent not in self._by_keys:
            found = self._by_keys[keys.parent] = defaultdict(list)
            for case in self.cases_in(keys.parent):
                found[case.part(".keys")].append(case)
        return self._by_keys[keys.parent][keys]


def _variants_in(folder: Path) -> dict[str, list[str]]:
    """A stem may have dots too, so a.b.keys counts both for a and for a.b."""
    variants = defaultdict(list)
    for path in folder.iterdir():
        *words, suffix = path.name.split(".")
        for cut in range(1, len(words) + 1) if suffix == "keys" else ():
            variants[".".join(words[:cut])].append(".".join(words[cut:]))
    return variants


def find_cases(paths: Iterable[Path]) -> list[Case]:
    """A path is a folder, a case's head, or one of its key scripts. Raises OSError."""
    found: list[Case] = []
    finder = Finder()
    for path in paths:
        if path.is_dir():
            heads = [head for head in sorted(_candidates(path)) if is_head(head, below=path)]
            found += [case for head in heads for case in finder.cases_of(head)]
        elif path.suffix == ".keys":
            found += finder.typing(path)
        elif is_head(path, below=path.parent):
            found += finder.cases_of(path)
    return list(dict.fromkeys(found))


def headless_cases(paths: Iterable[Path]) -> list[Case]:
    """Key scripts with no program beside them, which are cases once a program is named."""
    found, finder = [], Finder()
    for path in paths:
        for keys in sorted(_candidates(path)) if path.is_dir() else [path]:
            if keys.suffix == ".keys" and not finder.typing(keys):
                stem, _, variant = keys.stem.partition(".")
                found.append(Case(keys.with_name(f"{stem}.program"), variant))
    return found


def with_neighbours(cases: Iterable[Case]) -> list[Case]:
    """These, and the other cases in their folders."""
    found = list(cases)
    for folder in {case.head.parent for case in found}:
        with suppress(OSError):
            found += Finder().cases_in(folder)
    return list(dict.fromkeys(found))


def is_picked(case: Case, expression: str) -> bool:
    """As with pytest's -k: parts of the name, joined by `and`, `or` and `not`."""

    def holds(term: str) -> bool:
        word = term.removeprefix("not ").strip()
        return fnmatch(case.name.lower(), f"*{word}*") == (word == term)

    choices = " ".join(expression.lower().split()).split(" or ")
    return any(all(map(holds, choice.split(" and "))) for choice in choices)


def _candidates(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.is_symlink() or not path.is_dir():
            yield path
        elif _may_hold_cases(path) and not (record.may_be_in(path) and record.is_in(path)):
            yield from _candidates(path)


def entries_below(folder: Path) -> Iterator[Path]:
    """Unlike `rglob`, this does not pass over a folder that cannot be read."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else []:
        yield path
        if not path.is_symlink():
            yield from entries_below(path)


def is_head(path: Path, below: Path) -> bool:
    """A program on a case's drive is not a case."""
    folders = path.relative_to(below).parents
    return path.suffix.lower() in HEADS and all(map(_may_hold_cases, folders)) and path.is_file()


def _may_hold_cases(folder: Path) -> bool:
    return folder.suffix not in _DRIVES and not folder.name.startswith(".")
