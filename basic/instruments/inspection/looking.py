"""Works out expressions on a running machine, and leaves no trace of it.

They are bound to a twin, which shares the variables but has a heap and an RND of its own.
Binding changes a machine, and a snapshot takes too long for a breakpoint's every test. Whatever
else an expression can change is shared with the run, unless `_bind` gives the twin its own.
"""

from collections.abc import Iterator
from copy import copy
from typing import NoReturn

from basic.base.errors import BasicError, Error, SoftError
from basic.interpreter.memory.heap import Heap
from basic.interpreter.memory.slots import Array, ValueCell
from basic.interpreter.memory.space import Space
from basic.interpreter.memory.variables import Arrays, SimpleVariables
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import ANY, Evaluate
from basic.interpreter.runtime.binding.meanings import FACTS
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.machine import Machine
from basic.language.program.store import Program
from basic.language.syntax.cruncher import crunch
from basic.language.syntax.nodes import Brackets, Definition, Let, Node
from basic.language.values.formatting import number_text
from basic.language.values.types import STRING, Typed
from basic.pc.tape import Tape


class Look:
    """An expression of `statement`, to be asked for its value as often as need be."""

    def __init__(self, machine: Machine, statement: Statement, tree: Node) -> None:
        self._machine, self._statement, self.tree = machine, statement, tree
        self._layout = -1

    @classmethod
    def at(cls, machine: Machine, text: str) -> "Look":
        """Raises BasicError."""
        statement, tree = assignment(machine, "X", text)
        assert isinstance(tree.source, Brackets)
        return cls(machine, statement, tree.source.inner)

    def value(self) -> Typed:
        """Raises BasicError."""
        machine, clock = self._machine, self._machine.clock
        tape, reads, clock.tape = clock.tape, clock.reads, Tape(is_aside=True)
        try:
            # Whatever drops the program's closures drops this mark too.
            if self not in machine.code.bodies or self._layout != machine.space.arrays_end:
                self._evaluate = self._bind()
                machine.code.bodies[self], self._layout = None, machine.space.arrays_end
            self._twin.random.seed, self._twin.def_seg = machine.random.seed, machine.def_seg
            self._twin.heap.clear()
            type_, value = self._evaluate()
        except RecursionError:
            raise BasicError(Error.OUT_OF_MEMORY) from None
        finally:
            clock.tape, clock.reads = tape, reads
        return Typed(type_, bytes(value) if type_ is STRING else value)

    def _bind(self) -> Evaluate:
        machine = self._machine
        if refused := [it.upper() for it in functions_in(machine, self.tree) if FACTS[it].consumes]:
            hint = f"{min(refused)} is not worked out here, since that would change the run"
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, hint=hint)
        twin = self._twin = copy(machine)
        twin.heap = _SpareHeap(machine.heap)
        twin.variables = _SharedVariables(machine.variables)
        twin.arrays = _SharedArrays(machine.arrays, twin.heap)
        twin.random, twin.code = copy(machine.random), copy(machine.code)
        twin.code.bodies = {}
        twin.recover = _give_up  # type: ignore[method-assign]
        return Binder(twin, self._statement).value(self.tree, ANY)


def assignment(machine: Machine, target: str, source: str) -> tuple[Statement, Let]:
    """A LET is how the grammar gets to read a variable and an expression. Raises BasicError."""
    line = machine.screen.codepage.encode(machine.host.mend(f"LET {target}=({source})"))
    statement = machine.code.direct(crunch(line, reserved=machine.pc.profile.keywords)[1])
    tree, fault = statement.parsed
    is_whole = not (fault or statement.line.statements[1:])
    if not (is_whole and isinstance(tree, Let) and isinstance(tree.source, Brackets)):
        raise BasicError(Error.SYNTAX)
    return statement, tree


def functions_in(machine: Machine, tree: Node) -> Iterator[str]:
    """BASIC's own that an expression calls, even by way of a DEF FN."""
    waiting, seen = [tree], set()
    while waiting:
        for node in waiting.pop().walk():
            if node.rule in ("builtin", "usr"):
                yield "usr" if node.rule == "usr" else str(node.children[0])
            elif node.rule == "user_function":
                definition = machine.functions.get(machine.full_name(node.children[0]))
                body = definition.parsed.tree if definition else None
                if isinstance(body, Definition) and body not in seen:
                    seen.add(body)
                    waiting.append(body.body)


def shown(machine: Machine, typed: Typed) -> str:
    if typed.type is STRING:
        glyphs = machine.screen.codepage.glyphs
        return '"' + "".join(glyphs[byte] for byte in typed.value) + '"'
    return number_text(*typed).decode().strip()


def short_name(machine: Machine, name: str) -> str:
    """Without the suffix that its first letter implies."""
    return name.removesuffix(machine.default_types[name[0]].value)


def _give_up(error: SoftError) -> NoReturn:
    raise BasicError(error.code)


class _SpareHeap(Heap):
    """FRE still tells of the real one."""

    def __init__(self, real: Heap) -> None:
        self._real = real
        super().__init__(Space(Program(), 0), memoryview(bytearray(0x10000)), lambda: None)

    def clear(self) -> None:
        super().clear()
        self._is_collected = False

    def collect_garbage(self) -> None:
        self._is_collected = True

    @property
    def free(self) -> int:
        if not self._is_collected:
            return self._real.free
        space = self._real.space
        in_use = sum(len(slot.value) for slot in space.strings() if type(slot.value) is bytes)
        return space.strings_end - in_use - space.arrays_end


class _SharedVariables(SimpleVariables):
    def __init__(self, real: SimpleVariables) -> None:
        self._real = real

    def cell(self, name: str) -> ValueCell:
        return self._real.cell(name)

    create = cell


class _SharedArrays(Arrays):
    """An array that has yet to be used is dimensioned here, and not in the real machine."""

    def __init__(self, real: Arrays, heap: Heap) -> None:
        super().__init__(heap)
        self._real, self.base = real, real.base

    def array(self, name: str) -> Array:
        real = self._real.array(name)
        return real if real.extents else super().array(name)
