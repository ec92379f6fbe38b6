"""Golden cases, run by the command and by the pytest plugin."""

import subprocess
import sys

import pytest


def test_golden_files_are_asked_for_made_and_compared(pybasic, tmp_path):
    program = tmp_path / "a.bas"
    program.write_text('10 INPUT N:PRINT N*2:OPEN "O",1,"F":PRINT #1,N*2')
    (tmp_path / "a.one.keys").write_text("1\n")
    (tmp_path / "a.two.keys").write_text("2\n")
    missing = pybasic("test", ".")
    assert missing.returncode == 1 and "--update" in missing.stdout
    assert pybasic("test", "--update", "--transcript").returncode == 0
    assert "2 passed, 0 failed" in pybasic("test").stdout
    program.write_text(program.read_text().replace("*2", "*3"))
    failed = pybasic("test", "a.two.keys")
    assert failed.returncode == 1 and "- 4\n    + 6" in failed.stdout
    assert all(f"{part} differs" in failed.stdout for part in (".txt", ".png", ".transcript", "F"))
    assert (tmp_path / "a.two.diff.png").exists() and not (tmp_path / "F").exists()


def test_an_endless_case_fails_by_the_limit(pybasic, tmp_path):
    (tmp_path / "a.bas").write_text("10 GOTO 10")
    done = pybasic("test", "--update", "--timeout", "0.2")
    assert done.returncode == 1 and "still running" in done.stdout


@pytest.mark.parametrize(("options", "status"), [([], 5), (["-p", "basic.pytest_plugin"], 0)])
def test_the_pytest_plugin_is_opt_in(pybasic, tmp_path, options, status):
    (tmp_path / "a.bas").write_text("10 PRINT 1")
    pybasic("test", "--update")
    command = [sys.executable, "-m", "pytest", "-n", "1", *options]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == status


def test_the_pytest_plugin_has_a_time_limit(tmp_path):
    (tmp_path / "a.bas").write_text("10 GOTO 10")
    options = ["-p", "basic.pytest_plugin", "--basic-update", "--basic-timeout", "0.2"]
    command = [sys.executable, "-m", "pytest", *options]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and "still running after 0.2" in done.stdout
