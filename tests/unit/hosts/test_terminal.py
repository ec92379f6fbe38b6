"""The terminal host, through a real pseudo-terminal and an emulator that keeps its picture."""

import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyte
import pytest

termios = pytest.importorskip("termios")
ROOT = Path(__file__).parents[3]


class Terminal:
    def __init__(self, program, environment, rows=25, columns=80, options=()):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, (rows, columns))
        self.settings = termios.tcgetattr(self.slave)
        self.screen, self.received = pyte.Screen(columns, rows), b""
        self.stream = pyte.ByteStream(self.screen)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "basic", program, "--timeout", "60", *options],
            env=environment
            | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"},
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
        )

    def wait_for(self, words):
        deadline = time.monotonic() + 30
        while words not in (text := "\n".join(self.screen.display)):
            assert time.monotonic() < deadline, text
            self.read()

    def read(self):
        if select.select([self.master], [], [], 0.05)[0]:
            data = os.read(self.master, 65536)
            self.received += data
            self.stream.feed(data)

    def type(self, text):
        os.write(self.master, text.encode())

    def finish(self):
        while self.process.poll() is None:
            self.read()
        self.read()
        assert termios.tcgetattr(self.slave) == self.settings
        assert self.received.count(b"\x1b[?1049h") == self.received.count(b"\x1b[?1049l")
        return self.process.returncode


@pytest.fixture
def start(tmp_path, no_display):
    started = []

    def open_terminal(source, **settings):
        (tmp_path / "p.bas").write_text(source)
        started.append(Terminal(tmp_path / "p.bas", no_display, **settings))
        return started[-1]

    yield open_terminal
    for terminal in started:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.master)
        os.close(terminal.slave)


def test_colours_keys_paste_and_break(start):
    terminal = start(
        '10 COLOR 14,1:PRINT "Hi"\n20 K$=INKEY$:IF K$="" THEN 20\n30 PRINT K$;:GOTO 20'
    )
    terminal.wait_for("Hi")
    assert (terminal.screen.buffer[0][0].fg, terminal.screen.buffer[0][0].bg) == (
        "ffff55",
        "0000aa",
    )
    terminal.type("\x1b[A\x1bOPpasted text, longer than the buffer é")
    terminal.wait_for("HLIST pasted text, longer than the buffer é")
    terminal.type("\x03")
    terminal.wait_for("Break in")
    terminal.type("SYSTEM\r")
    assert terminal.finish() == 0
    assert b"no display, so running in the terminal" in terminal.received


def test_tictactoe_has_dots_and_readable_text(start):
    terminal = start((ROOT / "programs/tictactoe.bas").read_text(), rows=24)
    terminal.wait_for("1- I start")
    terminal.type("2\r")
    terminal.wait_for("Where do you want to move?")
    assert any("⠁" <= character <= "⣿" for character in terminal.screen.display[5])
    terminal.process.send_signal(signal.SIGTERM)
    assert terminal.finish() == 130


def test_f12_names_the_hot_keys_and_the_speed(start):
    terminal = start("10 END")
    terminal.wait_for("Ok")
    terminal.type("\x1b[24~")
    terminal.wait_for("Ctrl+C: break. The speed is auto.")


def test_a_small_terminal_is_told_so(start):
    terminal = start("10 END", rows=10, columns=100)
    assert terminal.finish() == 2
    assert b"the terminal is 100 by 10; make it at least 80 by 25" in terminal.received


def test_with_24_rows_the_last_pushes_the_first_out_of_sight(start):
    source = '10 KEY OFF:CLS:PRINT "top":A$=INPUT$(1):LOCATE 25,1:PRINT "foot";:A$=INPUT$(1):SYSTEM'
    terminal = start(source, rows=24, options=["--terminal"])
    terminal.wait_for("top")
    terminal.type(" ")
    terminal.wait_for("foot")
    assert "top" not in "".join(terminal.screen.display)
    terminal.type(" ")
    assert terminal.finish() == 0


@pytest.mark.parametrize(
    ("listing", "output"),
    [
        (
            "10 PRINT\xa0“HELLO”\n20 IF 1 &lt; 2 THEN PRINT &quot;OK&quot;\n30 PRINT 5 – 3\n",
            ["HELLO", "OK", " 2"],
        ),
        ('10 IF "Да"="Не" THEN PRINT "same" ELSE PRINT "Привет"\n', ["Привет"]),
    ],
)
def test_a_pasted_listing_is_mended_as_a_file_is(start, listing, output):
    terminal = start("10 END")
    terminal.wait_for("Ok")
    terminal.type(listing.replace("\n", "\r") + "CLS:RUN\r")
    terminal.wait_for("\n".join(row.ljust(80) for row in [*output, "Ok"]))


def test_alt_backspace_takes_back_an_answer(start):
    terminal = start('10 N=N+1:PRINT "Turn";N;:INPUT A:S=S+A:PRINT "Sum";S:GOTO 10')
    terminal.wait_for("Turn 1 ?")
    terminal.type("20\r")
    terminal.wait_for("Turn 2 ?")
    terminal.type("\x1b\x7f")
    while "Sum" in "".join(terminal.screen.display):
        terminal.read()
    terminal.type("3\r")
    terminal.wait_for("Sum 3")
