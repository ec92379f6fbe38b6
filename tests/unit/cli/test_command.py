import io
import re
import signal
import subprocess
import sys
import time

import pytest

from basic.cli import main
from basic.cli.options import _parser
from basic.interpreter.prompt import Interpreter

SUM = "10 INPUT A:INPUT B:PRINT A+B\n"


def test_without_a_display_or_terminal_it_runs_on_the_pipes(pybasic):
    done = pybasic(source=SUM, stdin="4\r\n5\n")
    assert (done.returncode, done.stdout, done.stderr) == (0, "? 4\n? 5\n 9 \n", "")


def test_piped_messages_are_in_utf_8_whatever_the_systems_code_page(pybasic, no_display):
    no_display["PYTHONIOENCODING"] = "cp1252"
    assert "éЖ.bas" in pybasic("éЖ.bas").stderr


@pytest.mark.parametrize(("command", "typed"), [([], "é\r\n"), (["debug"], "c\r\né\r\n")])
def test_a_windows_console_is_read_through_python(tmp_path, monkeypatch, capfd, command, typed):
    """Its descriptor would give the console's code page."""
    (tmp_path / "p.bas").write_text("10 INPUT A$:PRINT ASC(A$)")
    console = io.BufferedReader(io.BytesIO(typed.encode()))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(console))
    assert main([*command, str(tmp_path / "p.bas"), "--headless"]) == 0
    assert " 130 " in capfd.readouterr().out


@pytest.mark.parametrize(
    ("source", "options", "status", "words"),
    [
        ("10 PRINT 1:STOP", [], 0, "Break in 10"),
        ("10 ERROR 5", [], 1, "Illegal function call in 10"),
        ("PRINT 1", [], 2, "p.bas:1"),
        ("10 END", ["--speed", "warp"], 2, "--speed"),
        (SUM, [], 3, "? "),
        ("10 GOTO 10", ["--timeout", "0.2"], 4, ""),
        ('10 SHELL "touch x"', [], 0, "Bad command"),
        ("10 CALL X", [], 1, "empty memory at"),
        ('10 OPEN "COM1:" AS 1', [], 1, "--com1 PORT attaches"),
        ("10 M=5:SCREEN M", [], 1, "--machine tandy"),
        ('10 RUN "A:GAME"', [], 1, "--mount A=DIR"),
        ('10 LPRINT "x"', [], 0, "--printer FILE"),
        ("10 PRINT SQR(2#)", ["/D"], 0, "1.414213562373095"),
        ('10 OPEN "R",5,"F",200:PRINT FRE(0)<30000', ["/F:5", "/S:200", "/M:32000"], 0, "-1"),
        ("10 FORI=1TO2:PRINTI;:NEXT", ["--loose-keywords"], 0, " 1  2"),
    ],
)
def test_exit_status_and_message(pybasic, source, options, status, words):
    done = pybasic("--headless", *options, source=source)
    assert done.returncode == status
    assert words in done.stdout + done.stderr and "Traceback" not in done.stderr


def test_the_prompt_has_a_banner_and_takes_a_program(pybasic):
    done = pybasic("--headless", stdin='10 PRINT "é"\nRUN\nSYSTEM\n')
    assert done.stdout.startswith("pybasic") and "RUN\né\nOk\n" in done.stdout


def test_the_screen_and_the_printer_go_to_files(pybasic, tmp_path):
    options = ["--screen-text", "s.txt", "--screenshot", "s.png", "--printer", "paper"]
    pybasic("--stay", *options, source='10 PRINT "A":LPRINT "B"')
    assert (tmp_path / "s.txt").read_text() == "A\nOk\n" + "\n" * 23
    assert (tmp_path / "s.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "paper").read_bytes() == b"B\r\n"


def start(tmp_path, environment, source):
    (tmp_path / "p.bas").write_text(source)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-m", "basic", "p.bas"], cwd=tmp_path, env=environment, **pipes
    )


@pytest.mark.posix
def test_an_interrupt_flushes_open_files(tmp_path, no_display):
    source = '10 OPEN "O",1,"LOG":PRINT #1,"kept":OPEN "O",2,"READY"\n20 GOTO 20'
    with start(tmp_path, no_display, source) as process:
        while not (tmp_path / "READY").exists():
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert (tmp_path / "LOG").read_bytes() == b"kept\r\n\x1a"


def test_a_closed_pipe_ends_it_quietly(tmp_path, no_display):
    with start(tmp_path, no_display, "10 PRINT 1:GOTO 10") as process:
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (141, b"")


def test_an_internal_fault_is_one_line_and_keeps_the_program(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYBASIC_DEBUG", raising=False)
    monkeypatch.setattr(Interpreter, "execute", lambda *_: 1 / 0)
    (tmp_path / "keys").write_text("10 PRINT 1\nRUN\n")
    assert main(["--headless", "--keys", "keys"]) == 70
    assert "internal fault (ZeroDivisionError" in capfd.readouterr().err
    assert (tmp_path / "untitled-recovered.bas").read_bytes() == b"10 PRINT 1\r\n\x1a"


def test_help_fits_a_screen(pybasic):
    lines = pybasic("--help").stdout.splitlines()
    assert 10 < len(lines) <= 24 and max(map(len, lines)) <= 80


def test_help_fits_one_screen_and_the_rest_is_a_step_away(pybasic):
    short, whole = pybasic("--help").stdout.splitlines(), pybasic("--help-all").stdout
    assert len(short) <= 24 and max(map(len, whole.splitlines())) <= 80
    options = set(_parser()._option_string_actions) - {"-h", "--help", "--help-all"}
    assert [option for option in options if option not in whole] == []


def test_an_ordinary_run_imports_no_tool(tmp_path):
    (tmp_path / "p.bas").write_text("10 PRINT 1")
    script = "import sys, basic.cli; basic.cli.main(['p.bas', '--headless']); print(*sys.modules)"
    modules = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, input="", text=True
    )
    assert (
        re.findall(r"basic\.(?:tools|inspection|api|dos\.archives)|zipfile|PIL|pygame", modules)
        == []
    )
