"""The names of the files that a program may need, as far as its text spells them out.

For `F$="MAP": OPEN F$+".DAT" FOR INPUT AS 1` that is MAP.DAT. What only a run could tell is a GAP.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from basic.analysis.listing import Listing, number_of, rule_of
from basic.analysis.uses import named_files
from basic.language.syntax.nodes import Arithmetic, Brackets, Element, Let, Node, String, Variable

GAP = b"\0"
PROGRAM_RULES = "chain", "run_file", "load", "merge"
_NEED_NO_FILE = "save", "bsave", "files", "shell", "mkdir", "rmdir"
_MOST_STEPS, _MOST_SPELLINGS = 3, 2000


class FileName(NamedTuple):
    text: bytes
    rule: str  # of the statement
    line: int


def file_names(listing: Listing) -> Iterator[FileName]:
    """Not of files that are only made afresh."""
    sources = _sources(listing)

    @cache
    def held_by(variable: str, steps: int) -> set[bytes]:
        found = (it for source in sources[variable] for it in spellings(source, steps - 1))
        return set(islice(found, _MOST_SPELLINGS if steps else 0)) or {GAP}

    def spellings(node: Node | bytes, steps: int) -> list[bytes]:
        match node:
            case bytes():
                return [node]
            case String():
                return [node.text]
            case Brackets():
                return spellings(node.inner, steps)
            case Variable() | Element():
                return sorted(held_by(listing.full_name(node.name), steps))
            case Arithmetic():
                pairs = product(spellings(node.left, steps), spellings(node.right, steps))
                return [b"".join(pair)[:255] for pair in islice(pairs, _MOST_SPELLINGS)]
        return [GAP]

    for statement, operand in named_files(listing):
        if statement.parsed.tree and not _only_writes(statement.parsed.tree):
            for text in spellings(operand, _MOST_STEPS):
                yield FileName(text, rule_of(statement), number_of(statement))


def _sources(listing: Listing) -> dict[str, list[Node | bytes]]:
    """What each variable is given. One that is READ may get any item of DATA."""
    sources: dict[str, list[Node | bytes]] = defaultdict(list)
    for _, let in listing.trees("let"):
        if isinstance(let, Let) and isinstance(let.target, Variable | Element):
            sources[listing.full_name(let.target.name)].append(let.source)
    rows = (tree.children[0].value for _, tree in listing.trees("data"))
    items = sorted({item.strip(b' "') for row in rows for item in row.split(b",")})
    places = (it for _, tree in listing.trees("read") for it in tree.children)
    for name in {listing.full_name(it.name) for it in places if isinstance(it, Variable | Element)}:
        sources[name] += items
    return sources


def _only_writes(tree: Node) -> bool:
    if tree.rule == "open_short":
        mode = tree.children[0]
        return isinstance(mode, String) and mode.text[:1].upper() == b"O"
    return tree.rule in _NEED_NO_FILE or (tree.rule == "open" and tree.children[1] == "OUTPUT")
