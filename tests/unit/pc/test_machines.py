"""Choosing between the PC and the Tandy."""

from pathlib import Path

import pytest

from basic import Exit, Session, run_file, run_source
from basic.cli import main

IDENTITY = "\n9000 DEF SEG=&HF000:PRINT PEEK(&HC000)=33"


def chooses_tandy(capsys, source):
    Path("p.bas").write_text(source)
    main(["check", "p.bas"])
    return "Tandy 1000" in capsys.readouterr().err


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "source",
    [
        "10 SCREEN 5",
        "10 SCREEN 0,1,0,0,0",
        "10 WIDTH 20",
        "10 CLEAR ,,,32768!",
        "10 IF A THEN BEEP OFF",
        "10 SOUND 440,1,8",
        "10 PLAY A$,B$",
        '10 PLAY "MBV10C"',
        "10 NOISE 1,8,2",
        "10 OUT &HC0,159",
    ],
)
def test_what_cannot_work_on_the_pc_picks_the_tandy(capsys, source):
    assert chooses_tandy(capsys, source)


@pytest.mark.parametrize(
    "source",
    [
        "10 NOISE=1:TERM=2:NOISE(1)=3:PRINT NOISE,TERM,1",
        '10 PLAY MID$(A$,1,2):PLAY "XV1$;O=V2;":SOUND A(1,2),1',
        '10 REM SCREEN 5\n20 PRINT "SOUND ON":DATA SCREEN 5',
        "10 SCREEN M:X=SCREEN(3,4)",
    ],
)
def test_the_rest_stay_on_the_pc_and_are_no_fault(capsys, source):
    assert not chooses_tandy(capsys, source)
    assert main(["check", "p.bas"]) == 0


@pytest.mark.parametrize(
    "source",
    [
        "10 ON ERROR GOTO 90\n20 SCREEN 5:GOTO 40\n30 SCREEN 1\n40 END\n90 RESUME 30",
        "10 DEF SEG=&HFFFF:IF PEEK(14)=&HFD THEN SCREEN 5 ELSE SCREEN 1",
    ],
)
def test_a_way_round_the_tandy_is_taken_on_request_and_is_no_error(capsys, source):
    assert chooses_tandy(capsys, source)
    assert main(["p.bas", "--headless", "--machine", "pc"]) == 0
    assert main(["check", "p.bas", "--machine", "pc"]) == 0


def test_the_choice_is_said_once(capsys):
    Path("p.bas").write_text("10 SOUND ON\n20 SCREEN 4")
    assert main(["p.bas", "--headless"]) == 0
    (note,) = capsys.readouterr().err.splitlines()
    assert "line 10 has SOUND ON" in note


@pytest.mark.parametrize("source", ["10 M=5:SCREEN M", "10 NOISE 1,2,3"])
def test_a_need_met_at_run_time_names_the_option(capsys, source):
    Path("Q.BAS").write_text(source)
    Path("p.bas").write_text('10 RUN "Q"')
    assert main(["p.bas", "--headless"]) == 1
    assert "--machine tandy" in capsys.readouterr().err


def test_check_for_the_pc_names_the_option(capsys):
    Path("p.bas").write_text("10 NOISE 1,2,3")
    assert main(["check", "p.bas", "--machine", "pc"]) == 1
    assert "1:4: NOISE needs --machine tandy" in capsys.readouterr().out


def test_term_gets_a_clear_message(capsys):
    Path("p.bas").write_text("10 TERM")
    assert main(["p.bas", "--headless"]) == 1
    assert "PCjr's terminal" in capsys.readouterr().err


def test_convert_knows_the_tokens():
    Path("p.bas").write_text("10 NOISE 1,2,3\n")
    assert main(["convert", "p.bas", "T.BAS", "--to", "tokenised"]) == 0
    assert main(["convert", "p.bas", "PC.BAS", "--to", "tokenised", "--machine", "pc"]) == 0
    assert main(["convert", "T.BAS", "back.bas"]) == 0
    assert b"\xfe\xa4" in Path("T.BAS").read_bytes() and b"NOISE" in Path("PC.BAS").read_bytes()
    assert Path("back.bas").read_text() == "10 NOISE 1,2,3\n"


def test_the_api_takes_a_machine():
    assert run_source(IDENTITY, machine="tandy").output == "-1 \n"
    assert run_source(IDENTITY).output == " 0 \n"
    assert run_source("10 SCREEN 4", machine="pc").error.code == 5
    with pytest.raises(ValueError, match="auto, pc or tandy"):
        Session(machine="apple")


def test_a_session_follows_each_program_that_it_loads():
    with Session() as session:
        for source, width in [("10 SCREEN 3", 160), ("10 NOISE=1", 640)]:
            session.load_source(source)
            assert session.run() is Exit.ENDED and session.picture.width == width


def test_the_example_shows_sixteen_colours():
    result = run_file(Path(__file__).parents[3] / "examples/rainbow.bas")
    assert result.exit is Exit.ENDED and len(set(result.picture.pixels)) == 16
