"""The ranges and defaults that docs/keywords.md gives."""

from pathlib import Path

import pytest

from basic import run_source

ROWS = (Path(__file__).parents[3] / "docs/keywords.md").read_text("utf-8").splitlines()
RECORDS = 'OPEN "R",1,"F":'
RANGES = [
    ("CHR$", "A$=CHR$({})", 0, 255),
    ("CINT", "A=CINT({})", -32768, 32767),
    ("COLOR", "COLOR {}", 0, 31),
    ("COM(", "COM({}) OFF", 0, 2),
    ("DATE$", 'DATE$="01-01-{}"', 1980, 2099),
    ("DEF SEG", "DEF SEG={}", -32768, 65535),
    ("DEF USR", "DEF USR{}=0", 0, 9),
    ("DRAW", 'SCREEN 1:DRAW "A{}"', 0, 3),
    ("DRAW", 'SCREEN 1:DRAW "TA{}"', -360, 360),
    ("GET #", RECORDS + "GET 1,{}#", 1, 33554432),
    ("HEX$", "A$=HEX$({})", -32768, 65535),
    ("INP(", "OUT 0,{}", 0, 255),
    ("INPUT$", 'OPEN "O",1,"F":PRINT#1,SPACE$(255):CLOSE:OPEN "I",1,"F":A$=INPUT$({},1)', 1, 255),
    ("INSTR", 'A=INSTR({},"a","a")', 1, 255),
    ("KEY n", 'KEY {},"a"', 1, 10),
    ("KEY(", "KEY({}) OFF", 0, 20),
    ("LEFT$", 'A$=LEFT$("a",{})', 0, 255),
    ("LOCATE", "KEY OFF:LOCATE {}", 1, 25),
    ("LOCATE", "LOCATE ,{}", 1, 80),
    ("LPOS", "A=LPOS({})", 0, 3),
    ("MID$", 'A$=MID$("a",{})', 1, 255),
    ("MID$", 'A$=MID$("a",1,{})', 0, 255),
    ("ON n", "ON {} GOTO 10", 0, 255),
    ("ON KEY", "ON TIMER({}) GOSUB 10", 1, 86400),
    ("ON KEY", "ON PLAY({}) GOSUB 10", 1, 32),
    ("OPEN file", 'OPEN "F" AS {}', 1, 3),
    ("OPEN file", 'OPEN "F" AS 1 LEN={}', 1, 128),
    ("PEEK", "A=PEEK({})", -32768, 65535),
    ("PEN", "A=PEN({})", 0, 9),
    ("PLAY s", 'PLAY "O{}"', 0, 6),
    ("PLAY s", 'PLAY "L{}"', 1, 64),
    ("PLAY s", 'PLAY "T{}"', 32, 255),
    ("PLAY s", 'PLAY "L64N{}"', 0, 84),
    ("PMAP", "SCREEN 1:A=PMAP(0,{})", 0, 3),
    ("POINT", "SCREEN 1:A=POINT({})", 0, 3),
    ("SOUND hertz", "SOUND {},.1", 37, 32767),
    ("SPACE$", "A$=SPACE$({})", 0, 255),
    ("STICK", "A=STICK({})", 0, 3),
    ("STICK", "A=STRIG({})", 0, 7),
]
DEFAULTS = [
    ("FOR I=1 TO 3{}:PRINT I:NEXT", " STEP 1"),
    ('PRINT INSTR({}"aa","a")', "1,"),
    ('PRINT MID$("abc",2{})', ",255"),
    ("{}A(10)=1:PRINT FRE(0)-FRE(0):A(11)=1", "DIM A(10):"),
    ('SCREEN 1:DRAW "{}U9"', "S4"),
    ('PLAY "{}C"', "O4L4T120"),
    ('OPEN "F"{} AS 1:PUT 1:PUT 1:PRINT LOF(1)', " FOR RANDOM"),
    ('OPEN "F" AS 1{}:PUT 1:PRINT LOF(1)', " LEN=128"),
    ('OPEN "F" AS 1:PUT 1,5:PUT 1{}:PRINT LOF(1)', ",6"),
    ("SCREEN 1:DIM A(9):PSET(0,0):GET(0,0)-(1,1),A:PUT(0,0),A{}", ",XOR"),
    ("SCREEN 1:CIRCLE(50,50),9,2:PAINT(50,50),2{}", ",2"),
    ("SCREEN 1:PSET(1,1){}", ",3"),
    ("SCREEN 1:PSET(1,1):PRESET(1,1){}", ",0"),
    ("SCREEN 1:PSET(1,1):LINE{}-(9,9)", "(1,1)"),
    ("{}A(0)=1", "OPTION BASE 0:"),
]


@pytest.mark.parametrize(("form", "statement", "low", "high"), RANGES)
def test_a_range(form, statement, low, high):
    assert any(row.startswith(f"| `{form}") and f"{low} to {high}" in row for row in ROWS)
    values = low - 1, low, high, high + 1
    failed = [bool(run_source(f"10 {statement.format(value)}").error) for value in values]
    assert failed == [True, False, False, True]


@pytest.mark.parametrize(("statement", "default"), DEFAULTS)
def test_a_default(command, lay_out, statement, default):
    lay_out({"a.bas": f"10 {statement.format(default)}"})
    assert command("test", "--update", "--sound")[0] == 0
    lay_out({"a.bas": f"10 {statement.format('')}"})
    assert command("test")[0] == 0
