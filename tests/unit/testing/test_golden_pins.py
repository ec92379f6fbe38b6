"""Everything that a run leaves is pinned, and the ways to choose and report cases."""

import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

FILES = {"a.files/MASTER.DAT": "1", "a.files/OLD/X": "", "a.files/EMPTY.DAT": ""}


@pytest.fixture
def golden(command):
    return lambda *arguments: command("test", "-j1", *arguments)[:2]


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ('LPRINT "TOTAL";100', 'LPRINT "TOTAL";999', "+TOTAL 999"),
        ("REM", 'LPRINT "X"', "what was printed differs"),
        ('LPRINT "X"', "REM", "what was printed differs"),
        ("REM", 'KILL "MASTER.DAT"', "+deleted: MASTER.DAT"),
        ('KILL "EMPTY.DAT"', "REM", "-deleted: EMPTY.DAT"),
        ("REM", 'MKDIR "NEW"', "+made folder: NEW"),
        ('KILL "OLD\\X"', 'KILL "OLD\\X":RMDIR "OLD"', "+removed folder: OLD"),
        ("SYSTEM", "A$=INPUT$(1)", "+ended: out of keys"),
        ('PRINT "Overflow in 10"', "ERROR 6", "+ended: error 6, Overflow in 10"),
        ('PRINT "Break in 10"', "STOP", "+ended: by STOP"),
        ('PLAY "MBCD"', 'PLAY "MBCE"', "+1319.0 Hz"),
        ('PLAY "MBCD"', 'PLAY "MBCP4D"', "+rest for"),
    ],
)
def test_a_change_fails_the_case(golden, lay_out, before, after, words):
    lay_out(FILES | {"a.bas": f"10 {before}"})
    assert golden("--update", "--sound")[0] == golden()[0] == 0
    lay_out({"a.bas": f"10 {after}"})
    status, report = golden()
    assert status == 1 and words in report
    assert golden("--update")[0] == golden()[0] == 0


def test_sound_is_pinned_only_when_asked_for(golden, lay_out):
    lay_out({"a.bas": "10 BEEP"})
    golden("--update")
    lay_out({"a.bas": "10 SOUND 99,1", "b.bas": "10 SOUND 440,18.2", "b.sound": ""})
    assert golden("a.bas")[0] == golden("--update")[0] == 0
    assert Path("b.sound").read_text().startswith("440.0 Hz for ")


def test_an_update_says_what_it_found(golden, lay_out):
    lay_out({"a.bas": "10 ERROR 5", "b.bas": "10 REM\n20 INPUT A", "c.bas": "10 END"})
    report = golden("--update")[1]
    assert "BASIC error: Illegal function call in 10" in report and "keys, in line 20" in report
    lay_out({"a.bas": "10 END"})
    report = golden("--update")[1]
    assert "unchanged c\n" in report and report.endswith("1 updated, 2 unchanged, 0 failed\n")


@pytest.mark.parametrize("name", ["a.printer", "a.summary", "a.sound", "a.out/NOTES.TXT"])
def test_what_the_summary_does_not_list_is_not_ours(golden, lay_out, name):
    lay_out({"a.bas": '10 OPEN "O",1,"F"'})
    golden("--update")
    lay_out({"a.bas": '10 OPEN "O",1,"G":LPRINT 1:BEEP', name: "mine"})
    assert golden("--update")[0] == 1 and Path(name).read_text() == "mine"


def test_a_case_with_no_summary_is_held_to_the_files_that_it_has(golden, lay_out):
    lay_out(FILES | {"a.bas": '10 LPRINT 1:KILL "MASTER.DAT"'})
    golden("--update")
    Path("a.summary").unlink()
    lay_out({"a.bas": "10 LPRINT 2"})
    assert "what was printed differs" in golden()[1]
    Path("a.printer").unlink()
    assert golden()[0] == 0


def test_sound_past_the_last_line_still_counts(golden, lay_out, monkeypatch):
    monkeypatch.setattr("basic.testing.sound._MOST_LINES", 1)
    lay_out({"a.bas": '10 PLAY "CDE"'})
    golden("--update", "--sound")
    lay_out({"a.bas": '10 PLAY "CFE"'})
    assert "a.sound differs" in golden()[1]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ('RUN "Long Name.bas"', "long"),
        ('RUN "LONGNA~1"', "long"),
        ('RUN "OWN"', "the case's"),
        ('FILES "P*.*"', "PART    .BAS"),
        ('KILL "PART.BAS":RUN "PART"', "File not found"),
    ],
)
def test_siblings_are_there_however_they_are_sought(golden, lay_out, source, words):
    lay_out({"t/a.program": "../s/a.bas", "t/a.files/OWN.BAS": '10 PRINT "the case\'s"'})
    lay_out({"s/a.bas": f"10 {source}", "s/Long Name.bas": '10 PRINT "long"'})
    lay_out({"s/own.bas": "10 END", "s/part.bas": "10 END"})
    assert golden("--update", "t")[0] == 0 and words in Path("t/a.txt").read_text()
    assert not Path("t/a.out").exists()
    assert ("deleted: PART.BAS" in Path("t/a.summary").read_text()) == ("KILL" in source)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_stays_text_in_reports(golden, lay_out):
    lay_out({"a\nSF:b\r\x1b\udcff\u2028<é.bas": "10 END"})
    assert golden("--update", "--junit", "r.xml", "--coverage-lcov", "c.info")[0] == 0
    shown = r"a\x0aSF:b\x0d\x1b\xff\u2028<é"
    assert Path("c.info").read_text("utf-8").splitlines()[1] == f"SF:{shown}.bas"
    assert ElementTree.parse("r.xml").find(".//testcase").get("name") == shown


def test_switches(golden, lay_out):
    source = '10 FORI=1TO1:PRINT"ø";SQR(2#):NEXT:KILL"A:X":OPEN"O",1,"A:Y":CLOSE:RUN"B:Z"'
    switches = '# why\n--mount "A=my data" --mount=B=z.zip --codepage 850 --loose-keywords /D'
    lay_out({"a.bas": source, "a.switches": switches, "my data/X": "1"})
    with zipfile.ZipFile("z.zip", "w") as archive:
        archive.writestr("Z.BAS", '10 PRINT "zipped"')
    assert golden("--update")[0] == golden()[0] == 0
    assert Path("a.txt").read_text("utf-8").startswith("ø 1.414213562373095\nzipped\n")
    assert [path.name for path in Path("my data").iterdir()] == ["X"]
    assert "deleted: A:X" in Path("a.summary").read_text() and Path("a.out/MOUNTED-A/Y").exists()


@pytest.mark.parametrize(
    "words", ["banana", "--machine", "--machine vax", "--mount A=no", "/S:0", '"']
)
def test_a_wrong_switch_fails_the_case(golden, lay_out, words):
    lay_out({"a.bas": "10 END"})
    golden("--update")
    lay_out({"a.switches": words})
    status, report = golden()
    assert status == 1 and "a.switches: " in report


def test_a_program_kept_elsewhere_chains_to_its_siblings(golden, lay_out):
    lay_out({"t/a.program": "../src/menu.bas", "src/menu.bas": '10 CHAIN "PART.OVL"'})
    lay_out({"src/part.ovl": '10 PRINT "part":FILES "*.DAT"', "src/LIVE.DAT": "data"})
    golden("--update", "t")
    screen = Path("t/a.txt").read_text()
    assert screen.startswith("part\n") and "LIVE" not in screen


def test_picking_and_junit(golden, lay_out):
    lay_out({"one.bas": "10 END", "two.bas": "10 END", "mine.xml": "notes"})
    golden("--update")
    lay_out({"two.bas": '10 PRINT "<";CHR$(1)'})
    assert (
        golden("-k", "ON")
        == golden("-k", "not two")
        == (0, "[1/1] passed one\n1 passed, 0 failed\n")
    )
    assert (
        golden("-k", "three")[0]
        == golden("--junit", "r.xml")[0]
        == golden("--junit", "r.xml")[0]
        == 1
    )
    cases = ElementTree.parse("r.xml").findall(".//testcase")
    assert [(case.get("name"), len(case)) for case in cases] == [("one", 0), ("two", 1)]
    assert golden("--junit", "mine.xml")[0] == 2 and Path("mine.xml").read_text() == "notes"


@pytest.mark.parametrize(
    "programs", [["class/*.BAS"], ["class"], ["class/a.bas", "class/b.bas", "class/c.bas"]]
)
def test_marking_a_class(golden, lay_out, programs):
    lay_out(
        {"cases/two.keys": "2\n", "cases/ten.keys": "10\n", "model.bas": "10 INPUT N:PRINT N*2"}
    )
    lay_out(
        {"class/a.bas": "5 COLOR 2:INPUT X\n6 PRINT X+X", "class/b.bas": "10 INPUT N:PRINT N^2"}
    )
    lay_out({"class/c.bas": "no numbers"})
    assert golden("--update", "--transcript-only", "cases", "--program", "model.bas")[0] == 0
    status, report = golden("--program", *programs, "cases")
    assert status == 1 and report.splitlines()[:4] == [
        "program      ten           two           passed",
        "class/a.bas  ok            ok            2/2",
        "class/b.bas  wrong output  ok            1/2",
        "class/c.bas  did not load  did not load  0/2",
    ]
    assert "+ 100" in golden("cases", "--program", "class/b.bas")[1]
    assert "2 unchanged" in golden("--update", "cases", "--program", "model.bas")[1]
    assert {path.suffix for path in Path("cases").glob("t*")} == {
        ".keys",
        ".transcript",
        ".summary",
    }


def test_an_error_at_the_prompt_is_in_the_summary(golden, lay_out):
    lay_out({"a.bas": "10 END", "a.keys": "ERROR 6\n"})
    assert golden("--update")[0] == 0
    assert "then at Ok: error 6, Overflow" in Path("a.summary").read_text()
