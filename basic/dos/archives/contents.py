"""What an archive holds, under DOS's names."""

from collections.abc import Mapping
from typing import NamedTuple

from basic.base.codepages import Codepage
from basic.dos.aliases import Aliases, caseless
from basic.dos.names import dos_name
from basic.dos.volume import DosPath

MOST_BYTES, MOST_ENTRIES, MOST_DEPTH = 64_000_000, 10_000, 32
_MAC_FOLDERS = ("__MACOSX", "RESOURCE.FRK")


class Refusal(Exception):
    """Why an archive will not be opened."""


class Unreadable(NamedTuple):
    """Why one file cannot be read. The rest of the archive still can."""

    reason: str
    size: int  # as its folder states it


class ArchiveEntry(NamedTuple):
    names: tuple[str, ...]  # as DOS would see them, from the top down
    data: bytes | None  # None for a folder
    modified: float
    long_names: tuple[str, ...]  # what later systems call the same path
    fault: Unreadable | None = None

    @property
    def is_hidden(self) -> bool:
        """As on a host folder. A Mac leaves twins of every file in such places."""
        return any(it.startswith(".") or it in _MAC_FOLDERS for it in self.long_names)


class Naming(NamedTuple):
    """How entries got their DOS paths. Changes go by those, so they must outlast a repacking."""

    top: str = ""  # the folder of a zip that is skipped
    aliases: Mapping[str, Mapping[str, str]] = {}  # in every folder, by full name


def check_limits(entries: int, size: int, depth: int = 0) -> None:
    if entries > MOST_ENTRIES:
        raise Refusal(f"it holds more than {MOST_ENTRIES:,} files, which is the limit")
    if size > MOST_BYTES:
        raise Refusal(f"it unpacks to more than {MOST_BYTES // 1_000_000} MB, which is the limit")
    if depth > MOST_DEPTH:
        raise Refusal(f"its folders are more than {MOST_DEPTH} deep, which is the limit")


class Item:
    """A file, or a folder of items by their 8.3 names."""

    def __init__(self, entry: ArchiveEntry, codepage: Codepage) -> None:
        _, self.data, self.modified, self.names, self.fault = entry
        self.items: dict[str, Item] = {}
        self.aliases = Aliases(codepage)

    def find(self, path: DosPath) -> "Item | None":
        item: Item | None = self
        for name in path:
            item = item and item.items.get(name)
        return item


def arrange(entries: list[ArchiveEntry], codepage: Codepage, naming: Naming) -> tuple[Item, Naming]:
    """The root, and `naming` with what is new. Folders that differ only in case are one."""
    faults = [entry.fault for entry in entries if entry.data is not None]
    if faults and faults[0] and all(faults):
        raise Refusal(faults[0].reason)
    root = Item(ArchiveEntry((), None, 0, ()), codepage)
    folders: dict[tuple[str, ...], Item] = {(): root}
    members: dict[Item, dict[str, Item]] = {root: {}}  # by full name

    def add(folder: Item, entry: ArchiveEntry, step: int) -> Item:
        name, long_name = entry.names[step], entry.long_names[step]
        item = Item(entry._replace(long_names=(*folder.names, long_name)), codepage)
        members[folder].setdefault(long_name if name in members[folder] else name, item)
        return item

    for entry in entries:
        folder = root
        for step in range(len(entry.names) - (entry.data is not None)):
            key = tuple(map(caseless, entry.long_names[: step + 1]))
            if key not in folders:
                folders[key] = add(folder, entry._replace(data=None, fault=None), step)
                members[folders[key]] = {}
                check_limits(len(folders), 0, step + 1)
            folder = folders[key]
        if entry.data is not None:
            add(folder, entry, -1)
    aliases = dict(naming.aliases)
    for folder, items in members.items():
        place = "/".join(folder.names)
        aliases[place] = _name_items(folder, items, aliases.get(place, {}))
    return root, naming._replace(aliases=aliases)


def _name_items(folder: Item, items: dict[str, Item], known: Mapping[str, str]) -> dict[str, str]:
    """Returns the aliases. One that is `known` goes to no other file, even if its own has gone."""
    aliases = {name: alias for name, alias in known.items() if dos_name(alias) == alias}
    for name, alias in aliases.items():
        folder.aliases.pair(alias, name)
    folder.aliases.meet(items, lambda: None)
    for name, item in items.items():
        short = folder.aliases.short(name)
        folder.items[short] = item
        folder.aliases.add_synonym(item.names[-1], name)
        if caseless(short) != caseless(name):
            aliases[name] = short
    return aliases
