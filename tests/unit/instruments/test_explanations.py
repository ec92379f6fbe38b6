from pathlib import Path

import pytest

from basic import BasicError, Session, run_source
from basic.base.errors import Error
from basic.instruments.inspection.explaining import meaning
from tests.unit.window_user import picture, typing

MANUAL = (Path(__file__).parents[3] / "docs/errors.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("source", "pointed_at", "words"),
    [
        (
            "DIM A(10):I=11:PRINT 1+A(I)",
            "A(I)",
            "I is 11\n  A(11) is outside A, which is dimensioned to 10;",
        ),
        ("B(1,11)=0", "B(", "dimensioned to 10,10 for want of a DIM"),
        ("OPTION BASE 1:A(0)=1", "A(0)", "starts at 1"),
        ("DIM A(1):A(1,1)=0", "A(1,1)", "has 1 subscripts, and is given 2"),
        ('NAME$="x"', "NAME$", "NAME is a reserved word"),
        ("WIDTH=5", "WIDTH", "WIDTH is a reserved word"),
        ("X=WIDTH*2", "WIDTH", "WIDTH is a reserved word"),
        ("X=LEN*2", "LEN", "LEN is a reserved word"),
        ("FORI=1TO9" + "".join(f"\n{n} REM" for n in range(20, 40)), "TO9", "--loose-keywords"),
        ("PRNT 1", "1", "did you mean PRINT?"),
        ("DO", "DO", "QBasic"),
        ("IF X==1 THEN END", "==", "a comparison is written"),
        ('OPEN "R",1,"F",256', "OPEN", "/S:256"),
        ('OPEN "F" AS 1 LEN=300', "OPEN", "/S:300"),
        ('OPEN "O",5,"F"', "OPEN", "/F:5"),
        ('OPEN "O",1,"SCORES.DAT":OPEN "I",2,"SCORE.DAT"', 'OPEN "I"', "did you mean SCORES.DAT?"),
        ('A$="x":B=1+ASC(MID$(A$,2))', "ASC", 'A$ is "x"\n  ASC(""): ASC needs a string that'),
        ("A%=4E4", "A%", "40000 does not fit A%"),
        ('A="x"', "A=", "A holds a number"),
        ("PSET(1,1)", "PSET", "needs a graphics mode"),
        ("GOTO 11", "GOTO", "no line 11; the nearest is 10"),
        ("A(1)=1:DIM A(5)", "DIM", "A exists already"),
        ("PRINT FNA(1)", "A(1)", "no DEF FNA"),
        ("READ A:DATA x", "x", "READ wanted a number"),
        ("RETURN", "RETURN", "no GOSUB is waiting"),
        ("ERROR 200", "ERROR", "raised this itself"),
        ("ON ERROR GOTO 20:X=-1:X=SQR(X)\n20 ON ERROR GOTO 0", "SQR", "SQR(-1)"),
        ("A=1:" * 40 + "X=LOG(0):" + "A=1:" * 10, "LOG", "above 0"),
    ],
)
def test_the_caret_and_the_cause(source, pointed_at, words):
    error = run_source(f"10 {source}").error
    heading, line, caret, *_ = error.explanation.splitlines()
    assert heading == str(error) and line.startswith("  10 ") and len(line) < 80
    assert line[caret.index("^") :].startswith(pointed_at) and words in error.explanation


def test_stderr_has_what_the_manual_shows_and_stdout_the_originals_words(command, lay_out):
    lay_out({"p.bas": "10 DIM A(10)\n20 FOR I=1 TO 11:A(I)=I:NEXT"})
    status, output, notes = command("p.bas", "--headless")
    assert (status, output) == (1, "Subscript out of range in 20\n") and notes in MANUAL


def test_explaining_changes_nothing():
    with Session() as session:
        session.load_source('10 A$="a"+"b":F=0:F=FRE(0):PRINT LOG(0);Z(1);RND;A$+A$;INKEY$;FRE("")')
        with pytest.raises(BasicError, match="Illegal"):
            session.run("k")
        assert session.evaluate("FRE(0)") == session["F"] and "Z()" not in session.variables
        assert session.evaluate("STR$(RND)") == " .1213501"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("20 GOTO 20", "timeout of 0.2 s ran out in line 20"),
        ("20 INPUT A", "out of keys in line 20"),
    ],
)
def test_a_timeout_and_running_out_of_keys(command, lay_out, source, words):
    lay_out({"p.bas": source})
    assert words in command("p.bas", "--headless", "--timeout", "0.2")[2]


def test_the_window_shows_it_clear_of_the_message_until_a_key(play):
    def colours(host):
        host.device.show(host.view()._replace(notice=host.display.notice))
        width, height = picture().get_size()
        seen.append([picture().get_at((width - 3, y))[:3] for y in (3, height * 23 // 25 + 3)])

    seen = []
    play("10 A(11)=0", ["Ok", colours, typing("?5*5\n"), "25", colours])
    assert seen == [[(0, 0, 0), (0, 0, 170)], [(0, 0, 0), (0, 0, 0)]]


@pytest.mark.parametrize("error", Error)
def test_the_manual_explains_each_error(error):
    text = meaning(error)
    assert f"| {error.value} | {error.message} | {text[0].upper()}{text[1:]} |" in MANUAL


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ('CHAIN "A"', "A.BAS:\n  10 ERROR 5"),
        ('CHAIN "A",50', "no line of that"),
        ('RUN "B"', "B.BAS: the"),
    ],
)
def test_the_file_is_named_after_a_chain(tmp_path, lay_out, source, words):
    lay_out({"A.BAS": "10 ERROR 5", "B.BAS": "CLS"})
    assert words in run_source(f"10 {source}", drive=tmp_path).error.explanation
