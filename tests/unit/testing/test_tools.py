import os
import subprocess
import sys
from pathlib import Path

import pytest

from basic.analysis.checker import check_file
from basic.base.codepages import CP437

ROOT = Path(__file__).parents[3]


def reports(tmp_path, source):
    (tmp_path / "p.bas").write_text(source)
    found = check_file(tmp_path / "p.bas", CP437, False, print)
    return [report.removeprefix(f"{tmp_path}{os.sep}") for report in found]


def test_a_report_has_place_source_and_caret(tmp_path):
    assert reports(tmp_path, "10 REM\n20 print (1.50+2\n") == [
        'p.bas:2:17: syntax error: expected ")" or an operator\n'
        "  20 print (1.50+2\n"
        "                  ^"
    ]


@pytest.mark.parametrize(
    ("source", "start"),
    [
        ("10 A=", "1:6: syntax error: expected an expression"),
        ('10 PRNT "A"', "1:9: syntax error: PRNT is no statement"),
        ("10 IF A THEN 10 ELSE 30", "1:22: there is no line 30"),
        ("10 ON A GOSUB 10,20", "1:18: there is no line 20"),
        ("10 CLS:FOR I=1 TO 2", "1:8: FOR without NEXT"),
        ("10 WHILE A:WHILE B:WEND", "1:4: WHILE without WEND"),
        ('10 OPEN "COM1:" AS 1', "1:9: pybasic does not support serial ports"),
        ("10 TERM", "1:4: pybasic does not support TERM"),
        (
            "10 FORI=1TO9:NEXTI" + "".join(f"\n{n} REM" for n in range(20, 40)),
            "1:10: keywords run together",
        ),
    ],
)
def test_each_kind_of_fault(tmp_path, source, start):
    assert reports(tmp_path, source)[0].startswith("p.bas:" + start)


def test_no_false_alarm_on_our_own_programs(pybasic):
    folders = ("programs", "examples", "benchmarks")
    done = pybasic("check", *(path for name in folders for path in (ROOT / name).rglob("*.bas")))
    assert (done.returncode, done.stdout) == (0, "")
    (note,) = done.stderr.splitlines()
    assert "rainbow.bas" in note and "Tandy" in note


def test_convert_goes_round_all_forms_and_spares_its_input(pybasic, tmp_path):
    text = '10 PRINT "½":GOTO 10\n'
    (tmp_path / "0").write_text(text, "utf-8")
    for step, form in enumerate(["ascii", "tokenised", "protected", "utf-8"]):
        assert pybasic("convert", step, step + 1, "--to", form).returncode == 0
    assert [(tmp_path / name).read_bytes()[:1] for name in "123"] == [b"1", b"\xff", b"\xfe"]
    assert pybasic("convert", "0", "0", "--force", "--to", "ascii").returncode == 2
    assert pybasic("convert", "1", "0", "--to", "ascii").returncode == 2
    assert (tmp_path / "4").read_text("utf-8") == (tmp_path / "0").read_text("utf-8") == text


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
