"""A last word when the X server goes away, at which Xlib would simply call exit(1)."""

import ctypes
import os
from collections.abc import Callable

from basic.base.errors import Exit
from basic.base.reporting import say

_Handler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)


class ServerWatch:
    """Until it is closed, losing the server calls `rescue`, which must not touch the window."""

    def __init__(self, rescue: Callable[[], object]) -> None:
        self._rescue = rescue
        self._handler = _Handler(self._lost)  # C's pointer alone would not keep it alive
        self._previous = _set_handler(ctypes.cast(self._handler, ctypes.c_void_p).value)

    def close(self) -> None:
        _set_handler(self._previous)

    def _lost(self, display: int) -> None:
        """Xlib exits if this returns, and no exception can pass through it."""
        try:
            say("the display has gone")
            self._rescue()
        finally:
            os._exit(Exit.INTERRUPTED.value)


def _set_handler(address: int | None) -> int | None:
    """Returns the address of the handler before."""
    try:
        install = ctypes.CDLL("libX11.so.6").XSetIOErrorHandler  # the copy that SDL has loaded
    except OSError:
        return None
    install.argtypes, install.restype = [ctypes.c_void_p], ctypes.c_void_p
    previous: int | None = install(address)
    return previous
