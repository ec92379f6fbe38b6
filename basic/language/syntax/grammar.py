"""Has Lark build the parser from gwbasic.lark, and can keep the result in a file."""

import os
import pickle
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import lark
from lark.lexer import Lexer
from lark.parse_tree_builder import ParseTreeBuilder
from lark.parsers.lalr_analysis import Shift
from lark.parsers.lalr_parser_state import ParseConf, ParserState

from basic.language.syntax.nodes import make_node

SOURCE = Path(__file__).with_name("gwbasic.lark")
START = "statement"
END = "$END"


class _Tables(NamedTuple):
    table: Any
    rules: list[Any]
    terminals: dict[str, str]


class _NodeMakers(dict[Any, Any]):
    """What makes each rule's node. Each is built when first wanted: a program uses few rules."""

    def __missing__(self, rule: Any) -> Any:
        builder = ParseTreeBuilder([rule], make_node, maybe_placeholders=True)  # type: ignore[no-untyped-call]
        self.update(builder.create_callback())  # type: ignore[no-untyped-call]
        return self[rule]

    def __bool__(self) -> bool:
        return True  # or Lark would make no nodes


class Grammar:
    """The LALR tables. `terminals` gives the name of each word and sign the grammar spells out."""

    def __init__(self, tables: _Tables) -> None:
        self.rules, self.terminals = tables.rules, tables.terminals
        self._setup = ParseConf(tables.table, _NodeMakers(), START)

    def parser(self) -> ParserState[int]:
        """A Lark parser at the start of a statement, to be fed a token at a time."""
        return ParserState(self._setup, None)  # type: ignore[arg-type]

    def accepts(self, parser: ParserState[int], terminal: str) -> bool:
        """Whether `terminal` can come next. Feeding a wrong one would spoil the parser."""
        states, stack = self._setup.states, parser.state_stack.copy()
        while entry := states[stack[-1]].get(terminal):
            action, rule = entry
            if action is Shift:
                return True
            del stack[len(stack) - len(rule.expansion) :]
            stack.append(states[stack[-1]][rule.origin.name][1])
            if terminal == END and stack[-1] == self._setup.end_state:
                return True
        return False

    def expected(self, parser: ParserState[int]) -> list[str]:
        """Every terminal that can come next."""
        names = self._setup.states[parser.position]
        return [name for name in names if name.isupper() and self.accepts(parser, name)]


_loaded: list[Grammar] = []


def grammar(file: Path | None = None) -> Grammar:
    """The first call says which file, if any, keeps the tables."""
    if not _loaded:
        _loaded.append(_load(file) if file else Grammar(_build()))
    return _loaded[0]


def tables_name() -> str:
    """For their file. It changes whenever they would."""
    return f"grammar-{zlib.crc32(SOURCE.read_bytes()):08x}-{lark.__version__}.pickle"


def _load(path: Path) -> Grammar:
    """Building the tables takes over a second; loading them, a few milliseconds."""
    with suppress(Exception), path.open("rb") as file:  # a damaged pickle can raise anything
        return Grammar(_Unpickler(file).load())
    tables = _build()
    with suppress(OSError):
        _store(tables, path)
    return Grammar(tables)


class _NoLexer(Lexer):
    """Lark gets tokens from parser.py, never text."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *_: object) -> Any:
        return iter(())


def _build() -> _Tables:
    built = lark.Lark(SOURCE.read_text("utf-8"), parser="lalr", lexer=_NoLexer, start=START)
    table = built.parser.parser._parse_table
    # Equal entries become one object, which makes the pickle several times quicker to load.
    shared: dict[Any, Any] = {}
    for state, row in table.states.items():
        table.states[state] = {
            sys.intern(str(name)): shared.setdefault(entry, entry) for name, entry in row.items()
        }
    return _Tables(table, built.rules, {t.pattern.value: t.name for t in built.terminals})


def _store(tables: _Tables, path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    with draft.open("wb") as file:
        _Pickler(file).dump(tables)
    draft.replace(path)


class _Pickler(pickle.Pickler):
    """Lark knows its Shift action by identity, which a plain pickle would lose."""

    def persistent_id(self, value: object) -> str | None:
        return "shift" if value is Shift else None


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, name: object) -> object:
        return Shift
