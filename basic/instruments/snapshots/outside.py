"""What a machine does to the world cannot be copied or undone. So a replay is told the answers."""

import io
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from copy import copy
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from basic.base.errors import BasicError, Exit, Halt
from basic.dos.memory_volume import MemoryVolume
from basic.dos.volume import DosPath, Volume

_CHANGING = ("replace", "remove", "rename", "mkdir", "set_modified")
# The forks that still read from each real volume, and must not see it change.
_readers: "WeakKeyDictionary[Volume, WeakSet[MemoryVolume]]" = WeakKeyDictionary()
Call = tuple[str, object]  # a method, and its answer
OpenFiles = dict[int, tuple[int, DosPath, bool]]  # by key: volume, path, whether written


class Handle:
    """Stands in a machine for a volume, an open file, the clock or anything else outside it."""

    def __init__(self, outside: "Outside | Echo", key: int, label: str = "") -> None:
        self._outside, self._key, self.label = outside, key, label

    def __getattr__(self, method: str) -> Callable[..., Any]:
        if method.startswith("_"):
            raise AttributeError(method)
        return partial(self._outside.call, self._key, method)

    def __enter__(self) -> "Handle":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Opened(NamedTuple):
    key: int


class _Raised(NamedTuple):
    error: Exception


class Outside:
    """Passes calls on, and keeps their `answers` once it has been given a list for them.

    A parent reaches into its forks, which may be in other threads: `turns` is their lock.
    """

    def __init__(self, turns: AbstractContextManager[object]) -> None:
        self._turns = turns
        self.answers: list[object] | None = None
        self.journal: list[Call] | None = None  # likewise, for an `Echo`
        self.is_cut_off = False  # a machine that is being given up must leave no mark
        self._to_replay: list[object] = []  # the next comes last
        self._things: dict[int, Any] = {}
        self._volumes: set[int] = set()
        self._files: OpenFiles = {}
        self._harmless: set[int] = set()
        self._keys = 0

    def __getitem__(self, handle: Any) -> Any:
        return self._things[handle._key]

    def admit(self, thing: object, is_harmless: bool = False) -> Any:
        """What `is_harmless` to ask again is left out of the journal."""
        self._keys += 1
        if is_harmless:
            self._harmless = self._harmless | {self._keys}
        self._things[self._keys] = thing
        return Handle(self, self._keys, getattr(thing, "label", ""))

    def admit_volumes(self, volumes: dict[str, Volume], in_memory: bool) -> dict[str, Any]:
        """Two letters may have one volume."""
        handles = {
            it: self.admit(self._in_memory(it) if in_memory else it) for it in {*volumes.values()}
        }
        self._volumes |= {handle._key for handle in handles.values()}
        return {letter: handles[volume] for letter, volume in volumes.items()}

    def replay(self) -> None:
        """The calls that come next are those that were answered before."""
        self._to_replay = (self.answers or [])[::-1]

    def call(self, key: int, method: str, *arguments: Any) -> Any:
        if self.is_cut_off:
            return 0
        if self._to_replay:
            answer = self._to_replay.pop()
        else:
            try:
                with self._turns:
                    answer = self._ask(key, method, arguments)
            except (BasicError, OSError) as error:
                answer = _Raised(copy(error))  # without the frames that it holds
            if self.answers is not None:
                self.answers.append(answer)
            if self.journal is not None and key not in self._harmless:
                self.journal.append((method, answer))
        return _give(self, answer)

    def open_files(self) -> OpenFiles:
        return self._files.copy()

    def reopen(self, files: OpenFiles) -> None:
        """For going back, though not past a write. Whoever reads a file seeks first."""
        with self._turns:
            for key in self._files.keys() - files.keys():
                with suppress(OSError):
                    self._things.pop(key).close()
            for key in files.keys() - self._files.keys():
                volume, path, is_written = files[key]
                self._things[key] = io.BytesIO()
                with suppress(BasicError):  # another program has deleted it since
                    mode = "r+b" if is_written else "rb"
                    self._things[key] = self._things[volume].open(path, mode, False)
            self._files = files

    def fork(self) -> "Outside":
        """The same world as it now stands, whose files change only in memory."""
        twin = copy(self)
        twin.answers, twin._volumes, twin._files = copy(self.answers), {*self._volumes}, {}
        twin._things, twin.journal = {}, copy(self.journal)
        for key, (_, _, is_written) in self._files.items():
            with suppress(OSError):
                self._things[key].flush() if is_written else None
        for key, thing in self._things.items():
            if key in self._volumes:
                twin._things[key] = self._in_memory(thing)
            elif key not in self._files:
                twin._things[key] = copy(thing) if isinstance(thing, list) else thing
        for key, (volume, path, is_written) in self._files.items():
            twin._files[key], twin._things[key] = self._files[key], io.BytesIO()
            with suppress(BasicError):  # it was deleted while open
                twin._things[key] = twin._things[volume].open(path, "r+b" if is_written else "rb")
            twin._things[key].seek(self._things[key].tell())
        return twin

    def close(self) -> None:
        """Closes what a statement that was given up has left open."""
        while self._files:
            with suppress(OSError):
                self._things.pop(self._files.popitem()[0]).close()

    def _ask(self, key: int, method: str, arguments: Any) -> object:
        if key not in self._things:  # a file that has been closed
            return None
        thing = self._things[key]
        if key in self._volumes:
            is_writing = method == "open" and arguments[1] != "rb"
            if is_writing or method in _CHANGING:
                for reader in _readers.get(thing, ()):
                    for path in arguments[: 2 if method == "rename" else 1]:
                        reader.keep(path)
            if method == "open":
                self.admit(thing.open(*arguments))
                self._files[self._keys] = key, arguments[0], is_writing
                return _Opened(self._keys)
        elif method == "close" and key in self._files:
            del self._things[key], self._files[key]
        return getattr(thing, method)(*arguments)

    def _in_memory(self, volume: Volume) -> MemoryVolume:
        with self._turns:
            twin = volume.copy() if isinstance(volume, MemoryVolume) else MemoryVolume(volume)
            if twin.base:
                _readers.setdefault(twin.base, WeakSet()).add(twin)
        return twin


class Echo:
    """Stands in for an `Outside`, and only gives the answers of its journal again."""

    def __init__(self, outside: Outside, calls: Iterator[Call], files: OpenFiles) -> None:
        self._outside, self._calls = outside, calls
        self.journal: list[Call] = []  # those that it has given
        self.files = files.copy()

    def call(self, key: int, method: str, *arguments: Any) -> Any:
        if key in self._outside._harmless:
            return getattr(self._outside._things[key], method)(*arguments)
        for call in self._calls:  # a debugger's look at a file is not made again, and is passed
            self.journal.append(call)
            if call[0] == method:
                break
        else:
            raise Halt(Exit.ERROR)
        if type(answer := call[1]) is _Opened:
            self.files[answer.key] = key, arguments[0], arguments[1] != "rb"
        elif method == "close":
            self.files.pop(key, None)
        return _give(self, answer)


def _give(outside: Outside | Echo, answer: object) -> object:
    if type(answer) is _Raised:
        raise copy(answer.error)
    return Handle(outside, answer.key) if type(answer) is _Opened else answer
