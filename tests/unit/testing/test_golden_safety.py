"""`pybasic test` loses no file of the user's, and neither hangs nor crashes."""

import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from basic.cli import main
from basic.pc.video import png
from basic.testing import contents, judge, outcome, workers
from basic.testing.cases import Case

WRITES = '10 PRINT 1:OPEN "O",1,"F":PRINT #1,1:CLOSE'
LISTING = "".join(f"{number} REM\n" for number in range(1, 26))
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links or permissions")


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lay(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data if isinstance(data, bytes) else data.encode())


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def run(*arguments):
    return main(["test", "-j1", *arguments])


def picture(width, height, colour):
    return png.encode(width, height, bytes(width * height), [colour])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("game.txt", "How to play\n"),
        ("game.txt", "A long manual\n" * 40),
        ("game.txt", LISTING),
        ("game.txt", b"\xff\xfe"),
        ("game.png", picture(64, 64, (0, 0, 0))),
        ("game.png", picture(640, 400, (0, 0, 0))),
        ("game.png", "no picture"),
        ("game.out/notes.txt", "mine"),
        ("game.out/A LONG NAME.TEXT", "mine"),
        ("game.transcript", "An interview — in full"),
    ],
    ids=range(10),
)
def test_a_users_file_is_named_and_spared_unless_forced(capsys, name, data):
    lay({"game.bas": WRITES, name: data})
    before = everything()
    assert run("--update") == 1 and everything() == before
    assert f"{name.split('/')[0]} is not listed in game.summary" in capsys.readouterr().out
    assert run("--update", "--force") == run() == 0


@pytest.mark.parametrize("name", ["game.txt", "game.out/SCORES.DAT"])
def test_what_a_case_has_no_use_for_is_not_deleted(name):
    lay({"game.bas": "10 SCREEN 1", name: "mine"})
    assert run("--update") == 1 and Path(name).read_text() == "mine"


def test_a_screenshot_that_is_right_is_not_adopted():
    lay({"game.bas": "10 SCREEN 1"})
    run("--update")
    Path("game.summary").unlink()
    assert run() == 0 and run("--update") == 1 and not Path("game.summary").exists()


def test_what_the_summary_does_not_list_is_neither_compared_nor_deleted():
    lay({"game.bas": "10 SCREEN 1"})
    run("--update")
    lay({"game.txt": "mine", "game.out/X": "mine", "game.printer": "mine"})
    before = everything()
    assert run() == run("--update", "--force") == 0 and everything() == before


def test_a_listed_screen_that_is_lost_fails_the_case(capsys):
    lay({"game.bas": "10 END"})
    run("--update")
    Path("game.png").unlink()
    assert run() == 1 and "game.png is missing" in capsys.readouterr().out
    assert run("--update") == run() == 0


def test_a_screen_that_turns_to_graphics_loses_its_text():
    for source in ("10 PRINT 1", "10 SCREEN 1"):
        lay({"game.bas": source})
        assert run("--update") == 0
    assert not Path("game.txt").exists()


@pytest.mark.parametrize(
    "cases",
    [
        {"game.program": "game.txt"},
        {"game.bas": "10 END", "other.program": "game.txt"},
        {"game.bas": "10 END", "far/other.program": "../game.txt"},
    ],
)
def test_a_program_is_spared_even_with_force(cases):
    lay({"game.txt": LISTING, **cases})
    assert run("--update", "--force") == 1 and Path("game.txt").read_text() == LISTING


def test_two_cases_do_not_write_over_each_other():
    lay({"a.bas": "10 PRINT 1"})
    run("--update")
    lay({"a.program": "b.lst", "b.lst": "10 PRINT 2"})
    assert run("--update", "a.program") == 1 and run("a.bas") == 0


@posix_only
@pytest.mark.parametrize("suffix", [".txt", ".png", ".out", ".transcript"])
@pytest.mark.parametrize("target", ["kept/b", "kept/missing"])
def test_nothing_is_written_through_a_link(suffix, target):
    lay({"a.bas": WRITES.replace("1:", "2:"), "kept/b.bas": WRITES})
    run("--update", "--transcript", "kept")
    Path("a" + suffix).symlink_to(target + suffix)
    kept = everything()
    assert run("--update", "a.bas") == 1 and everything() == kept
    assert run("--update", "--force", "a.bas") == 0
    assert not Path("a" + suffix).is_symlink() and run("kept") == 0


@pytest.mark.parametrize("other", [{"a.diff.bas": "10 END"}, {"a.diff.png": "mine"}])
def test_only_our_own_diff_picture_is_replaced_or_deleted(other):
    lay({"a.bas": "10 PRINT 1", **other})
    assert run("--update") == 0
    kept = Path("a.diff.png").read_bytes()
    assert run() == 0
    lay({"a.bas": "10 PRINT 2"})
    assert run() == 1 and Path("a.diff.png").read_bytes() == kept


def test_an_update_that_fails_half_way_changes_nothing(monkeypatch):
    lay({"a.bas": WRITES})
    run("--update")
    lay({"a.bas": WRITES.replace("1:", "2:")})
    before, rename = everything(), Path.rename

    def failing(path, target):
        if path.name == "new.out":
            raise OSError(28, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", failing)
    assert run("--update") == 1 and everything() == before


def test_an_interrupted_run_is_not_made_golden(monkeypatch):
    lay({"a.bas": "10 END"})
    monkeypatch.setattr(
        outcome.ListeningHost, "keep_pace", lambda _: signal.raise_signal(signal.SIGINT)
    )
    assert run("--update") == 130 and not Path("a.png").exists()


def test_the_plugin_spares_files_unless_forced():
    lay({"a.bas": "10 END", "a.txt": "mine"})
    command = [sys.executable, "-m", "pytest", "-p", "basic.pytest_plugin", "--basic-update"]
    assert subprocess.run(command, capture_output=True).returncode == 1
    assert Path("a.txt").read_text() == "mine"
    assert subprocess.run([*command, "--basic-force"], capture_output=True).returncode == 0


def test_killed_workers_fail_their_own_cases_only():
    lay({"a.bas": "10 END", "b.bas": "10 GOTO 10", "c.bas": "10 GOTO 10", "d.bas": "10 END"})
    others = set(multiprocessing.active_children())
    cases = [Case(Path(f"{name}.bas")) for name in "abcd"]
    verdicts = workers.judge_all(cases, judge.Rules(update=True), 2)
    assert next(verdicts).faults == []
    for process in set(multiprocessing.active_children()) - others:
        process.kill()
        process.join()
    Path("c.bas").write_text("10 END")  # it goes to a new worker
    assert [it.faults for it in verdicts] == [["the process that ran this case was killed"], [], []]
    assert set(multiprocessing.active_children()) <= others


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        counts = workers.worker_count(128, 500), workers.worker_count(128, 3)
    assert counts == (60, 3)


def test_too_large_a_file_fails_the_case(capsys, monkeypatch):
    monkeypatch.setattr(contents, "MEGABYTES_KEPT", 1)
    lay({"a.bas": '10 OPEN "R",1,"F":PUT 1,10000:CLOSE'})
    assert run("--update") == 1 and "F has 1,280,000 bytes" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["test", "check", "convert"])
@pytest.mark.parametrize("name", ["x" * 300, "*.none", pytest.param("loop", marks=posix_only)])
def test_a_bad_path_gets_one_line(capsys, command, name):
    if name == "loop":
        Path(name).symlink_to(name)
    assert main([command, name]) in (1, 2)
    (line,) = "".join(capsys.readouterr()).splitlines()
    assert name in line and "Errno" not in line


def test_an_unreadable_folder_is_not_passed_over(capsys, monkeypatch):
    lay({"shut/a.bas": "10 END"})
    iterdir = Path.iterdir

    def guarded(path):
        if path.name == "shut":
            raise PermissionError(13, "Permission denied", os.fspath(path))
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", guarded)
    assert run() == 2 and capsys.readouterr().err == "pybasic: shut: Permission denied\n"


def test_a_fault_holds_no_control_codes():
    lay({"a.bas": WRITES})
    run("--update")
    lay({"a.bas": WRITES.replace("#1,1", '#1,CHR$(27);"[2J"')})
    (fault,) = judge.try_case(Case(Path("a.bas")), judge.Rules()).faults
    assert "+←[2J" in fault


def test_wildcards_are_expanded(capsys):
    lay({"[1]/a.bas": "10 GOTO 5", "[1]/b.bas": "10 GOTO 6"})
    assert main(["check", "[1]/*.bas"]) == 1
    assert capsys.readouterr().out.count("there is no line") == 2
    assert run("--update", "*/?.bas") == 0 and "2 updated" in capsys.readouterr().out
    assert main(["convert", "*/a.b*"]) == 0 and capsys.readouterr().out == "10 GOTO 5\n"
    assert main(["convert", "*/*.bas"]) == 2
