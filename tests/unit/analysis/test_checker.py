"""`pybasic check` and `xref`, which share an analysis."""

from pathlib import Path

import pytest


@pytest.fixture
def check(command, lay_out):
    def run(source, *options):
        lay_out({"p.bas": source.replace(" / ", "\n")})
        status, report, _ = command("check", "p.bas", *options)
        return status, [line.split(": ", 1)[1] for line in report.splitlines() if line[0] != " "]

    return run


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("10 X=1:IF X==1 THEN END", "== is no comparison"),
        ("10 FOR I=1 TO 2:NEXT J", "NEXT J closes the FOR I of line 10"),
        ("10 FOR I=1 TO 2:FOR J=1 TO 2:NEXT J,K", "NEXT K closes the FOR I"),
        ("10 DEFINT I:FOR I=1 TO 2:NEXT I!", "NEXT I! closes the FOR I"),
        ("10 FOR I%=1 TO 2:DEFINT I:NEXT I!", "NEXT I! closes the FOR I%"),
        ("10 NEXT", "NEXT without FOR"),
        ("10 WEND", "WEND without WHILE"),
        ("10 DEF FNA(X)=X:PRINT FNA(1,2)", "FNA takes 1 arguments, not 2"),
        ("10 PRINT CHR$(300)", "Illegal function call"),
        ("10 A%=40000", "Overflow"),
        ("10 DIM A(5,5):A(3)=1", "its DIM has 2 subscripts, not 1"),
        ("10 OPTION BASE 2", "syntax error"),
        ("10 SCREEN 13", "QBasic"),
        ("10 IF 1 THEN / 20 END IF", "QBasic"),
        ("10 INPUT NAME$", "NAME is a reserved word"),
        ("DO / LOOP", "QBasic listing (DO...LOOP)"),
        ("10 CLS / top: / GOTO top", "QBasic listing (a label)"),
        ("10 CLS / 20 CLS / SUB foo / END SUB / 30 END", "QBasic listing (SUB"),
        ("CLS / PRINT 1", "pybasic convert --renumber"),
    ],
)
def test_errors(check, source, words):
    status, messages = check(source)
    assert status == 1 and len(messages) == 1 and words in messages[0]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("10 TOTAL=1:PRINT TOTL", "TOTL is read but never set; did you mean TOTAL?"),
        ("10 PRINT SQRT(4)", "an array that is never set; did you mean SQR?"),
        ("10 DIM A(3):PRINT A(1)", "A() is read but never set"),
        ('10 A="x"', "Type mismatch"),
        ('10 DEFSTR A:A="x":PRINT A+1', "Type mismatch"),
        ("10 PRINT LEN(5)", "Type mismatch"),
        ('10 LOCATE "a"', "Type mismatch"),
        ('10 DEF FNA(X)="x"', "Type mismatch"),
        ("10 FOR X#=1 TO 2:NEXT", "FOR counts only with"),
        ("10 PRINT FNA(1)", "FNA is never defined"),
        ("10 IF RND THEN CLS / 20 ELSE BEEP", "an ELSE has to be on its IF's line"),
        ("10 CLS / 10 BEEP", "repeated, so the line on row 1 is lost"),
        ("10 GOSUB 30 / 20 CLS / 30 REM / 40 RETURN", "falls into the subroutine at 30"),
        ("10 GOSUB 30:IF RND THEN END / 30 RETURN", "falls into the subroutine at 30"),
        ("10 END / 20 CLS / 25 REM / 30 BEEP", "lines 20 to 30 are unreachable"),
    ],
)
def test_warnings(check, source, words):
    status, messages = check(source)
    assert status == 0 and len(messages) == 1
    assert messages[0].startswith("warning: ") and words in messages[0]
    assert check(source, "--strict")[0] == 1


@pytest.mark.parametrize(
    "source",
    [
        "10 FOR I=1 TO 2:DEFINT I:NEXT I!",
        "10 FOR I=1 TO 2:NEXT I!:DEFINT I",
        "10 DEFINT A:A%=1:PRINT A;FRE(X);RND(Y)",
        "10 INPUT A,B(1):READ C:LINE INPUT D$:SWAP E,A:PRINT A;B(1);C;D$;E:DATA 1",
        '10 OPEN "R",1,"F":FIELD 1,2 AS A$:INPUT#1,B:PRINT A$;B',
        "10 SCREEN 1:DIM P(9):GET(0,0)-(1,1),P:PUT(0,0),P:R=0:CALL R(A%):PRINT A%",
        "10 COMMON A,B():DEF FNA(X)=X+A+B(1)",
        "10 A=1:DEFSTR A:A=STR$(1)",
        "10 GOSUB 20:GOSUB 30:END / 20 CLS / 30 RETURN",
        "10 WHILE 1:GOSUB 20:WEND / 20 RETURN",
        "10 IF RND THEN GOSUB 30:END / 20 IF 1 THEN END / 30 RETURN",
        "10 ON ERROR GOTO 30:ON KEY(1) GOSUB 40 / 20 END / 30 RESUME NEXT / 40 BEEP:RETURN",
        '10 GOTO 40 / 20 DATA 1 / 30 SAVE "P",A / 40 IF RND THEN 50 ELSE 60 / 50 END / 60 CLS',
        '10 CHAIN MERGE "Q",100:PRINT A:GOTO 200',
    ],
)
def test_no_false_alarm(check, source):
    assert check(source, "--strict") == (0, [])


def test_a_folder_and_what_a_chain_passes(command, lay_out):
    lay_out(
        {
            "d/A.BAS": '10 N=1:CHAIN "B",20,ALL',
            "d/B.BAS": "10 END\n20 PRINT N;M",
            "d/sub/C.BAS": "10 GOTO 5",
        }
    )
    status, report, _ = command("check", "d")
    assert (
        status == 1
        and report.count("warning") == 1
        and "M is read" in report
        and "no line 5" in report
    )


def test_a_mistyped_subcommand(command):
    assert "did you mean check?" in command("chekc", "p.bas")[2]
    assert "did you mean test?" in command("tset", "--update")[2]


def test_xref(command, lay_out):
    source = """10 DIM A(3):N=1:GOSUB 100:OPEN "I",1,"DATA":ON ERROR GOTO 300:CHAIN P$+".BAS"
100 REM ** The "sum" **
110 A(N)=A(N)+1:GOSUB 200:IF N THEN 200 ELSE 999
200 RETURN
300 RESUME
"""
    lay_out({"p.bas": source})
    assert command("xref", "p.bas", "--graph", "g.dot")[1].splitlines() == [
        "Variables",
        "  A()  dim 10; set 110; read 110",
        "  N    set 10; read 110",
        "  P$   read 10",
        "Lines",
        "  100            called from 10",
        "  200            called from 110; jumped to from 110",
        "  300            trap set in 10",
        "  999 (missing)  jumped to from 110",
        "Files and programs",
        '  "DATA"                OPEN 10',
        '  made from P$, ".BAS"  CHAIN 10',
    ]
    graph = Path("g.dot").read_text()
    for part in (
        '"main" -> "100";',
        '"100" -> "200";',
        r'label="100 The \"sum\""',
        '"300" [style=dotted]',
    ):
        assert part in graph
    assert (
        command("xref", "p.bas", "--graph", "p.bas")[0] == 2 and Path("p.bas").read_text() == source
    )


def test_the_graph_dashes_an_entry_without_gosub(command, lay_out):
    lay_out({"p.bas": "10 GOSUB 100:GOSUB 200:END\n100 GOTO 200\n200 RETURN"})
    command("xref", "p.bas", "--graph", "g.dot")
    assert '"100" -> "200" [style=dashed]' in Path("g.dot").read_text()
