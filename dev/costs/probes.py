"""A small program for each item on the price list, in which that item stands out."""

from basic.instruments.pace.sizes import PER_PIXEL
from dev.costs.stopwatch import Trial

_NUMBERS = "A=0:B=37.3:C=5.71:I%=0:J%=37:K%=5:D#=0:E#=37/3.1#:F#=5/.7#:Z=0"
_STRINGS = 'A$="":B$="ABCDEFGH"+"":C$="ABX"+"":N$="123":A=0:Z=0'
_PICTURE = "SCREEN 1:A=0:Z=0:DIM S%(4000):GET(0,0)-({},{}),S%"
_CROWD = ":".join(f"{letter}{digit}=0" for letter in "PQRS" for digit in range(10))


def _probe(statements: str, setup: str = _NUMBERS, rounds: int = 60, after: str = "") -> Trial:
    return Trial(f"10 FOR Z=1 TO {rounds}:{statements}:NEXT\n{after}", setup)


def _number(expression: str) -> Trial:
    return _probe(f"A={expression}")


def _text(statements: str) -> Trial:
    return _probe(statements, _STRINGS)


def _drawing(statements: str, width: int = 8, height: int = 8) -> Trial:
    return _probe(statements, _PICTURE.format(width - 1, height - 1), rounds=10)


def _painting(width: int, height: int) -> Trial:
    frame = f"SCREEN 1:LINE(9,9)-STEP({width + 1},{height + 1}),3,B"
    return _probe("PAINT(10,10),1,3:PAINT(10,10),2,3", frame, rounds=3)


# An item's price is what its probe takes, less the price of all else in it.
PROBES: dict[str, Trial] = {
    "next": Trial("10 FOR Z=1 TO 2000:NEXT"),
    "variable": Trial("10 FOR Z=1 TO 2000:NEXT Z"),
    "variable passed": Trial("10 FOR Z=1 TO 2000:NEXT Z", _CROWD),
    "letter": Trial("10 FOR ZABCDEFGH=1 TO 2000:NEXT ZABCDEFGH"),
    "next %": Trial("10 FOR Z%=1 TO 2000:NEXT Z%"),
    "let": _probe("A=B"),
    "blank": _probe("A=B" + " " * 60),
    "start of line": Trial("10 FOR Z=1 TO 200\n20 A=B\n30 A=B\n40 NEXT", _NUMBERS),
    "constant %": _probe("I%=5:I%=100"),
    "constant !": _number("2.5"),
    "constant #": _probe("D#=2.5#"),
    "% to !": _number("J%"),
    "! to %": _probe("I%=B"),
    "% to #": _probe("D#=J%"),
    "# to %": _probe("I%=E#"),
    "! to #": _probe("D#=B"),
    "# to !": _number("E#"),
    **{
        f"{sign} {kind}": _probe(f"{target}={left}{sign}{right}")
        for kind, target, left, right in (
            ("%", "I%", "J%", "K%"),
            ("!", "A", "B", "C"),
            ("#", "D#", "E#", "F#"),
        )
        for sign in "+*/"
        if sign + kind != "/%"
    },
    "compare %": _probe("I%=J%<K%"),
    "compare !": _probe("I%=B<C"),
    "compare #": _probe("I%=E#<F#"),
    "logic %": _probe("I%=J%AND K%"),
    "whole_division %": _probe("I%=J%MOD K%"),
    "whole power !": _number("B^2"),
    "power !": _number("B^C"),
    "brackets": _number("(B)"),
    "negate": _number("-B"),
    "invert": _probe("I%=NOT J%"),
    "element": _number("M(K%)"),
    "further subscript": _number("M(K%,K%)"),
    "rem": Trial("10 FOR Z=1 TO 200\n20 REM\n30 NEXT"),
    "byte of remark": Trial(f"10 FOR Z=1 TO 200\n20 REM {'remark ' * 20}\n30 NEXT"),
    "data": _probe("DATA 1"),
    "goto": Trial("10 FOR Z=1 TO 200:GOTO 20\n20 NEXT"),
    "return": _probe("GOSUB 30", after="20 END\n30 RETURN", rounds=200),
    "on_goto": Trial("10 FOR Z=1 TO 200:ON 2 GOTO 20,20,20\n20 NEXT"),
    "on_gosub": _probe("ON 2 GOSUB 30,30,30", after="20 END\n30 RETURN"),
    "if": Trial("10 FOR Z=1 TO 200:IF I%>J%THEN 20\n20 NEXT", _NUMBERS),
    "jump of if": Trial("10 FOR Z=1 TO 200:IF I%<J%THEN 30\n20 REM\n30 NEXT", _NUMBERS),
    "byte skipped": Trial(f"10 FOR Z=1 TO 200:IF I%>J%THEN {'A=B+12:' * 20}\n20 NEXT", _NUMBERS),
    "else": Trial("10 FOR Z=1 TO 200:IF I%<J%THEN A=B ELSE A=C\n20 NEXT", _NUMBERS),
    "for": _probe("FOR A=1 TO 1:NEXT"),
    "byte searched": Trial(
        f"10 FOR Z=1 TO 60:FOR A=1 TO 1:GOTO 30\n20 {'A=B+12:' * 20}\n30 NEXT:NEXT", _NUMBERS
    ),
    "while": _probe("WHILE I%:WEND"),
    "wend": Trial("10 WHILE I%<300:I%=I%+1:WEND", _NUMBERS),
    "swap": _probe("SWAP B,C"),
    "restore": _probe("RESTORE 10"),
    "read": Trial("10 DATA 12,345\n20 FOR Z=1 TO 60:RESTORE 10:READ A,B:NEXT", _NUMBERS),
    "user_function": _probe("A=FNF", "DEF FNF=B:" + _NUMBERS),
    "argument !": _probe("A=FNF(B,C)", "DEF FNF(X,Y)=X:" + _NUMBERS),
    **{
        name: _number(f"{name}(C)+{name}(Z/7)")
        for name in ("ABS", "ATN", "CINT", "COS", "CSNG", "EXP", "FIX", "INT", "LOG", "SGN")
    },
    **{name: _number(f"{name}(C)+{name}(Z/7)") for name in ("CDBL", "SIN", "SQR", "TAN")},
    **{name: _number(name) for name in ("RND", "TIMER", "CSRLIN")},
    **{name: _number(f"{name}(0)") for name in ("PEEK", "POS", "STICK", "STRIG")},
    "argument of RND": _number("RND(1)"),
    "INP": _number("INP(96)"),
    "SCREEN": _number("SCREEN(5,5)"),
    "let $": _text("A$=B$"),
    "constant $": _text('A$="ABCD"'),
    "+ $": _text("A$=B$+C$"),
    "compare $": _text("A=B$<C$"),
    "argument $": _probe("A=FNF(B$)", "DEF FNF(X$)=A:" + _STRINGS),
    **{name: _text(f"A={name}(N$)") for name in ("ASC", "LEN", "VAL")},
    **{name: _text(f"A$={name}") for name in ("INKEY$", "TIME$", "DATE$")},
    **{name: _text(f"A$={name}(Z)") for name in ("CHR$", "HEX$", "SPACE$", "STR$")},
    **{name: _text(f"A$={name}(B$,4)") for name in ("LEFT$", "RIGHT$", "MID$")},
    "STRING$": _text("A$=STRING$(20,42)"),
    "INSTR": _text("A=INSTR(B$,C$)"),
    "mid_assign": _text("MID$(B$,2)=C$"),
    "other": _text("LSET B$=C$"),
    "def_seg": _probe("DEF SEG=64"),
    "poke": _probe("POKE 30000,1"),
    "out": _probe("OUT 128,0"),
    "locate": _probe("LOCATE 5,5"),
    "color": _probe("COLOR 7,0"),
    "cls": _probe("CLS", rounds=10),
    "picture cleared": _drawing("CLS"),
    "sound": _probe("SOUND 440,0"),
    "print": _probe("PRINT;"),
    "print $": _probe('PRINT"";'),
    "character": _probe(f'LOCATE 1,1:PRINT"{"x" * 60}";'),
    "character in picture": _drawing(f'LOCATE 1,1:PRINT"{"x" * 30}";'),
    "new row": _probe("LOCATE 1,1:PRINT"),
    "scroll": _probe("PRINT", "LOCATE 24,1"),
    "print %": _probe("LOCATE 1,1:PRINT J%;"),
    "print !": _probe("LOCATE 1,1:PRINT Z;Z/7;"),
    "print #": _probe("LOCATE 1,1:PRINT E#;"),
    "tab": _probe("LOCATE 1,1:PRINT TAB(10);"),
    "spc": _probe("LOCATE 1,1:PRINT SPC(10);"),
    "using $": _probe('LOCATE 1,1:PRINT USING"&";"A";'),
    "using %": _probe('LOCATE 1,1:PRINT USING"####";J%;'),
    "using !": _probe('LOCATE 1,1:PRINT USING"####.##";Z*B;'),
    "using #": _probe('LOCATE 1,1:PRINT USING"####.##";E#;'),
    "pset": _drawing("PSET(50,50),1"),
    "preset": _drawing("PRESET(50,50)"),
    "POINT": _drawing("A=POINT(50,50)"),
    "line": _drawing("LINE(8,8)-(8,8),1,BF"),
    "stroke of line": _drawing("LINE(8,8)-(9,9),1:LINE(8,8)-(9,9),1,B"),
    "pixel of line": _drawing("LINE(0,0)-(300,150),1:LINE(0,0)-(50,190),1"),
    "row of box": _drawing("LINE(9,0)-(18,199),1,BF"),
    "bit of box": _drawing("LINE(1,0)-(318,99),1,BF"),
    "circle": _drawing("CIRCLE(160,100),2,1"),
    "pixel of radius": _drawing("CIRCLE(160,100),90,1"),
    "paint": _painting(1, 1),
    "row painted": _painting(10, 150),
    "pixel painted": _painting(250, 100),
    "draw": _drawing('DRAW"C1"'),
    "stroke of draw": _drawing('DRAW"U2R2D2L2E2F2G2H2"'),
    "get_image": _drawing("GET(1,0)-(4,0),S%"),
    "row of get_image": _drawing("GET(1,0)-(8,99),S%"),
    "bit of get_image": _drawing("GET(1,0)-(200,49),S%"),
    "put_image": _drawing("PUT(1,1),S%:PUT(4,1),S%,PSET", 4, 1),
    "row of put_image": _drawing("PUT(1,1),S%:PUT(4,1),S%,PSET", 8, 100),
    "bit of put_image": _drawing("PUT(1,1),S%:PUT(4,1),S%,PSET", 200, 50),
}
PROBES |= {
    f"{item} on EGA": Trial(PROBES[item].lines, PROBES[item].setup.replace("SCREEN 1", "SCREEN 7"))
    for item in PER_PIXEL
}
# These never come alone, so their companions' prices include theirs.
FREE = ("gosub", "point", "using")
