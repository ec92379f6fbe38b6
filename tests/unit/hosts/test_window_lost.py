"""Losing the X server, played by calling the handler as Xlib would."""

import ctypes
import os
import subprocess
import sys

import pytest

from basic.hosts.window import xlib

LOSE_THE_SERVER = """
import ctypes, sys, pygame
from basic.hosts.window import Window, xlib

def rescue():
    print("rescued", flush=True)
    raise OSError("not even this changes the way out")

handlers = []
xlib._set_handler = handlers.append
pygame.display.get_driver = lambda: "x11"
window = Window()
window.rescue = rescue
xlib._Handler(handlers[0])(None)
print("went on")
"""


def test_the_work_is_rescued_and_one_line_is_said():
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    command = [sys.executable, "-W", "ignore", "-c", LOSE_THE_SERVER]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (130, "rescued\n")
    assert done.stderr == "pybasic: the display has gone\n"


def test_xlib_has_the_handler_until_the_watch_is_closed():
    try:
        ctypes.CDLL("libX11.so.6")
    except OSError:
        pytest.skip("no Xlib")
    watch = xlib.ServerWatch(print)
    ours = ctypes.cast(watch._handler, ctypes.c_void_p).value
    assert xlib._set_handler(ours) == ours
    watch.close()
    assert xlib._set_handler(None) != ours
