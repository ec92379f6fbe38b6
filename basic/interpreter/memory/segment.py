"""BASIC's segment on the bus, where PEEK, POKE and machine code meet the program and its values.

Numbers change as their bytes are written. Strings and the program's text are read back afterwards,
by `settle`, so that a routine pays only for what it touches.
"""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from basic.interpreter.memory import layout
from basic.interpreter.memory.heap import Elsewhere, Heap, text_address
from basic.interpreter.memory.program_text import ProgramText
from basic.interpreter.memory.slots import Slot
from basic.language.values import convert
from basic.language.values.types import STRING
from basic.pc.bus import Bus, Region

OWN_SEGMENT = 0x1899
_START, _SIZE = OWN_SEGMENT << 4, 0x10000


def own_memory(ram: bytearray) -> memoryview:
    """A descriptor can point at the segment's last byte, so there is room for a string more."""
    return memoryview(ram)[_START : _START + _SIZE + 256]


class OwnVariables(Protocol):
    """The interpreter's own variables, below the program."""

    def read(self, offset: int) -> int | None: ...

    def write(self, offset: int, byte: int) -> None: ...


class Segment(Region):
    """`patch` is given the program's lines whenever they have been written to.

    `after_each` is given work to do after every statement from then on.
    """

    def __init__(
        self,
        bus: Bus,
        heap: Heap,
        text: ProgramText,
        workspace: OwnVariables,
        patch: Callable[[list[tuple[int, bytes]]], None],
        after_each: Callable[[Callable[[], None]], None],
    ) -> None:
        super().__init__(bus)
        self._heap, self._space, self._text = heap, heap.space, text
        self._workspace, self._patch = workspace, patch
        self._written: set[int] = set()
        self._looked_up: deque[Slot] = deque(maxlen=16)  # the likeliest strings to be written to
        self._has_forgeries = False  # then two strings may share their bytes
        self._after_each, self._follows_aliases = after_each, False
        heap.write_values = self._write_values
        bus.map(self, _START, _START + _SIZE)

    def clear(self) -> None:
        self._looked_up.clear()
        self._has_forgeries = False

    def read(self, address: int) -> int:
        offset, space = address - _START, self._space
        if not 0 <= offset < space.arrays_end:
            return self.ram[address]
        if offset >= space.variables_start:
            return self._read_value(offset)
        if offset >= space.start:
            self._text.lay()
        elif (byte := self._workspace.read(offset)) is not None:
            return byte
        return self.ram[address]

    def write(self, address: int, byte: int) -> None:
        offset, space = address - _START, self._space
        if 0 <= offset < space.start:
            self._workspace.write(offset, byte)
        elif space.start <= offset < space.variables_start:
            self._text.lay()
        elif space.variables_start <= offset < space.arrays_end:
            self._write_value(offset, byte)
        self.ram[address] = byte
        self._written.add(offset)

    def read_block(self, address: int, size: int) -> bytes:
        found = layout.find_in_array(self._space, address - _START)
        data = b""
        if found and found[0].type is not STRING and not found[1] % found[0].type.size:
            data = found[0].read_bytes(found[1] // found[0].type.size, size)
        return data + super().read_block(address + len(data), size - len(data))

    def write_block(self, address: int, data: bytes) -> None:
        """Pictures for PUT are loaded into arrays, so those take a block at once."""
        array, offset = layout.find_in_array(self._space, address - _START) or (None, 0)
        done = 0
        if array and array.type is not STRING and not offset % array.type.size:
            done = min(len(data), len(array.values) * array.type.size - offset)
            array.write_bytes(offset // array.type.size, data[:done])
        super().write_block(address + done, data[done:])

    def settle(self) -> None:
        """To be called after any writing, before BASIC goes on."""
        written, space, heap = self._written, self._space, self._heap
        if not written:
            return
        in_heap = {at for at in written if heap.floor < at <= space.strings_end}
        in_program = any(space.start <= at < space.variables_start for at in written)
        written.clear()
        if in_program:
            self._patch(self._text.read_back())
        suspects = [slot for slot in (*heap.watched, *self._looked_up) if slot.value]
        for slot in suspects if in_heap and not self._has_forgeries else ():
            start = text_address(slot)
            in_heap.difference_update(range(start, start + len(slot.value)))
        for slot in space.strings() if in_program or in_heap else suspects:
            self._point(slot, text_address(slot), len(slot.value))

    def _follow_aliases(self) -> None:
        """A string that is aimed at a variable changes with it."""
        heap = self._heap
        if heap.has_new_alias:
            heap.has_new_alias = False
            heap.watched.update(slot for slot in self._space.strings() if heap.is_alias(slot.value))
        for slot in heap.watched:
            if heap.is_alias(slot.value):
                self._point(slot, slot.value.address, len(slot.value))

    def _write_values(self, offset: int, data: bytes) -> None:
        self.write_block(_START + offset, data)
        self.settle()

    def _read_value(self, offset: int) -> int:
        if not (found := layout.find(self._space, offset)):
            return layout.header_byte(self._space, offset)
        slot, index = found
        if slot.type is STRING and slot not in self._looked_up:
            self._looked_up.append(slot)
        return layout.packed(slot)[index]

    def _write_value(self, offset: int, byte: int) -> None:
        """The names in front of the values cannot be changed."""
        if not (found := layout.find(self._space, offset)):
            return
        slot, index = found
        data = bytearray(layout.packed(slot))
        data[index] = byte
        if slot.type is STRING:
            self._has_forgeries = True
            self._point(slot, int.from_bytes(data[1:], "little"), data[0])
            self._heap.watch(slot)
            if self._heap.is_alias(slot.value) and not self._follows_aliases:
                self._follows_aliases = True
                self._after_each(self._follow_aliases)
        else:
            slot.value = convert.from_bytes(slot.type, bytes(data))

    def _point(self, slot: Slot, offset: int, length: int) -> None:
        space = self._space
        if space.arrays_end <= offset <= space.strings_end + 1 - length:
            slot.value, slot.pointer = bytes(self._heap.memory[offset : offset + length]), offset
        else:
            slot.value = Elsewhere.at(offset, self.read_block(_START + offset, length))
