"""The program as it lies in memory. It is laid there only when somebody looks."""

from itertools import accumulate, pairwise

from basic.interpreter.memory.heap import Elsewhere
from basic.interpreter.memory.space import Space
from basic.language.program.store import LINE_OVERHEAD

_TOKENS = 4  # a line starts with the next line's address and its own number


class ProgramText:
    def __init__(self, space: Space, memory: memoryview) -> None:
        self._space, self._program, self._memory = space, space.program, memory
        self._addresses: dict[int, int] = {}
        self._measured = self._laid = -1  # revisions

    def literal(self, line: int | None, offset: int, text: bytes) -> bytes:
        """The string at `offset` in a line's tokens. A direct command's text does not last."""
        address = None if line is None else self._line_addresses().get(line)
        return text if address is None else Elsewhere.at(address + _TOKENS + offset, text)

    def lay(self) -> None:
        if self._laid != self._program.revision:
            self._laid, start = self._program.revision, self._space.start
            image = self._program.image(start) + self._program.slack
            self._memory[start : start + len(image)] = image

    def read_back(self) -> list[tuple[int, bytes]]:
        """The lines as memory now has them. Each stays where it was, whatever its link says."""
        lines, memory = self._program.lines, self._memory
        numbers, codes = [], []
        for number, address in self._line_addresses().items():
            start = address + _TOKENS
            numbers.append(int.from_bytes(memory[start - 2 : start], "little"))
            codes.append(bytes(memory[start : start + len(lines[number])]))
        in_order = all(low < high for low, high in pairwise(numbers))
        return list(zip(numbers if in_order else self._addresses, codes, strict=True))

    def _line_addresses(self) -> dict[int, int]:
        program = self._program
        if self._measured != program.revision:
            sizes = (len(code) + LINE_OVERHEAD for _, code in program.items())
            starts = accumulate(sizes, initial=self._space.start)
            self._addresses = dict(zip(program.numbers(), starts, strict=False))
            self._measured = program.revision
        return self._addresses
