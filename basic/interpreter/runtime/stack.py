"""The one stack that GOSUB, FOR and WHILE share. Its frames hold places, never closures."""

from collections.abc import Callable
from typing import Any, NoReturn

from basic.base.errors import BasicError, Error
from basic.interpreter.memory.slots import ValueCell
from basic.interpreter.memory.space import Space
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.events import Trap

_KEPT_FREE = 232  # what the original leaves for its own calls
_GOSUB_NEEDS = 4


class Frame:
    """`opener` is the statement that pushed it, and `closer` a loop's NEXT or WEND."""

    size = 0  # in the original's stack
    opener: Statement | None = None
    closer: Statement | None = None


class Call(Frame):
    """RETURN goes to `back`, and lets the `trap` that made the call fire again.

    Only the debugger and the profiler ask for the `site` of the call and its `target` line.
    """

    size = 8

    def __init__(
        self, site: Statement, target: int | None, back: Statement, trap: Trap | None = None
    ) -> None:
        self.site, self.target, self.back, self.trap = site, target, back, trap


class ForLoop(Frame):
    size = 20

    def __init__(
        self, opener: Statement, closer: Statement, counter: ValueCell, limit: Any, step: Any
    ) -> None:
        self.opener, self.closer, self.body = opener, closer, opener.next
        self.counter, self.limit, self.step = counter, limit, step


class WhileLoop(Frame):
    size = 8

    def __init__(self, opener: Statement, closer: Statement) -> None:
        self.opener, self.closer, self.body = opener, closer, opener.next


class Stack:
    """`frames` always has a plain Frame at the bottom. Closures hold it, and may pop from it."""

    def __init__(self, space: Space) -> None:
        self.frames: list[Any] = []
        self._unguarded: dict[Statement, float] = {}  # and the most that each can need
        self._space = space
        self.clear()

    def clear(self) -> None:
        self.frames[:] = [Frame()]
        for statement in self._unguarded:  # the stack may have shrunk
            statement.unbind()
        self._unguarded.clear()
        self._room = self._space.stack_size - _KEPT_FREE
        self._least_free = self._room
        self._count_what_fits()

    @property
    def size(self) -> int:
        return sum([frame.size for frame in self.frames])

    def push(self, frame: Frame) -> None:
        frames = self.frames
        frames.append(frame)
        if len(frames) > self._surely_fit and (free := self._room - self.size) < self._reserved:
            if free + frame.size < _GOSUB_NEEDS:
                self.overflow()
            self._call_for_guards(free)

    def overflow(self) -> NoReturn:
        raise BasicError(Error.OUT_OF_MEMORY)

    def free_for(self, statement: Statement) -> int:
        """A loop that is started again has the room of its old frame."""
        free = self._room - self.size
        if depth := self._depth_of(statement):
            free += sum(frame.size for frame in self.frames[depth:])
        return free

    def reserve(self, statement: Statement, need: float) -> bool:
        """Whether `need` bytes are free. If so, the statement is unbound once they are not."""
        if need > min(self._least_free, self._room - self.size):
            return False
        self._unguarded[statement] = need
        if need > self._reserved:
            self._count_what_fits()
        return True

    def _call_for_guards(self, free: int) -> None:
        if free < self._least_free:
            self._least_free = free
            for statement in [each for each, need in self._unguarded.items() if need > free]:
                del self._unguarded[statement]
                statement.unbind()
            self._count_what_fits()

    def _count_what_fits(self) -> None:
        self._reserved = max([_GOSUB_NEEDS, *self._unguarded.values()])
        self._surely_fit = int(self._room - self._reserved) // ForLoop.size + 1

    def leave_loop(self, opener: Statement | None) -> None:
        """A loop that was left by GOTO ends, with those inside it, when it is started again."""
        if self.frames[-1].opener and (depth := self._depth_of(opener)):
            del self.frames[depth:]

    def _depth_of(self, opener: Statement | None) -> int:
        """Where this subroutine has a frame of that loop, or else 0."""
        frames = self.frames
        depth = len(frames) - 1
        while frames[depth].opener:
            if frames[depth].opener is opener:
                return depth
            depth -= 1
        return 0

    def unwind_to_loop(self, matches: Callable[[Any], bool], closer: Statement) -> Any:
        """This subroutine's innermost loop that `matches`, now on top, if `closer` is its own."""
        frames = self.frames
        depth = len(frames) - 1
        while frames[depth].opener:
            if matches(frames[depth]):
                if frames[depth].closer is not closer:
                    break
                del frames[depth + 1 :]
                return frames[depth]
            depth -= 1
        return None

    def pop_call(self) -> Call:
        frames = self.frames
        while frames[-1].opener:
            frames.pop()
        if len(frames) == 1:
            raise BasicError(Error.RETURN_WITHOUT_GOSUB)
        call: Call = frames.pop()
        return call
