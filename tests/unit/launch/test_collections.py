"""Folders of programs, and suites whose programs lead to one another."""

import shlex
import shutil
from pathlib import Path

import pytest

import basic
from basic.base.codepages import Codepage
from basic.launch.recognising import is_program, may_be_program
from basic.launch.target import Target
from tests.unit.window_user import drop, typing

ONE, TWO = '10 PRINT "one"', '10 PRINT "two"'


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b'10 PRINT "A"\r\n\x1ajunk\njunk', True),
        (b"A title\r\r10 CLS\r20 GOTO 10", True),
        ("10 x=1\n20 print x;".encode("utf-16"), True),
        (b"\xff\x74\x12\x0a\x00\x91\x00\x7a\x12\x14\x00\x81\x00\x00\x00", True),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF\x00", False),
        (b"1 Print the form\n2 Sign it\n3 Return it", False),
        (b"10 20 30\n40 50 60", False),
        (b"Type this:\n10 CLS\nand then RUN.", False),
        (b"", False),
    ],
)
def test_a_program_is_known_by_its_contents(data, expected):
    assert is_program(data) is expected
    assert may_be_program(data) or not expected


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"10 BEEP\n20 CIRCLE (9,9),5", True),
        (b"\xfe\xd0\xa9", True),
        (b"1 x 1 = 1\n1 x 2 = 2", False),
        (b"10 th set\n\nHere it is.", False),
    ],
)
def test_any_statements_will_do_where_no_program_must_be_overlooked(data, expected):
    assert may_be_program(data) is expected


@pytest.mark.parametrize("drive", ["d", "d.zip"])
def test_every_program_is_listed_checked_and_found(command, lay_out, drive):
    lay_out({"d/A.BAS": ONE, "d/b.asc": TWO, "d/x/C.TXT": "10 GOTO 5", "d/READ.ASC": "Hello"})
    shutil.make_archive("d", "zip", "d")
    notes = command(drive, "--headless")[2]
    assert "b.asc\n" in notes and "x/C.TXT\n" in notes and "READ" not in notes
    assert "C.TXT:1:" in command("check", drive)[1]
    assert command(drive, "b", "--headless")[1] == "two\n"


def test_a_program_with_its_listing_is_still_the_only_one(command, lay_out):
    lay_out({"d/A.BAS": ONE, "d/A.TXT": TWO})
    assert command("d", "--headless")[1] == "one\n"


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("10 REM *****\n20 ' ** Star  Trek **", "Star Trek"),
        ('1 REM "x.bas"\n2 REM (C) 1983 Me\n3 PRINT TAB(9);"Hammurabi"', "Hammurabi"),
        ("10 ' Program: P.BAS - Patterns (in colour)", "Patterns (in colour)"),
        ('10 PLAY "CDEFG"', ""),
        ("no program", ""),
    ],
)
def test_titles(source, title):
    assert Target(Path("X"), data=source.encode()).title(Codepage()) == title


def test_leaving_a_program_comes_back_to_the_list(play, lay_out):
    lay_out({"d/A.BAS": "10 REM Alpha\n20 INPUT X:SYSTEM", "d/B": "10 PRINT 6*7", "d/B.BAS": ONE})
    steps = ["Ok", drop("d"), "Alpha", typing("\n"), "?", typing("1\n"), "Alpha", typing("b\n")]
    steps += ["42", typing("SYSTEM\n"), "Alpha", typing("b.\n"), "one\nOk"]
    assert play(ONE, steps).startswith("one")


def test_convert_takes_a_folder(command, lay_out):
    lay_out({"d/A.BAS": "no", "d/b.asc": '10 print "two"', "d/d/B.ASC": ONE})
    status, _, notes = command("convert", "d", "out")
    assert status == 1 and "A.BAS" in notes and "2 of 3" in notes
    assert Path("out/b.asc").read_text() == TWO + "\n" and Path("out/d/B.ASC").exists()
    for target in ("d", "d/d", "d/new", "."):
        assert "being converted" in command("convert", "d", target, "--force")[2]
    assert Path("d/d/B.ASC").read_text() == ONE
    assert {it.name for it in Path("d").iterdir()} == {"A.BAS", "b.asc", "d"}


CHAINS = {
    "s/MENU.BAS": '10 COMMON A:A=1:B=2:IF A THEN CHAIN "sub\\two",20\n'
    '20 IF B THEN CHAIN "sub\\two",25\n30 RUN "gone"',
    "s/SUB/TWO.BAS": "20 PRINT A;B",
    "s/BAD.BAS": "no",
}


def test_check_and_xref_follow_chain(command, lay_out):
    lay_out(CHAINS)
    report = command("check", "s")[1]
    assert "TWO.BAS has no line 25" in report and 'warning: there is no program "gone"' in report
    assert "warning: B " in report and "warning: A " not in report
    status, table, notes = command("xref", "s", "--graph", "s.dot")
    assert status == 1 and "BAD.BAS" in notes
    assert "10 CHAIN TWO.BAS at 20; passes A; does not pass B" in table
    assert "at 25 (missing)" in table and '30 RUN "gone" (missing)' in table
    assert '"MENU.BAS" -> "SUB/TWO.BAS";' in Path("s.dot").read_text()


HAM = {
    "Ham/PROG/FIND.BAS": '10 ON ERROR GOTO 40\n20 OPEN "I",1,"\\ham\\data\\x":CHAIN "next"\n'
    '40 N=N+1:IF N<3 THEN RESUME ELSE PRINT "Error";ERR:END',
    "Ham/PROG/NEXT.BAS": TWO,
    "Ham/PROG/INTRO.BAS": '10 RUN "\\ham\\menu\\main"',
    "Ham/MENU/MAIN.BAS": '10 KILL "\\ham\\data\\x":RUN "next"',
    "Ham/DATA/X": "1",
}


def test_a_trapped_path_gets_one_hint_that_works(command, lay_out):
    lay_out(HAM)
    _, output, notes = command("Ham/PROG/FIND.BAS", "--headless")
    assert output == "Error 76 \n" and notes.count("--mount") == 1
    option = shlex.split(notes[notes.index("--mount") :].replace("\\", "/"))  # cmd has no escapes
    assert command("Ham/PROG/FIND.BAS", "--headless", *option) == (0, "two\n", "")
    assert basic.run_file("Ham/PROG/FIND.BAS", drive="Ham").output == "two\n"


@pytest.mark.parametrize(
    "probe", ['OPEN "I",1,"SCORES"', 'OPEN "I",1,"B:X"', 'CHDIR "\\SAVES"', 'KILL "OLD\\X"']
)
def test_a_probe_gets_no_hint(command, lay_out, probe):
    lay_out({"d/P.BAS": f"10 ON ERROR GOTO 30\n20 {probe}:END\n30 RESUME NEXT"})
    assert command("d/P.BAS", "--headless") == (0, "", "")


@pytest.mark.parametrize(("name", "switches"), [("INTRO", ""), ("FIND", "--mount C=../Ham")])
def test_a_golden_case_has_a_copy_of_the_suite(command, lay_out, name, switches):
    lay_out(HAM | {"t/a.program": f"../Ham/PROG/{name}.BAS", "t/a.switches": switches})
    assert command("test", "-j1", "t", "--update")[0] == 0
    assert Path("t/a.txt").read_text("utf-8").startswith("two\n") and Path("Ham/DATA/X").exists()
