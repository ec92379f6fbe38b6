"""A run can always be stopped, and stopping it loses nothing."""

import errno
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from basic import BasicError, Exit, Session, run_source
from basic.cli import main
from basic.hosts import base

NESTED = "".join(
    f"{n + 1} DEF FNF{n}(X)=" + ("+".join([f"FNF{n - 1}(X)"] * 9) if n else "X") + "\n"
    for n in range(10)
)
SLOW = {
    "circle": "SCREEN 1:CIRCLE(100,100),32000",
    "paint": "SCREEN 9:FOR X=1 TO 639 STEP 2:LINE(X,1)-(X,348):NEXT:PAINT(0,0),1,15",
    "put": "SCREEN 9:DIM A%(29000):GET(0,0)-(639,170),A%:PUT(0,0),A%:ERASE A%",
    "bload": 'DEF SEG=&H4000:BSAVE "M",0,60000:BLOAD "M"',
    "functions": "A=FNF9(1)",
    "print": "SCREEN 9:A$=STRING$(255,12):PRINT " + "A$;" * 60,
}


@pytest.mark.parametrize("statements", SLOW.values(), ids=SLOW)
def test_slow_statements_look_at_the_time_limit(monkeypatch, statements):
    """The clock moves only when it is looked at, and the run loop's own polls are put off."""
    ticks = iter(range(10**9))
    monkeypatch.setattr(base.time, "monotonic", lambda: next(ticks) / 20)
    source = f"{NESTED}20 {statements}\n30 N=N+1:IF N<20 THEN 20"
    assert run_source(source, "{stride 999999*9}", timeout=1.5).exit is Exit.TIMEOUT


def test_a_cut_stride_is_a_turn_at_that_very_statement():
    cut = run_source("10 N=N+1:PRINT N;:GOTO 10", "{after 1}{stop}{cut 9}")
    assert cut.output == " 1  2  3 "


def test_another_thread_can_close_a_running_session(tmp_path):
    session = Session(drive=tmp_path, timeout=None)
    session.load_source('10 OPEN "O",1,"LOG":PRINT #1,"kept":OPEN "O",2,"READY"\n20 GOTO 20')

    def close():
        wait_for(tmp_path / "READY")
        session.close()

    (closer := threading.Thread(target=close)).start()
    assert session.run() is Exit.INTERRUPTED
    closer.join()
    assert (tmp_path / "LOG").read_bytes() == b"kept\r\n\x1a"
    with pytest.raises(ValueError, match="closed"):
        session.run()


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("K()", [1, 2], [0] * 20_000),
        ("K()", [1, 2], [0] * 70_000),
        ("K$()", ["a", "b"], ["x" * 255] * 300),
        ("K$()", ["a"] * 300, ["x" * 255] * 300),
    ],
    ids=["large", "huge", "strings", "same-shape"],
)
def test_an_array_that_does_not_fit_leaves_the_old_one(name, old, new):
    with Session() as session:
        session[name] = old
        with pytest.raises(BasicError, match="Out of"):
            session[name] = new
        assert session[name] == old


@pytest.mark.parametrize("reload", [True, False])
def test_keys_left_from_a_run_do_not_reach_the_next(reload):
    with Session() as session:
        session.load_source("10 INPUT A")
        session.run("1\n2\n")
        if reload:
            session.load_source("10 INPUT B")
        assert session.run() is Exit.WANTED_KEY


def wait_for(path):
    deadline = time.monotonic() + 60
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def command(*arguments):
    return [sys.executable, "-m", "basic", *arguments]


@pytest.mark.parametrize("stderr", [subprocess.DEVNULL, subprocess.STDOUT])
def test_the_time_limit_holds_when_nobody_reads_the_output(tmp_path, stderr):
    (tmp_path / "p.bas").write_text('10 PRINT STRING$(70,"x"):GOTO 10')
    arguments = command("p.bas", "--headless", "--timeout", "1")
    with subprocess.Popen(
        arguments, cwd=tmp_path, stdout=subprocess.PIPE, stderr=stderr
    ) as process:
        assert process.wait(60) == 4


@pytest.mark.posix
def test_the_time_limit_holds_in_a_wait_that_the_host_cannot_see(pybasic, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    done = pybasic("--headless", "--printer", "pipe", "--timeout", ".1", source='10 LPRINT "x"')
    assert done.returncode == 4


def test_system_keeps_unsaved_edits(pybasic, tmp_path):
    (tmp_path / "p-recovered.bas").write_text("older")
    done = pybasic("--headless", "--stay", source="10 END", stdin="20 CLS\nSYSTEM")
    assert (tmp_path / "p-recovered1.bas").read_bytes() == b"10 END\r\n20 CLS\r\n\x1a"
    assert (tmp_path / "p-recovered.bas").read_text() == "older"
    assert (done.returncode, "p-recovered1.bas" in done.stderr) == (0, True)


@pytest.mark.parametrize("keys", ["", '20 CLS\nSAVE "P"\nSYSTEM\n', "20 CLS\n"])
def test_no_copy_is_left_when_nothing_is_lost(tmp_path, monkeypatch, keys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "M.BAS").write_text("30 SYSTEM")
    (tmp_path / "keys").write_text(keys)
    (tmp_path / "p.bas").write_text("10 END" if keys else '10 CHAIN MERGE "M",30')
    assert main(["p.bas", "--headless", "--stay", "--keys", "keys"]) == 0
    assert not list(tmp_path.glob("*recovered*"))


def test_on_a_full_disk_the_copy_goes_elsewhere_whole(tmp_path, monkeypatch):
    failures = [OSError(errno.ENOSPC, "full")]

    def sync(_):
        if failures:
            raise failures.pop()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", sync)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    (tmp_path / "keys").write_text("10 CLS\nSYSTEM\n")
    main(["--headless", "--keys", "keys"])
    assert list(tmp_path.rglob("*.bas")) == [tmp_path / "data/untitled-recovered.bas"]


@pytest.mark.posix
def test_a_storm_of_hang_ups_loses_nothing(tmp_path):
    (tmp_path / "keys").write_text(
        '10 OPEN "O",1,"LOG":PRINT #1,1:OPEN "O",2,"UP"\n20 GOTO 20\nRUN\n'
    )
    arguments = command("--headless", "--keys", "keys")
    with subprocess.Popen(arguments, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
        wait_for(tmp_path / "UP")
        while process.poll() is None:
            process.send_signal(signal.SIGHUP)
            time.sleep(0.001)
    assert (tmp_path / "LOG").read_bytes() == b" 1 \r\n\x1a"
    assert (tmp_path / "untitled-recovered.bas").read_bytes().endswith(b"20 GOTO 20\r\n\x1a")


@pytest.mark.posix
@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
@pytest.mark.parametrize("words", ["check p.bas", "convert p.bas", "test", "--version", "--help"])
def test_a_useless_stdout_is_one_line(tmp_path, words, redirection):
    (tmp_path / "p.bas").write_text("10 GOTO 5")
    line = f"{sys.executable} -m basic {words} {redirection}"
    done = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.startswith("pybasic: cannot write to standard")
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("words", [[], ["check"], ["convert"], ["test"], ["--keys"], ["--record"]])
@pytest.mark.parametrize("name", ["x" * 300, "loop/x"], ids=["long", "loop"])
def test_an_impossible_name_is_one_line(tmp_path, monkeypatch, capfd, words, name):
    monkeypatch.chdir(tmp_path)
    if sys.platform != "win32":
        os.symlink("loop", "loop")
    headless = ["--headless"] if words[:1] not in (["check"], ["convert"], ["test"]) else []
    assert main([*words, name, *headless]) in (1, 2)
    assert "internal fault" not in "".join(capfd.readouterr())


@pytest.mark.posix
def test_a_deleted_current_folder_is_named(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    assert main(["--headless"]) == 2
    assert capfd.readouterr().err == "pybasic: the current folder no longer exists\n"


@pytest.mark.parametrize(
    ("source", "output", "status"),
    [("10 INPUT A:PRINT A", "? 4\n 4 \n", 0), ("10 PRINT INPUT$(1):PRINT INPUT$(1)", "4\n", 3)],
)
def test_a_last_line_of_input_counts_without_its_end(pybasic, source, output, status):
    done = pybasic("--headless", source=source, stdin="4")
    assert (done.stdout, done.returncode) == (output, status)


def test_piped_input_is_typed_into_the_window(tmp_path, no_display):
    (tmp_path / "p.bas").write_text("10 INPUT A:INPUT B:PRINT A+B:SYSTEM")
    done = subprocess.run(
        command("p.bas", "--screen-text", "s.txt", "--timeout", "60"),
        input="4\n5",
        env=no_display | {"SDL_VIDEODRIVER": "dummy"},
        **{"cwd": tmp_path, "capture_output": True, "text": True},
    )
    assert (tmp_path / "s.txt").read_text().startswith("? 4\n? 5\n 9\n")
    assert done.stderr.count("--headless") == 1


def test_control_codes_do_not_reach_a_terminal(pybasic, tmp_path, monkeypatch, capfd):
    source = '10 PRINT CHR$(27);"[2J":OPEN "I",1,"Q:"+CHR$(27)'
    done = pybasic("--headless", source=source)
    assert done.stdout.startswith("\x1b[2J") and "\x1b" not in done.stderr
    monkeypatch.setattr("basic.hosts.streams.stdout_is_terminal", lambda: True)
    main([str(tmp_path / "p.bas"), "--headless"])
    assert capfd.readouterr().out.startswith("←[2J")


def test_the_quota_is_an_option(pybasic):
    source = '10 OPEN "O",1,"F"\n20 PRINT #1,SPACE$(200):GOTO 20'
    done = pybasic("--headless", "--quota", ".1", source=source)
    assert "Disk full in 20" in done.stdout and "--quota" in done.stderr


def test_a_session_saves_to_the_file_that_it_loaded(tmp_path):
    (tmp_path / "game.bas").write_text("10 REM mine")
    (tmp_path / "GAME.BAS").write_text("10 REM other")
    if len(os.listdir(tmp_path)) == 1:
        pytest.skip("names differing only in case are one file here")
    with Session(drive=tmp_path) as session:
        session.load_file(tmp_path / "game.bas")
        session.execute('SAVE "GAME",A')
    assert (tmp_path / "GAME.BAS").read_text() == "10 REM other"


def test_small_letters_pick_the_twin_that_has_them(tmp_path):
    for name in ("game.bas", "GAME.BAS"):
        (tmp_path / name).write_text("10 REM " + name)
    if len(os.listdir(tmp_path)) == 1:
        pytest.skip("names differing only in case are one file here")
    run_source('10 SAVE "game":KILL "game.bas"', drive=tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["10 REM GAME.BAS"]


def test_saving_text_that_will_not_load_is_pointed_out(pybasic):
    done = pybasic("--headless", source='10 SAVE "X",A:PRINT "a→b"')
    assert "will not load whole" in done.stderr
