"""Judges cases side by side, in processes of their own.

The standard pools will not do: when a worker is killed, one hangs and the other fails every case.
"""

import multiprocessing
import signal
import sys
import tempfile
import time
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path

from basic.testing.cases import Case
from basic.testing.judge import TIMED_OUT, Rules, Verdict, try_case

_MOST_ON_WINDOWS = 60  # it cannot wait for more at once
_GLANCE = 0.1  # seconds; on Windows, Ctrl+C does not end a wait


def worker_count(jobs: int, cases: int) -> int:
    return min(jobs, cases, _MOST_ON_WINDOWS if sys.platform == "win32" else jobs)


class _Patience:
    """A stand-in that has run out of time once has a tenth as long for its other cases."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._slow: set[Path] = set()

    def limit(self, case: Case) -> float:
        is_slow = case.stand_in in self._slow
        return min(self._timeout, max(1, self._timeout / 10)) if is_slow else self._timeout

    def note(self, case: Case, verdict: Verdict) -> Verdict:
        if case.stand_in and verdict.mark == TIMED_OUT:
            self._slow.add(case.stand_in)
        return verdict


def judge_all(cases: list[Case], rules: Rules, jobs: int) -> Generator[Verdict, None, None]:
    """In the order of the cases."""
    count = worker_count(jobs, len(cases))
    patience = _Patience(rules.timeout)
    if count <= 1:
        for case in cases:
            yield patience.note(case, try_case(case, rules._replace(timeout=patience.limit(case))))
        return
    waiting = deque(cases)
    verdicts: dict[Case, Verdict] = {}
    # A killed worker cannot clear its drive away, so all drives lie in one folder of ours.
    with tempfile.TemporaryDirectory(prefix="pybasic-", ignore_cleanup_errors=True) as scratch:
        workers = [_Worker(rules, scratch) for _ in range(count)]
        try:
            for case in cases:
                while case not in verdicts:
                    for worker in workers:
                        if waiting and not worker.case:
                            limit = patience.limit(waiting[0])
                            worker.give(waiting.popleft(), limit)
                    busy = [(worker, worker.case) for worker in workers if worker.case]
                    ready = wait([worker.pipe for worker, _ in busy], _GLANCE)
                    for worker, given in busy:
                        if worker.pipe in ready:
                            verdicts[given] = patience.note(given, worker.verdict())
                yield verdicts.pop(case)
        finally:
            _stop([worker.process for worker in workers if worker.process])


class _Worker:
    """Judges one case at a time. Its process is started when needed, and again if it dies."""

    def __init__(self, rules: Rules, scratch: str) -> None:
        self.case: Case | None = None
        self.process: multiprocessing.Process | None = None
        self._arguments = rules, scratch

    def give(self, case: Case, timeout: float) -> None:
        if not (self.process and self.process.is_alive()):
            self.pipe, far_end = multiprocessing.Pipe()
            process = multiprocessing.Process(
                target=_serve, args=(far_end, *self._arguments), daemon=True
            )
            process.start()
            self.process = process
            far_end.close()
        self.case = case
        with suppress(OSError):  # if it has just died, the verdict will say so
            self.pipe.send((case, timeout))

    def verdict(self) -> Verdict:
        self.case = None
        try:
            return Verdict(*self.pipe.recv())
        except (EOFError, OSError):
            _stop([self.process] if self.process else [])
            return Verdict(["the process that ran this case was killed"])


def _stop(processes: list[multiprocessing.Process]) -> None:
    """Each has a moment to undo an update that is under way."""
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + 2 * _GLANCE
    for process in processes:
        process.join(max(0, deadline - time.monotonic()))
        process.kill()
        process.join()


def _serve(pipe: Connection, rules: Rules, scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    tempfile.tempdir = scratch
    parent = multiprocessing.parent_process()
    assert parent
    with suppress(EOFError, OSError):
        while wait([pipe, parent.sentinel]) == [pipe]:
            case, timeout = pipe.recv()
            try:
                verdict = try_case(case, rules._replace(timeout=timeout))
            except Exception as error:
                verdict = Verdict([f"internal error: {error!r}"])
            pipe.send(verdict)
