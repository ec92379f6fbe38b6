"""A new host, whole. As a program, it plays a game without the modules that a browser lacks."""

import sys

if __name__ == "__main__":
    import importlib.util  # noqa: F401
    import logging  # Lark needs these two, and they may take a lock from `threading`

    logging.threading.Thread.start = None
    sys.modules.update(dict.fromkeys(["pygame", "blessed", "threading", "signal"]))
    sys.maxsize = 2**31 - 1

import time

from basic.base.codepages import CP437
from basic.base.errors import Exit
from basic.hosts.base import Controls
from basic.hosts.live import LiveHost, Setup, overlays
from basic.hosts.live.device import Command, Keypress
from basic.hosts.live.monitors import Monitor
from basic.interpreter.runtime.settings import Settings
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from basic.launch import builder
from basic.pc.input.keys import ENTER

GAME = """10 SCREEN 1:INPUT "Guess";G:IF G<>7 THEN PRINT "No":GOTO 10
20 PRINT "Won":SOUND 440,9:WHILE INKEY$="":WEND"""


class CoinOp:
    def __init__(self, moves):
        self.controls, self.speaker = Controls(), self
        self.moves, self.text, self.notices, self.loudest, self.busy_until = moves, "", "", 0, 0

    def gather(self, view, seconds):
        if self.moves[0][0](self):
            return self.moves.pop(0)[1]
        time.sleep(seconds)
        return []

    def show(self, view):
        self.text, self.pixels = (
            view.screen.text(),
            Monitor("composite", view.screen).show(view.frame()),
        )
        if view.notice and any(overlays.banner(view.notice, 1).raster().pixels):
            self.notices += view.notice

    def chunks_in_hand(self):
        return 2 if time.monotonic() < self.busy_until else 1

    def play(self, samples, at_once):
        self.loudest, self.busy_until = max(self.loudest, *samples), time.monotonic() + 0.05
        return True


if __name__ == "__main__":
    device = CoinOp([
        (lambda seen: "Guess" in seen.text, ["3\n"]),
        (lambda seen: "No" in seen.text, [Command.NEXT_SPEED, "7", Keypress(ENTER)]),
        (lambda seen: "Won" in seen.text and seen.loudest, [Exit.ENDED]),
        (lambda seen: False, []),
    ])  # fmt: skip
    interpreter = builder.switch_on(LiveHost(device, Setup(timeout=30)), Settings())
    print(interpreter.run(Loader(Reading(CP437)).from_text(GAME), False).name)
    print(device.notices[:9], len(set(device.pixels.pixels)) > 4, *device.text.split())
    del sys.modules["threading"]  # which Python looks for as it exits
