"""Other BASICs and a typist's slips are named, in a run as in `check`."""

import pytest


@pytest.fixture
def told(command, lay_out):
    def run_and_check(source):
        lay_out({"p.bas": source.replace(" / ", "\n") if isinstance(source, str) else source})
        return command("p.bas", "--headless")[2], "".join(command("check", "p.bas")[1:])

    return run_and_check


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("10 CALL CLEAR", "TI BASIC (CALL CLEAR)"),
        ("10 CALL HCHAR(1,2,42)", "TI BASIC"),
        ('10 DISPLAY AT(1,2):"HI"', "TI BASIC"),
        ("10 SET(1,2)", "TRS-80 BASIC (SET)"),
        ("10 IF 1 THEN RESET(1,2)", "TRS-80"),
        ('10 PRINT @ 64,"HI"', "TRS-80"),
        ("10 SOUND 0,A,10,8", "Atari"),
        ("10 V=1:SOUND V,99,10,8", "Atari"),
        ("10 GRAPHICS 7+16", "Atari"),
        ("10 HOME:PRINT", "Applesoft (HOME)"),
        ("10 VTAB 5", "Applesoft"),
        ("10 CALL -936", "Applesoft"),
        ("10 GET A$", "Commodore"),
        ("10 SYS 49152", "Commodore"),
        ("10 OPEN 4,4", "Commodore"),
        ("10 BORDER 1", "Sinclair"),
        ("10 NULL 2", "MBASIC"),
        ('\tREM X / \tDIM A$(6) / 10\tPRINT "HI" / \tFILE F$', "CBASIC listing (FILE)"),
        (bytes.fromhex("ff0b610a0041f0120014611400912041000000"), "CP/M's MBASIC"),
        (b'\xff\x50\x6a\n\0\x84:\xb2"HI"\0\x60\x6a\x14\0\x8d 10\0\0\0', "by TRS-80 BASIC"),
        (b"\xff\x50\x6a\n\0\x81I\xd51\xbd9:\x87\0\0\0", "by TRS-80 BASIC"),
        (b'\xff\0\x0c\x26\x0b\0\n\x87"HI"\0\0\0', "Color Computer"),
        ("10 CLS / REM A NOTE / 20 END", "has no line number; a remark needs one too"),
        ("10 CLS / 20 END /   ' a note", "a remark needs one too"),
        ('10 PRINT "A / REMAINDER" / 20 END', "broken in two"),
        ("10 WIDTH 255", "WIDTH is 40 or 80"),
        ("1O REM OCR", "1O seems to have the letter O for the digit 0; did you mean 10?"),
        ("l0 PRINT A / 20 END", "the letter l for the digit 1; did you mean 10?"),
        ("10 CLS / l5 PRINT A", "did you mean 15?"),
        ("10 FOR I=l TO 3:NEXT", "the letter l"),
        ("10 GOTO 2O / 20 END", "did you mean 20?"),
        ("10 GOTO l00 / 100 END", "did you mean 100?"),
        ("10 PRINT 5O", "did you mean 50?"),
        ("10 READ A,B / 20 DATA 10, /    30 / 40 END", "p.bas:3:"),
        ("10 DATA 1, / 20,30 / 40 END", "continue the one above, but its number adds line 20"),
        ("10 CLS / 20 IF A THEN /   10 / 30 END", "its number deletes line 10"),
        ("10 CLS / 20 IF A THEN / 10 ELSE 30 / 30 END", "its number replaces line 10"),
    ],
)
def test_the_cause_is_named(told, source, words):
    for messages in told(source):
        assert words in messages
        assert not any(it in messages for it in ("rename it", "RSET", "Tandy", "--renumber"))


@pytest.mark.parametrize(
    "source",
    [
        '10 GOSUB 40 REM SAY IT / 20 GOTO 30 REM ON / 30 END / 40 PRINT "1O HOME":RETURN',
        "10 L=1:HOME=2:DIM SET(2,2):SET(1,2)=L:IF L THEN 20 REM X / 20 PRINT HOME;&O17",
        "10 for l=1 to 2:print l:next l",
        "10 PRINT 1, / 20 : / 30 / 40 WIDTH 80",
        "20 END / 10 CLS",
        b'\xff\x7a\x12\n\0\x91"A:B\xd5":\x8f :C\xd5\0\0\0\x1a',  # boxes in a string and a remark
        "10 l=2 / 20 PRINT l",
    ],
)
def test_nothing_is_said_of_a_sound_program(told, source):
    assert told(source) == ("", "")


def test_text_that_basic_skips_is_a_warning(command, lay_out):
    lay_out({"p.bas": "10 GOSUB 20 PRINT 1:END\n20 RETURN"})
    status, report, _ = command("check", "p.bas")
    assert status == 0 and "warning: BASIC may skip the rest" in report


def test_a_faulty_function_fails_where_it_is_called(command, lay_out):
    lay_out({"p.bas": "10 DEF FNA(X)=X+\n20 PRINT FNA(1)"})
    status, report, _ = command("check", "p.bas")
    assert status == 1 and "p.bas:2:" in report and "DEF FN in line 10 is faulty" in report


def test_check_tells_of_a_slip_once(told):
    assert told("10 GOTO 2O / 20 END")[1].count("letter O") == 1


def test_help_at_the_prompt(command):
    assert "no HELP; try FILES" in command("--headless", stdin="help\n")[2]
