"""A program's statements, and the facts about the whole of it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import compress
from string import ascii_uppercase

from basic.analysis.lines import known_line, unrun
from basic.interpreter.runtime.code import Statement
from basic.interpreter.statements.variables import TYPE_WORDS
from basic.language.program.store import Program
from basic.language.syntax.nodes import Node
from basic.language.values.types import SINGLE, Type


def rule_of(statement: Statement) -> str:
    tree = statement.source.parsed.tree if statement.span.lexemes else None
    return tree.rule if tree else ""


def number_of(statement: Statement) -> int:
    return statement.line.number or 0


def letters_of(def_type: Node) -> set[str]:
    """Those that a DEFINT, or one of its kin, covers."""
    ends = [(str(it.first), str(it.last or it.first)) for it in def_type.children[1:]]
    return {it for it in ascii_uppercase for first, last in ends if first <= it <= last}


class Listing:
    """`types` has each letter's default type, taking a DEFINT and its kin to hold everywhere.

    That is in doubt for the `unsure` letters, which are given more than one.
    """

    def __init__(self, program: Program) -> None:
        self.program = program
        self.code = unrun(program)
        self.lines = {number: known_line(number, tokens) for number, tokens in program.items()}
        self.statements: list[Statement] = []
        self._trees: list[tuple[Statement, Node]] = []
        for line in self.lines.values():
            self.code.hold(line)
            self.statements += line.statements
            self._trees += line.trees
        self._rules = [str(tree.rule) for _, tree in self._trees]
        self._present = set(self._rules)
        self.faulty = [it for line in self.lines.values() for it in line.faulty]
        self.types: dict[str, Type] = dict.fromkeys(ascii_uppercase, SINGLE)
        self.unsure: set[str] = set()
        self._find_types()
        self.suffixes = "".join(it.value for it in self.types.values())  # quick to compare

    def trees(self, *rules: str) -> Iterator[tuple[Statement, Node]]:
        """Of the statements of these kinds, or of all."""
        if not rules:
            return iter(self._trees)
        wanted = self._present.intersection(rules)
        return compress(self._trees, map(wanted.__contains__, self._rules if wanted else ()))

    def has(self, *rules: str) -> bool:
        return not self._present.isdisjoint(rules)

    @cached_property
    def is_partial(self) -> bool:
        """Whether it merges lines in, so that what it lacks may come later."""
        return any("MERGE" in line.keywords for line in self.lines.values())

    def full_name(self, name: str) -> str:
        return str(name) if name[-1] in "%!#$" else name + self.types[name[0]].value

    def short_name(self, full: str) -> str:
        """As it is likely to be written: A, not A!."""
        stem = full.removeprefix("FN").removesuffix("()")
        return full.replace(self.types[stem[0]].value, "")

    def _find_types(self) -> None:
        declared: set[str] = set()
        for _, tree in self.trees("def_type"):
            letters, type_ = letters_of(tree), TYPE_WORDS[tree.children[0]]
            self.unsure |= {it for it in letters & declared if self.types[it] is not type_}
            self.types |= dict.fromkeys(letters, type_)
            declared |= letters
