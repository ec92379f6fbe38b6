"""A headless run that pauses when it has no keys left, and can be taken up again.

A program can want a key deep inside an expression, so the run has a thread of its own to keep
its place. That thread and the caller's take turns: they never run together.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from queue import Empty, SimpleQueue
from threading import RLock, Thread, current_thread
from typing import TypeVar

from basic.base.errors import BasicError, Break, Error, Exit, Halt
from basic.hosts.headless import HeadlessHost, Messages

T = TypeVar("T")


class PausedRun:
    def __init__(self, clock: datetime | None, timeout: float | None) -> None:
        self.output: list[str] = []
        self.messages = Messages()
        self.host = HeadlessHost(
            more_keys=self._pause, start=clock, output=self.output.append, notes=self.messages
        )
        self._timeout = timeout
        self.reason = Exit.WANTED_KEY  # for the last pause
        self._lock, self._closed = RLock(), False
        self._thread: Thread | None = None
        self._orders: SimpleQueue[bool] = SimpleQueue()  # whether to go on
        self._reports: SimpleQueue[Exit | BaseException | None] = SimpleQueue()  # None: paused

    @property
    def is_paused(self) -> bool:
        return self._thread is not None

    def go_on(self, keys: str, work: Callable[[], Exit] | None) -> Exit:
        """Types `keys`, and starts `work` or else resumes what was paused."""
        with self._turn_of_caller():
            if work:
                self.abandon()
            self.host.type(keys)
            if work:
                self._thread = Thread(target=self._do, args=[work], daemon=True)
                self._thread.start()
            elif self._thread:
                self._orders.put(True)
            else:
                return Exit.ENDED
            return self._await_report()

    def abandon(self) -> None:
        with self._lock:
            while self._thread:
                self._orders.put(False)
                self._await_report()

    def close(self) -> None:
        """Any thread may call this. A call that is under way ends as interrupted."""
        self._closed = True
        self.host.stop(Exit.INTERRUPTED)
        self.abandon()

    def call(self, work: Callable[[], T]) -> T:
        """Does something short on the caller's own thread, where it cannot wait for a key."""
        with self._lock:
            self.host.set_timeout(self._timeout)
            try:
                return work()
            except (Halt, Break):
                late = self.host.must_stop
                raise BasicError(Error.DEVICE_TIMEOUT if late else Error.INPUT_PAST_END) from None
            except RecursionError:
                raise BasicError(Error.OUT_OF_MEMORY) from None

    @contextmanager
    def _turn_of_caller(self) -> Iterator[None]:
        with self._lock:
            self.host.set_timeout(self._timeout)
            if self._closed:  # looked at last, since setting the timeout takes back a stop
                raise ValueError("the session is closed")
            yield

    def _await_report(self) -> Exit:
        try:
            report = self._next_report()
        except KeyboardInterrupt:
            self.host.stop(Exit.INTERRUPTED)
            if self._next_report() is not None:
                self._thread = None
            raise
        if report is None:
            return self.reason
        self._thread = None
        if isinstance(report, BaseException):
            raise report
        return report

    def _next_report(self) -> Exit | BaseException | None:
        while True:
            with suppress(Empty):  # on Windows, Ctrl+C does not end a wait
                return self._reports.get(timeout=0.05)

    def _do(self, work: Callable[[], Exit]) -> None:
        try:
            self._reports.put(work())
        except Halt as halt:
            self._reports.put(halt.reason)
        except BaseException as fault:
            self._reports.put(fault)

    def _pause(self, host: HeadlessHost, waiting: bool) -> bool:
        return waiting and self._hand_back(Exit.WANTED_KEY)

    def stop_here(self, reasons: list[str]) -> None:
        """For a breakpoint or a step."""
        if not self._hand_back(Exit.PAUSED):
            raise Halt(Exit.INTERRUPTED)

    def _hand_back(self, reason: Exit) -> bool:
        """Whether to go on."""
        if current_thread() is not self._thread:
            return False
        self.reason = reason
        self._reports.put(None)
        return self._orders.get()
