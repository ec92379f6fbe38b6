"""What statements are charged at `xt`."""

import pytest

from basic.hosts.headless import HeadlessHost
from basic.instruments.pace.bill import itemise
from basic.instruments.pace.costs import PRICES
from basic.interpreter.runtime.settings import Settings
from basic.language.syntax.cruncher import crunch
from basic.launch import builder
from dev.costs.probes import FREE, PROBES


def run(program: str, speed: str = "xt") -> tuple[float, str]:
    """The seconds charged, and what was printed."""
    printed, charges = [], []
    host = HeadlessHost(output=printed.append)
    host.speed, host.spend = speed, charges.append
    interpreter = builder.switch_on(host, Settings())
    for line in [*program.splitlines(), "RUN"]:
        interpreter.obey(line.encode())
    return sum(charges), "".join(printed)


def test_the_price_list_has_what_the_probes_measure():
    assert set(PRICES) == {*PROBES, *FREE}


@pytest.mark.parametrize(
    ("cheap", "dear"),
    [
        ("A%=B%*C%", "A=B*C"),
        ("A=B*C", "DEFDBL A-C:A=B*C"),
        ("A=SQR(2)", "A=SIN(2)"),
        ("DEF FNA(X)=X:B=FNA(1)", "DEF FNA(X)=SIN(X):B=FNA(1)"),
        ("IF 0 THEN A=1", "IF 0 THEN A=1:B=2:C=3"),
        ("REM", "REM a long remark"),
        ("A=0:B=0:C=0:A=A", "A=0:B=0:C=0:C=C"),
        ("PRINT SPACE$(5)", "PRINT SPACE$(200)"),
        ("LOCATE 23:PRINT", "LOCATE 24:PRINT"),
        ("LOCATE 24:PRINT SPACE$(5)", "LOCATE 24:PRINT SPACE$(50)"),
        ("SCREEN 1:LINE(0,0)-(9,9)", "SCREEN 1:LINE(0,0)-(99,99)"),
        ("SCREEN 1:LINE(0,0)-(99,99)", "SCREEN 7:LINE(0,0)-(99,99)"),
        ("SCREEN 1:LINE(0,0)-(9,9),,BF", "SCREEN 1:LINE(0,0)-(99,9),,BF"),
        ('SCREEN 1:DRAW"U10"', 'SCREEN 1:DRAW"U90"'),
        ("SCREEN 1:CIRCLE(99,99),5", "SCREEN 1:CIRCLE(99,99),50"),
        ("SCREEN 1:CIRCLE(99,99),9:PAINT(99,99)", "SCREEN 1:CIRCLE(99,99),9:PAINT(9,9)"),
        ("SCREEN 1:DIM A(99):GET(0,0)-(1,1),A", "SCREEN 1:DIM A(99):GET(0,0)-(20,20),A"),
    ],
)
def test_more_work_costs_more(cheap, dear):
    assert 0 < run(f"10 {cheap}")[0] < run(f"10 {dear}")[0]


@pytest.mark.parametrize(
    ("sum_", "item"),
    [(b'CVS("abcd")+FRE(0)', "+ !"), (b'CVI("ab")+PEEK(0)', "+ %"), (b"ABS(A#)+1", "+ #")],
)
def test_a_sum_is_billed_by_what_its_functions_return(sum_, item):
    machine = builder.switch_on(HeadlessHost(), Settings()).machine
    assert itemise(machine, machine.code.direct(crunch(b"A=" + sum_)[1]))[item] == 1


def test_metering_changes_no_result():
    program = """10 DEF FNR(X)=RND*X+UNSET:SCREEN 1
20 WHILE I<3:I=I+1:LINE(RND*9,M(I))-(FNR(50),9):PRINT RND;NEVER$;:WEND
30 PRINT FRE(0);VARPTR(I);RND;POINT(0)"""
    printed = run(program)[1]
    assert len(printed.split()) == 7
    assert printed == run(program, "max")[1]


@pytest.mark.parametrize(
    "faulty",
    [
        *("A=", "A=1+", "A=-", "A=(", "A(", "A(1,", "A=NOT", 'A="x"*2', "A=2^", "=", "A=FN", "LET"),
        *("IF", "IF 1", "IF THEN", "ELSE", "FOR", "FOR I=1 TO", "NEXT", "NEXT 1", "WEND", "WHILE"),
        *("PRINT USING", "PRINT TAB(", "A=SIN(", "A=ABS()", "A=FNZ(1)", "READ", "A=1<", "A$=MID$("),
        *("LINE", "CIRCLE(1,1),5", "PAINT(1,1)", "PUT(0,0),A", "DRAW 1", "CLS 9"),
        "DEF FNA(X)=FNA(X)+FNA(X):B=FNA(1)",
        "DEF FNA=FNA:B=FNA",
        "DEF FNA(X)=:B=FNA(1)",
        "A=" + "(" * 120 + "1" + ")" * 120,
        "A=" + "-" * 240 + "1",
    ],
)
def test_a_faulty_statement_fails_as_it_does_unmetered(faulty):
    program = f'10 {faulty}\n20 PRINT "on"'
    assert run(program)[1] == run(program, "max")[1] != ""
