"""String space, given out and collected as the original does it.

A new string goes just below the last, and nothing is reused until the heap meets the arrays.
Then the strings still in use move back up, in order. After A$="ab"+"c":A$=A$+"d" the heap
holds `abcdabc`, of which the last three bytes are garbage.

A slot keeps its string as Python's bytes, for speed, and its address beside it. The same bytes
are in memory too, for PEEK and machine code to find.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, Self

from basic.base.errors import BasicError, Error
from basic.interpreter.memory.slots import Slot, ValueCell
from basic.interpreter.memory.space import Space

Kept = tuple[bytes, int]  # a slot's value and pointer


class Elsewhere(bytes):
    """A string outside the heap: in the program's text, in a file's buffer, or where POKE says."""

    address: int

    @classmethod
    def at(cls, address: int, text: bytes | memoryview) -> Self:
        string = cls(text)
        string.address = address
        return string


def text_address(slot: Slot) -> int:
    text = slot.value
    return text.address if type(text) is Elsewhere else slot.pointer


class Heap:
    """`floor` is the highest free byte. The `held` bytes above it are an expression's own."""

    def __init__(self, space: Space, memory: memoryview, glance: Callable[[], None]) -> None:
        self.space, self.memory, self._glance = space, memory, glance
        self.parameters: list[ValueCell] = []  # of the DEF FNs that are being worked out
        self.watched: set[Slot] = set()  # their strings may change under them, as FIELD's do
        self.floors: dict[int, int] = {}  # where the floor was when `held` rose to each figure
        self.has_new_alias = False  # a string that lies among the variables has been assigned
        self.write_values: Callable[[int, bytes], None] = self.overwrite  # of variables
        self.clear()

    def clear(self) -> None:
        self.floor = self._packed = self.space.strings_end
        self.watched.clear()
        self.drop_temporaries()

    def drop_temporaries(self) -> None:
        """After an error, what an expression held is garbage."""
        self.held = 0
        self.parameters.clear()

    def release(self, held: int) -> None:
        """Lets go of all but `held` bytes. Their room comes back unless garbage lies below."""
        if self.floors.get(self.held) == self.floor or self.is_packed:
            self.floor += self.held - held
        self.held = held

    def drop_parameters(self, depth: int) -> None:
        """Their strings are garbage now, and lie below whatever the caller holds."""
        if any(type(cell.value) is bytes and cell.value for cell in self.parameters[depth:]):
            self._packed = 0
        del self.parameters[depth:]

    @property
    def free(self) -> int:
        return self.floor - self.space.arrays_end

    @property
    def is_packed(self) -> bool:
        """Whether all that was made since the last collection is still held."""
        return self.floor + self.held == self._packed

    def make_room(self, size: int, error: Error = Error.OUT_OF_STRING_SPACE) -> None:
        if size > self.free:
            self.collect_garbage()
            if size > self.free:
                raise BasicError(error)

    def collect_garbage(self) -> None:
        self._glance()
        slots = [s for s in (*self.space.strings(), *self.parameters) if type(s.value) is bytes]
        slots.sort(key=attrgetter("pointer"), reverse=True)
        pointer = self.space.strings_end + 1
        for slot in slots:
            text = slot.value
            slot.pointer = pointer = pointer - len(text)
            self.memory[pointer : pointer + len(text)] = text
        self._packed = pointer - 1
        self.floor = self._packed - self.held

    # Assignment

    def copy(self, text: bytes) -> Kept:
        size = len(text)
        if size > self.floor - self.space.arrays_end:
            self.make_room(size)
        end = self.floor + 1
        self.floor -= size
        self.memory[end - size : end] = text
        return text[:], end - size

    def keep(self, text: bytes) -> Kept:
        """For a string that has an owner already. Only the program and its values are shared."""
        if type(text) is Elsewhere:
            if self.is_literal(text):
                return text, 0
            if self.is_alias(text):
                self.has_new_alias = True
                return text, 0
        return self.copy(text)

    def adopt(self, text: bytes) -> Kept:
        """For the string that an expression has just made."""
        if type(text) is not bytes:  # a function that gives a literal makes nothing
            return text, 0
        pointer = self.floor + 1
        self.memory[pointer : pointer + len(text)] = text  # a collection may have moved its room
        self.held -= len(text)
        return text, pointer

    def leftovers(self, size: int) -> Kept:
        """Room for a string, with whatever bytes were last there."""
        self.make_room(size)
        return self.copy(bytes(self.memory[self.floor + 1 - size : self.floor + 1]))

    def put(self, slot: Slot, value: Any) -> None:
        """Gives a slot a value from outside the program: a number, or a string to be copied."""
        if isinstance(value, bytes):
            slot.value, slot.pointer = self.copy(value)
        else:
            slot.value = value

    def is_literal(self, text: Elsewhere) -> bool:
        return self.space.start <= text.address < self.space.variables_start

    def is_alias(self, text: bytes) -> bool:
        """Whether a POKE has aimed the string at a variable or an array."""
        space = self.space
        return type(text) is Elsewhere and space.variables_start <= text.address < space.arrays_end

    # Changes in place

    def watch(self, slot: Slot) -> None:
        """To be called when a slot may have been given a string in a buffer."""
        if type(slot.value) is Elsewhere and not self.is_literal(slot.value):
            self.watched.add(slot)

    def overwrite(self, address: int, data: bytes) -> None:
        """Changes memory outside the heap, and with it the strings that lie there."""
        memory, end = self.memory, address + len(data)
        memory[address:end] = data
        for slot in self.watched:
            text = slot.value
            if type(text) is Elsewhere and address - len(text) < (start := text.address) < end:
                slot.value = Elsewhere.at(start, memory[start : start + len(text)])

    def trample(self, address: int, data: bytes) -> None:
        """Writes at the end of the arrays, whether or not the heap has come down so far."""
        memory, end = self.memory, address + len(data)
        if self.floor + 1 < end <= len(memory):
            memory[address:end] = data
            for slot in self.space.strings():
                if type(slot.value) is bytes and slot.pointer < end:
                    slot.value = bytes(memory[slot.pointer : slot.pointer + len(slot.value)])

    def change(self, slot: Slot, offset: int, data: bytes) -> None:
        """Gives part of a string new bytes where it lies, which is not in the program's text."""
        text, start = slot.value, text_address(slot)
        if type(text) is Elsewhere:
            (self.write_values if self.is_alias(text) else self.overwrite)(start + offset, data)
        else:
            slot.value = text = text[:offset] + data + text[offset + len(data) :]
            self.memory[start : start + len(text)] = text
