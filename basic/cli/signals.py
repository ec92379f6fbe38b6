"""Being told to stop ends a run in good order, however often it is told."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import current_thread, main_thread

from basic.base.errors import Exit
from basic.hosts.base import BaseHost

_STOPPING = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
_CHECK_EVERY = 0.1  # seconds
_CONSOLE_CLOSED = 2  # and up: logging off and shutting down


class StopSignals:
    """While it is entered, a signal only asks the host to stop, so no saving is cut short."""

    def __init__(self) -> None:
        self._host: BaseHost | None = None
        self.came = False
        self._restore = ExitStack()

    def __enter__(self) -> "StopSignals":
        for name in _STOPPING:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) not in (signal.SIG_IGN, None):  # nohup
                self._restore.enter_context(handling(number, self._ask_to_stop))
        self._outlast_console()
        return self

    def __exit__(self, *_: object) -> None:
        self._restore.close()

    @contextmanager
    def watching(self, host: BaseHost) -> Iterator[None]:
        """Passes signals on to `host`, and breaks a wait that the host cannot see."""
        self._host = host
        if self.came:
            host.stop(Exit.INTERRUPTED)
        if sys.platform == "win32" or current_thread() is not main_thread():
            yield
            return
        overdue = 0

        def insist(*_: object) -> None:
            nonlocal overdue
            overdue += host.must_stop and not host.has_stopped
            if overdue == 4:  # as in opening a printer that is a pipe with no reader
                host.check_stop()

        with handling(signal.SIGALRM, insist):
            before = signal.setitimer(signal.ITIMER_REAL, _CHECK_EVERY, _CHECK_EVERY)
            try:
                yield
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
                signal.signal(signal.SIGALRM, signal.SIG_IGN)  # which drops one still on its way
                signal.setitimer(signal.ITIMER_REAL, *before)

    def _ask_to_stop(self, *_: object) -> None:
        self.came = True
        if self._host:
            self._host.stop(Exit.INTERRUPTED)

    def _outlast_console(self) -> None:
        """Windows ends a process as soon as it has been told that its console is closing."""
        if sys.platform != "win32":
            return
        import ctypes

        def handle(event: int) -> bool:
            if event >= _CONSOLE_CLOSED:
                self._ask_to_stop()
                time.sleep(4)  # the process ends before this does
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        install = ctypes.windll.kernel32.SetConsoleCtrlHandler
        install(handler, True)
        self._restore.callback(lambda: self.came or install(handler, False))


@contextmanager
def handling(number: int, handler: Callable[..., None]) -> Iterator[None]:
    if current_thread() is not main_thread():
        yield
        return
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)
