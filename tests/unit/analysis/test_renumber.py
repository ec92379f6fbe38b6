from pathlib import Path

import pytest

OLD = """\
5 rem café 5 goto 7

7   if x=5 then 5 else gosub 9:print "goto 5";7
9 on error goto 0:on x goto 5, 7 ,9:restore 9:if erl=7 then resume 0
8 data 5,7
"""
NEW = """\
100 rem café 5 goto 7

120   if x=5 then 100 else gosub 160:print "goto 5";7
160 on error goto 0:on x goto 100, 120 ,160:restore 160:if erl=120 then resume 0
140 data 5,7
"""


@pytest.fixture
def renumber(command, lay_out):
    def run(source, *options):
        lay_out({"p.bas": source})
        status, _, notes = command("convert", "--renumber", *options, "p.bas", "new.bas", "--force")
        return (Path("new.bas").read_bytes() if status == 0 else None), notes

    return run


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["cp437", "utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_only_the_numbers_change(renumber, encoding, end):
    def saved(text):
        return (text.replace("\n", end) + "\x1ajunk 5").encode(encoding)

    assert renumber(saved(OLD), "100,20") == (saved(NEW), "")


@pytest.mark.parametrize(
    ("old", "options", "new"),
    [
        ("cls\n\n  print 1\n", [], "10 cls\n\n20   print 1\n"),
        ("cls\n99 x=x+1\nif x<3 goto 99\n", [], "10 cls\n20 x=x+1\n30 if x<3 goto 20\n"),
        ("A title\n1 IFXTHEN2\n2 GOTO1", ["--loose-keywords"], "A title\n10 IFXTHEN20\n20 GOTO10"),
        (
            "1 IF X THEN\n\r GOTO 2\r\n2 GOTO 1\r\n",
            ["5"],
            "5 IF X THEN\n\r GOTO 15\r\n15 GOTO 5\r\n",
        ),
    ],
)
def test_other_listings(renumber, old, options, new):
    assert renumber(old, *options)[0] == new.encode()


@pytest.mark.parametrize("form", ["tokenised", "protected"])
def test_a_saved_program_keeps_its_form(renumber, command, lay_out, form):
    lay_out({"a.bas": "1 GOTO 2\n2 GOTO 1"})
    command("convert", "a.bas", "b.bas", "--to", form)
    saved = Path("b.bas").read_bytes()
    assert renumber(saved)[0][0] == saved[0]
    assert command("convert", "new.bas")[1] == "10 GOTO 20\n20 GOTO 10\n"


@pytest.mark.parametrize("form", ["ascii", "tokenised"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("IF 7=ERL THEN 7 ELSE 9", "IF 30000=ERL THEN 30000 ELSE 50000"),
        (
            "IF (7)<>((ERL)) OR NOT 5>=ERL GOTO 9",
            "IF (30000)<>((ERL)) OR NOT 10000>=ERL GOTO 50000",
        ),
        ("X=(ERL=7)*5+(9=ERL)*7", "X=(ERL=30000)*5+(50000=ERL)*7"),
        ("X(1)=7=ERL:Y=ERL=(5)", "X(1)=30000=ERL:Y=ERL=(10000)"),
        ("WHILE 7!=ERL OR &H5=ERL", "WHILE 30000=ERL OR 10000=ERL"),
        ("X=ERL>6 AND ERL>=6 AND 8>ERL", "X=ERL>10000 AND ERL>=30000 AND 50000>ERL"),
        ("X=ERL<100 OR ERL>2", "X=ERL<50001 OR ERL>2"),
        ('PRINT "7=ERL";ERL;7;STR$(ERL):IF ERL THEN END', None),
        ("IF 0=ERL OR 65535!=ERL THEN END", None),
    ],
)
def test_comparisons_with_erl(renumber, command, lay_out, form, old, new):
    def saved(text):
        lay_out({"a.bas": text})
        command("convert", "a.bas", "b.bas", "--to", form, "--force")
        return Path("b.bas").read_bytes()

    expected = saved(f"10000 END\n30000 END\n50000 {new or old}")
    result, notes = renumber(saved(f"5 END\n7 END\n9 {old}"), "10000,20000")
    assert (saved(result), notes) == (expected, "")


@pytest.mark.parametrize(
    "use",
    [
        *("E=ERL", "IF ERL=E THEN END", "IF ERL=1+1 THEN END", "IF 1+1=ERL THEN END"),
        *("ON ERL-1 GOSUB 99", "IF ERL/2=1 THEN END", "IF ABS(ERL)=2 THEN END", "PRINT A$(ERL)"),
        *("IF A=ERL=2 THEN END", "IF 1.5<ERL THEN END", "DEF FNE=ERL", "IF ERL="),
    ],
)
def test_a_use_of_erl_that_cannot_be_followed_is_reported_and_left(renumber, use):
    result, notes = renumber(f"1 END\n2 {use}")
    assert result == f"10 END\n20 {use}".encode() and "mend line 2 by hand: ERL" in notes


def test_what_is_reported(renumber):
    assert "line 1 names 20, which is missing, and one of that" in renumber("1 GOTO 20\n2 END")[1]
    assert "mend line 2 by hand" in renumber('2 CHAIN MERGE "O",3\n3 END')[1]
    assert "line 0, or no error" in renumber("0 IF ERL=0 THEN END")[1]
    assert "names 5, which is missing" in renumber("1 IF 5=ERL THEN END")[1]
    assert "mend line 30 by hand" in renumber("CLS\n5 CLS\nE=ERL")[1]
    assert "needs more than numbers" in renumber("DO\nLOOP")[1]
    for source, options, words in [
        ("1 CLS\n2 CLS", ["65529,1"], "only go up to"),
        ("1 CLS", ["10,0"], "a start and a step"),
        ("1 CLS\nmore\n2 CLS", [], "broken in two"),
    ]:
        result, notes = renumber(source, *options)
        assert result is None and words in notes
