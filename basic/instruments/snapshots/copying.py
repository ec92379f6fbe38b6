"""Copies all of a machine that can change, between two statements.

Pickle does the walking. What never changes is shared, the statements' closures are left to be
bound again, and any other closure gets new cells around the copies.
"""

import io
import pickle
import re
from collections.abc import Callable, Mapping
from copyreg import __newobj__  # type: ignore[attr-defined]
from enum import Enum
from pathlib import PurePath
from struct import Struct
from sys import getsizeof
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, Generic, NamedTuple, TypeVar

from basic.instruments.inspection.looking import Look
from basic.interpreter.memory.segment import own_memory
from basic.interpreter.runtime.code import Code, Statement
from basic.interpreter.runtime.stack import Stack
from basic.language.syntax.nodes import Node
from basic.language.syntax.scanner import Lexeme
from basic.language.syntax.source import Source
from basic.language.syntax.statements import Span
from basic.pc.backlog import Drawn
from basic.pc.machines import Profile
from basic.pc.video.modes import Mode, Modes
from basic.pc.video.screen import Screen

Root = TypeVar("Root")


class _Definition(NamedTuple):
    code: CodeType
    globals: dict[str, Any]


_CONSTANT = (
    type, Enum, ModuleType, PurePath, Struct, re.Pattern, _Definition,
    Source, Span, Lexeme, Node, Profile, Mode, Modes, Drawn,
)  # fmt: skip
# What is worked out again when it is wanted, and so starts empty in a copy.
_CACHES: dict[type, dict[str, Callable[[], object]]] = {
    Code: {"_lines": dict, "bound": list, "bodies": dict},
    Stack: {"_unguarded": dict},
    Screen: {"_drawn_rows": dict, "_last_seen": tuple},
    Look: {"_twin": tuple, "_evaluate": tuple},
}
_EMPTY = bytes(2048)
_SLOTS = [name for name in Statement.__slots__ if name != "next"]  # or pickle would follow them all


class Snapshot(Generic[Root]):
    """`outside` names the objects that `root` refers to, but that are no part of it."""

    def __init__(self, root: Root, outside: Mapping[str, object]) -> None:
        self._blocks = _Blocks()
        pickler = _Pickler(self._blocks, outside)
        pickler.dump(root)
        pickler.dump([(it, it.code, it.code.holds(it.line)) for it in pickler.statements])
        self._shared = pickler.shared
        self.size = sum(map(getsizeof, (it for it in self._blocks if it is not _EMPTY)))
        self.size += getsizeof(self._blocks) + getsizeof(self._shared)

    @property
    def data(self) -> bytes:
        return b"".join(self._blocks)

    def restore(self, outside: Mapping[str, object]) -> Root:
        """A new copy, which refers to these objects in place of those of the same names."""
        unpickler = _Unpickler(io.BytesIO(self.data))
        unpickler.lookups = {"_shared": self._shared.__getitem__, "_outside": outside.__getitem__}
        root: Root = unpickler.load()
        places = unpickler.load()
        for statement, code, is_in_program in places:
            if is_in_program:
                code.hold(statement.line)
        for statement, code, _ in places:
            if not statement.is_end:
                statement.next = code.after(statement)
        return root


class _Blocks(list[bytes]):
    """A pickle as it is written. Most of the megabyte is empty, and one block stands for that."""

    def write(self, data: bytes) -> None:
        size = len(_EMPTY)
        self += [
            _EMPTY if data.startswith(_EMPTY, at) else bytes(data[at : at + size])
            for at in range(0, len(data), size)
        ]


class _Pickler(pickle.Pickler):
    def __init__(self, file: _Blocks, outside: Mapping[str, object]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.shared: list[object] = []
        self.statements: list[Statement] = []
        self._bound: dict[Code, set[Statement]] = {}
        self._names = {id(value): name for name, value in outside.items()}

    def reducer_override(self, value: Any) -> Any:
        """Pickle does not ask about numbers, strings and plain collections, so those are quick."""
        kind = type(value)
        if id(value) in self._names:
            return _outside, (self._names[id(value)],)
        if value is _shared or value is _outside:
            return NotImplemented
        if isinstance(value, _CONSTANT) or (kind is FunctionType and not _has_state(value)):
            self.shared.append(value)
            return _shared, (len(self.shared) - 1,)
        if kind in _CACHES:
            emptied = {name: empty() for name, empty in _CACHES[kind].items()}
            return __newobj__, (kind,), vars(value) | emptied
        if kind is Statement:
            self.statements.append(value)
            slots = {name: getattr(value, name) for name in _SLOTS}
            if value.code not in self._bound:
                self._bound[value.code] = set(value.code.bound)
            if value in self._bound[value.code]:
                slots["run"] = value._bind_and_run
            return __newobj__, (kind,), (None, slots)
        if kind is FunctionType:
            definition = _Definition(value.__code__, value.__globals__)
            return _function, (definition, value.__defaults__, value.__closure__)
        if kind is CellType:
            return CellType, (), (value.cell_contents,), None, None, _fill
        if kind is memoryview and len(value) == len(own_memory(value.obj)):
            return own_memory, (value.obj,)
        return NotImplemented


class _Unpickler(pickle.Unpickler):
    lookups: dict[str, Callable[[Any], object]]

    def find_class(self, module: str, name: str) -> Any:
        return self.lookups[name] if module == __name__ else super().find_class(module, name)


def _shared(index: int) -> None:
    """Stands in a pickle for a look-up in its own snapshot's table."""


def _outside(name: str) -> None:
    """Likewise, for what `restore` is given."""


def _has_state(function: FunctionType) -> bool:
    return "<locals>" in function.__qualname__ and bool(
        function.__closure__ or function.__defaults__
    )


def _function(definition: _Definition, defaults: Any, cells: Any) -> FunctionType:
    return FunctionType(*definition, None, defaults, cells)


def _fill(cell: CellType, contents: tuple[object]) -> None:
    (cell.cell_contents,) = contents
