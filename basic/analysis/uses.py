"""Where each variable, array and function is set and read, and which files are named."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from basic.analysis.lines import KnownLine
from basic.analysis.listing import Listing
from basic.interpreter.runtime.binding.meanings import facts_of
from basic.interpreter.runtime.code import Statement
from basic.language.syntax.nodes import Definition, Node, Token


class Role(Enum):
    DECLARED = "dim"
    COMMON = "common"
    SET = "set"
    READ = "read"


class Use(NamedTuple):
    kind: Role
    statement: Statement
    offset: int
    node: Node | None = None
    is_dummy: bool = False  # as X is in FRE(X)


Uses = dict[str, list[Use]]  # by full name: A!, B$(), FNC!


def find_uses(listing: Listing) -> Uses:
    uses: Uses = defaultdict(list)
    for line in listing.lines.values():
        for name, use in line.recall(_uses_of, listing.suffixes, listing):
            uses[name].append(use)
    return dict(uses)


def _uses_of(line: KnownLine, listing: Listing) -> Iterator[tuple[str, Use]]:
    for statement, tree in line.trees:
        yield from _uses_in(listing, statement, tree)


def names_used(uses: Uses, *kinds: Role) -> set[str]:
    return {name for name, each in uses.items() if any(use.kind in kinds for use in each)}


def _uses_in(listing: Listing, statement: Statement, tree: Node) -> Iterator[tuple[str, Use]]:
    def named(token: Token, form: str, kind: Role, node: Node | None = None) -> tuple[str, Use]:
        use = Use(kind, statement, token.start_pos or 0, node, node in dummies)
        return form.format(listing.full_name(token)), use

    nodes = list(tree.walk())
    dummies = {child for node in nodes if facts_of(node).dummy for child in node.children}
    stored = {
        child: node
        for node in nodes
        for child in node.children[facts_of(node).stores]
        if isinstance(child, Node)
    }
    parameters = tree.parameters.names if isinstance(tree, Definition) and tree.parameters else []
    local = set(map(listing.full_name, parameters))
    first = tree.children[0] if tree.children else None
    match tree.rule:
        case "for" if first:
            yield named(first, "{}", Role.SET)
        case "call":
            yield named(tree.children[1], "{}", Role.READ)
        case "def_fn" if first:
            yield named(first, "FN{}", Role.SET, tree)
        case "common":
            for word, after in pairwise([*statement.span.lexemes, None]):
                if word and word.kind == "NAME":
                    brackets = "()" if after and after.value in ("(", "[") else ""
                    use = Use(Role.COMMON, statement, word.start)
                    yield listing.full_name(word.value) + brackets, use
    for node in nodes:
        if node.rule == "user_function":
            yield named(node.children[0], "FN{}", Role.READ, node)
        elif node.rule == "element" or (
            node.rule == "variable" and listing.full_name(node.children[0]) not in local
        ):
            is_picture = tree.rule in ("get_image", "put_image") and node in tree.children
            form = "{}()" if node.rule == "element" or is_picture else "{}"
            if tree.rule == "dim" and node in tree.children:
                yield named(node.children[0], form, Role.DECLARED, node)
                continue
            if node in stored:
                yield named(node.children[0], form, Role.SET, node)
            if node not in stored or facts_of(stored[node]).updates:
                yield named(node.children[0], form, Role.READ, node)


def named_files(listing: Listing) -> Iterator[tuple[Statement, Node]]:
    """Each statement that names a file or a program, with the operand that does."""
    for line in listing.lines.values():
        yield from line.recall(_files_of)


def _files_of(line: KnownLine) -> Iterator[tuple[Statement, Node]]:
    for statement, tree in line.trees:
        for index, operand in enumerate(tree.children):
            if operand and index in facts_of(tree).files:
                yield statement, operand
