"""Marking a class: lenient matches, reasons, the spreadsheet and a zip of answers."""

import csv
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from basic.testing import matching, workers
from basic.testing.cases import Case
from basic.testing.judge import Rules, Verdict

MODEL = '10 INPUT "Up to (1-99)";N:PRINT "Sum";N*(N+1)/2'


@pytest.fixture
def mark(command, lay_out):
    def run(answer, *options, model=MODEL, keys="5\n8\n", is_old=False):
        lay_out({"cases/a.keys": keys, "model.bas": model, "answer.bas": answer})
        command("test", "cases", "--update", "--transcript-only", "--program", "model.bas")
        if is_old:
            lay_out({"cases/a.summary": "pybasic golden case, version 2\ngolden: .transcript\n"})
        command("test", "cases", "--program", "answer.bas", "--csv", "m.csv", *options)
        return table()[1][3]

    return run


def table():
    return list(csv.reader(Path("m.csv").read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(
    ("answer", "cell"),
    [
        ("10 INPUT N:PRINT N*3:STOP", "ok"),
        ('10 PRINT "Exercise 3":PRINT "From 1 to 10":INPUT N:PRINT "Sum of 1..N";N*3', "ok"),
        ('10 PRINT "Number";1;:INPUT N:PRINT USING "##.##";N*3:SYSTEM', "ok"),
        ('10 LINE INPUT "N:";N$:PRINT "Sum"+STR$(VAL(N$)*3)', "ok"),
        ('10 INPUT;N:PRINT " gives";N*3', "ok"),
        ('10 INPUT N:PRINT N*3;:INPUT "Again (1=yes)";A', "ok"),
        ('10 PRINT "Number";1:INPUT N:PRINT N*3:PRINT "By Al, 7B"', "ok"),
        ('10 PRINT "Number";1;:INPUT "please";N:PRINT "Sum";N*3', "ok"),
        ('10 PRINT "Number";1:INPUT N:PRINT "Sum";14:PRINT "15 lines"', "wrong output"),
        ('10 INPUT "15";N', "wrong output"),
        ('10 INPUT N:PRINT "Sum";-15', "wrong output"),
        ('10 INPUT N:PRINT "Not 15 but";16', "wrong output"),
        ("10 INPUT N:FOR I=1 TO 20:PRINT I:NEXT", "wrong output"),
        ("10 INPUT N:PRINT 15:INPUT A:INPUT B", "wanted more input"),
        ("10 INPUT N\n15 NEXT", "NEXT without FOR in 15"),
        ("10 INPUT N:PRINT 15\n20 PRNT", "Syntax error in 20"),
        ("", "did not load"),
    ],
)
def test_numbers(mark, answer, cell, is_old):
    assert mark(answer, "--match", "numbers", is_old=is_old) == cell


def test_the_models_wording_does_not_count(mark):
    model = '10 PRINT "Task 2":INPUT A:PRINT "And 1 more":INPUT B:PRINT "Sum of 2:";A+B'
    assert mark("10 INPUT A:INPUT B:PRINT A+B", "--match", "numbers", model=model) == "ok"


def test_words_count_where_there_is_no_number(mark):
    model = '10 INPUT N:PRINT "Prime"'
    assert mark('10 INPUT "N";N:PRINT "PRIME"', "--match", "numbers", model=model) == "ok"
    assert mark('10 INPUT N:PRINT "Not"', "--match", "numbers", model=model) == "wrong output"


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        (".3333333", ".3333333333333333", True),
        ("1E+10", "1D+10", True),
        ("1234.5", "$1,234.50", True),
        (" 100  200", "100,200", True),
        ("1234567", "1234568", False),
        ("3.141593", "3.1416", False),
        ("Sum-.5", "Sum .5", False),
    ],
)
def test_a_singles_precision(old, new, is_same):
    assert (not matching.by_numbers(old, new)) == is_same


def test_loose(mark):
    answer = '10 INPUT "UP TO(1-99)";N:PRINT:PRINT "sum",15'
    assert (mark(answer), mark(answer, "--match", "loose")) == ("wrong output", "ok")
    assert mark(answer.replace("15", "1;5"), "--match", "loose") == "wrong output"


def test_keys_left_over_are_not_typed(mark):
    assert mark(MODEL, keys="5\nPRINT 9\n") == "ok"
    assert Path("cases/a.transcript").read_text().endswith("Sum 15 \nOk\n")


def test_an_endless_loop_is_waited_for_once(mark, monkeypatch):
    assert mark("10 GOTO 10", "--timeout", "0.2") == "timed out"
    limits = []

    def time_out(case, rules):
        limits.append(rules.timeout)
        return Verdict(["still running"], reason="timed out")

    monkeypatch.setattr(workers, "try_case", time_out)
    cases = [Case(Path(name), "", Path(program)) for name in "ab" for program in "xy"]
    list(workers.judge_all(cases, Rules(), 1))
    assert limits == [30, 30, 3, 3]


def test_a_zip_into_a_spreadsheet(mark, command):
    mark(MODEL)
    with ZipFile("=1.zip", "w") as archive:
        archive.writestr("Task/Zoë_1/sum.bas", MODEL)
        archive.writestr("Task/Al_2/work/sum.bas", MODEL.replace("Sum", "x;=1+"))
        archive.writestr("Task/Bo_3/SUM.BAS", "no numbers")
        archive.writestr("Task/Cy_4/sum.docx", "PK")
        archive.writestr("__MACOSX/Task/Zoë_1/._sum.bas", "\0")
    status, _, errors = command("test", "cases", "--program", "=1.zip", "--csv", "m.csv")
    assert status == 1 and "Cy_4/sum.docx is not a BASIC program" in errors
    assert "=1.zip/Zoë_1/sum.bas: st" in command(
        "test", "cases", "--program=./=1.zip", "--coverage"
    )[1].replace("\\", "/")
    _, al, bo, zoe = table()
    assert zoe == ["'=1.zip/Zoë_1/sum.bas", "1", "1", "ok", ""]
    assert al[3:] == ["wrong output", 'expected "Sum 15", got "x;\'=1+ 15"']
    assert bo[3] == "did not load" and bo[4].startswith("'=1.zip")
    assert Path("m.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_other_files_are_refused(mark, command, lay_out):
    mark(MODEL)
    lay_out({"mine.csv": "name,mark\n", "bad.zip": "PK"})
    assert command("test", "cases", "--program", "model.bas", "--csv", "mine.csv")[0] == 2
    assert Path("mine.csv").read_text() == "name,mark\n"
    assert command("test", "cases", "--program", "bad.zip")[0] == 2


@pytest.mark.parametrize(
    ("statement", "is_doubted"),
    [('OPEN "O",1,"DATA\\X"', True), ('OPEN "I",1,"A:X"', True), ('KILL "X"', False)],
)
def test_an_update_doubts_the_set_up(command, lay_out, statement, is_doubted):
    lay_out({"a.bas": f"10 ON ERROR GOTO 30\n20 {statement}\n30 END"})
    assert ("it trapped" in command("test", "--update")[1]) == is_doubted


def test_a_whole_case_matches_loosely_under_pytest(command, lay_out):
    lay_out({"a.bas": '10 PRINT "Sum";1'})
    command("test", "--update")
    lay_out({"a.bas": '10 PRINT:PRINT "SUM",1'})
    assert command("test", "--csv", "m.csv")[0] == 1 and table()[1][:2] == ["a", "wrong output"]
    options = ["-p", "basic.pytest_plugin", "--basic-match", "loose"]
    assert not subprocess.run([sys.executable, "-m", "pytest", *options], check=False).returncode
