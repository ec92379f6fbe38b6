"""Which program a path stands for, and what is on its drive."""

import shlex
from pathlib import Path

import pytest

from tests.unit.window_user import drop, key, pygame, typing

ONE, TWO = '10 PRINT "one"', '10 PRINT "two"'
BIG_RECORD = '10 OPEN "R",1,"DATA",256:PRINT "two";LOF(1)'


@pytest.mark.parametrize(
    ("arguments", "files", "output"),
    [
        ("d", {"d/sub/A.BAS": ONE, "d/README": ""}, "one"),
        ("d b", {"d/A.BAS": ONE, "d/B.BAS": TWO}, "two"),
        ("d b", {"d/A.BAS": ONE, "d/sub/B.BAS": TWO}, "two"),
        (
            "d",
            {"d/A.BAS": ONE, "d/B.BAS": TWO, "d/GO.BAT": "echo basica a\r\n@BASICA B.BAS"},
            "two",
        ),
        (
            "d/GO.BAT",
            {"d/A.BAS": ONE, "d/B.BAS": TWO, "d/GO.BAT": "c:\\dos\\gwbasic.exe b %1"},
            "two",
        ),
        (
            "d",
            {
                "d/B.BAS": ONE,
                "d/X/B.BAS": BIG_RECORD,
                "d/X/DATA": "123",
                "d/go.bat": "cd\\x\nif exist b.bas gwbasic b/s:256 <nul\ncd..",
            },
            "two 3",
        ),
        ("d b", {"d/A.BAS": ONE, "d/B.BAS": BIG_RECORD, "d/B.BAT": "GWBASIC B /S:256"}, "two 0"),
        (
            "d",
            {"d/A.BAS": ONE, "d/B.BAS": TWO, "d/A.BAT": "basica a", "d/AUTOEXEC.BAT": "basica b"},
            "two",
        ),
        ("donkey", {"DONKEY.BAS": ONE}, "one"),
        ("d/donkey.bas", {"d/DONKEY.BAS": ONE}, "one"),
        ("donkey", {"DONKEY.BAS": ONE, "donkey": TWO}, "two"),
    ],
)
def test_what_runs(command, lay_out, arguments, files, output):
    lay_out(files)
    first, *rest = arguments.split()
    assert command(first, "--headless", *rest) == (0, output + " " * (" " in output) + "\n", "")


def test_headless_the_programs_are_listed(command, lay_out):
    lay_out({"d/A.BAS": ONE, "d/sub/a long name.bas": TWO, "empty/README": ""})
    status, output, notes = command("d", "--headless")
    assert (status, output) == (2, "") and "A.BAS\n" in notes and "sub/a long name.bas\n" in notes
    assert "no BASIC program" in command("empty", "--headless")[2]
    assert "did you mean A.BAS?" in command("d", "aa.bas", "--headless")[2]


SUITE = {
    "Ham/PROG/INTRO.BAS": '10 RUN "\\ham\\menu\\main"',
    "Ham/MENU/MAIN.BAS": '10 OPEN "I",1,"\\ham\\index\\x":INPUT#1,A$:PRINT A$:OPEN "I",2,"\\..\\s"',
    "Ham/INDEX/X": "found",
    "S": "secret",
}


def test_a_suite_gets_the_folder_that_its_programs_agree_on(command, lay_out):
    lay_out(SUITE)
    assert command("Ham/PROG/INTRO.BAS", "--headless")[1] == "found\nFile not found in 10\n"


@pytest.mark.parametrize("bait", ["other\\game", "prog\\evil", "other\\secret"])
def test_one_listing_cannot_claim_a_folder(command, lay_out, bait):
    evil = f'10 IF 0 THEN RUN "\\top\\{bait}"\n20 KILL "\\top\\other\\secret"'
    lay_out({"top/prog/evil.bas": evil, "top/other/game.bas": ONE, "top/other/secret": ""})
    assert command("top/prog/evil.bas", "--headless")[0] == 1
    assert Path("top/other/secret").exists()


@pytest.mark.parametrize(
    ("path", "place"),
    [("A:NEXT", "my set/disk1"), ("B:NEXT", "my set/disk2"), ("\\LIB\\NEXT", "my set/lib")],
)
def test_the_hint_gives_a_mount_that_works(command, lay_out, path, place):
    lay_out({"my set/disk1/p.bas": f'10 RUN "{path}"', f"{place}/NEXT.BAS": TWO})
    status, _, notes = command("my set/disk1/p.bas", "--headless")
    option = shlex.split(notes[notes.index("--mount") :].splitlines()[0])
    assert status == 1
    assert command("my set/disk1/p.bas", "--headless", *option)[:2] == (0, "two\n")


def test_a_dropped_program_runs_and_edits_are_kept(play, lay_out):
    lay_out({"other/TWO.BAS": TWO, "bad.zip": "PK"})
    steps = ["Ok", typing("20 REM mine\n?6*7\n"), "42", drop("bad.zip"), typing("?7*8\n"), "56"]
    play(ONE, [*steps, drop("other/TWO.BAS"), "two"])
    assert Path("last.txt").read_text("utf-8").startswith("two\nOk")
    assert "20 REM mine" in Path("game-recovered.bas").read_text()


def test_the_window_lists_the_programs_to_pick_from(play, lay_out):
    lay_out({"d/A.BAS": ONE, "d/BAD.BAS": "no", "d/C.BAS": TWO})
    steps = [
        "Ok",
        drop("d"),
        "3 programs",
        typing("b\n"),
        [key(pygame.K_DOWN)],
        typing("\n"),
        "two\nOk",
    ]
    steps += [drop("d"), "C.BAS", [key(pygame.K_ESCAPE)], "Bytes free"]
    play(ONE, [*steps, typing("FILES\n"), "BAD     .BAS"])
    assert "C       .BAS" in Path("last.txt").read_text("utf-8")
