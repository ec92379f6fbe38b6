"""A search on each core. They work in short shifts, and hear of each other's finds in between."""

import gc
import multiprocessing
import os
import signal
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

from basic.testing.cases import Case
from basic.testing.explore import shrinking
from basic.testing.explore.player import Play, Player
from basic.testing.explore.search import Search
from basic.testing.explore.trace import Goal

_SHIFT = 0.5  # seconds
_OVERTIME = 1.0  # for a play that is under way when its shift ends
_YOUNG_OBJECTS = 10_000  # so many that most plays are over before Python looks for garbage in them


class Stint(NamedTuple):
    found: list[Play]
    plays: int
    data_files: set[Path]
    has_questions: bool


class _Hand:
    """What lives in each process."""

    def __init__(self, case: Case, scratch: str, patience: float, seed: int) -> None:
        self._player = Player(case, Path(tempfile.mkdtemp(dir=scratch)).resolve(), patience)
        self._search, self._deadline = Search(self._player, seed, self._is_late), 0.0

    def _is_late(self) -> bool:
        return time.monotonic() > self._deadline

    def search(self, news: list[Play], seconds: float) -> Stint:
        end = time.monotonic() + min(seconds, _SHIFT)
        self._deadline = time.monotonic() + min(seconds, _SHIFT + _OVERTIME)
        self._search.adopt(news)
        plays = [self._search.step()]
        while time.monotonic() < end and self._search.has_questions:
            plays.append(self._search.step())
        needed = self._player.data_files.needed
        return Stint(list(filter(None, plays)), len(plays), needed, self._search.has_questions)

    def shrink(self, play: Play, goals: set[Goal], seconds: float) -> Play:
        self._deadline = time.monotonic() + seconds
        return shrinking.shrink(self._player, play, goals, self._is_late)


_hand: _Hand


def _join(*arguments: Any) -> None:
    global _hand
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_with_parent, daemon=True).start()
    _hand = _Hand(*arguments)
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(job: Callable[..., Any], *arguments: object) -> Any:
    return job(_hand, *arguments)


class Crew:
    """Each process is a pool of its own, since it keeps its forks and may be killed alone."""

    def __init__(self, pools: list[ProcessPoolExecutor]) -> None:
        self._pools = pools

    def search(self, plays: list[Play], time_left: Callable[[], float]) -> Iterator[Stint]:
        """Adds to `plays`, until no time is left."""
        told = dict.fromkeys(self._pools, 0)

        def next_job(pool: ProcessPoolExecutor) -> tuple[Any, ...] | None:
            news, told[pool] = plays[told[pool] :], len(plays)
            return (_Hand.search, news, seconds) if (seconds := time_left()) > 0 else None

        for shift in self._share_out(next_job):
            plays += shift.found
            yield shift

    def shrink(
        self, chosen: list[tuple[Play, set[Goal]]], time_left: Callable[[], float]
    ) -> list[Play]:
        """Each play has its share of the time. Those that get none are left as they are."""
        waiting, busy = chosen[::-1], len(self._pools)

        def next_job(pool: ProcessPoolExecutor) -> tuple[Any, ...] | None:
            if not waiting or (seconds := time_left()) <= 0:
                return None
            return _Hand.shrink, *waiting.pop(), min(2, seconds * min(1, busy / (len(waiting) + 1)))

        return list(self._share_out(next_job))

    def _share_out(
        self, next_job: Callable[[ProcessPoolExecutor], tuple[Any, ...] | None]
    ) -> Iterator[Any]:
        idle, busy = list(self._pools), dict[Future[Any], ProcessPoolExecutor]()
        while idle or busy:
            for pool in idle:
                with suppress(BrokenProcessPool):
                    if job := next_job(pool):
                        busy[pool.submit(_do, *job)] = pool
            idle = []
            for future in wait(busy, _SHIFT, FIRST_COMPLETED).done:
                pool = busy.pop(future)
                if not isinstance(future.exception(), BrokenProcessPool):
                    idle.append(pool)
                    yield future.result()


@contextmanager
def _deaf() -> Iterator[None]:
    """A process inherits this, so Ctrl+C cannot break into its start."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def hire(case: Case, count: int, scratch: str, patience: float, seed: int) -> Iterator[Crew]:
    # A fork would copy the threads' locks of the pools before it.
    context = multiprocessing.get_context("spawn")
    pools = [
        ProcessPoolExecutor(1, context, _join, (case, scratch, patience, seed + number))
        for number in range(count)
    ]
    try:
        with _deaf():
            starts = [pool.submit(int) for pool in pools]  # a first job starts the process
        wait(starts, return_when=FIRST_COMPLETED)
        yield Crew(pools)
    finally:
        for pool in pools:
            pool.shutdown()
