"""String statements, with the room that they take and the addresses that they give."""

from random import Random

from dev.compare.areas._values import pick
from dev.compare.trial import Step, Trial

_SETUP = """A$="":B$="":C$="":E$="":P=0:I=0:DIM T$(4)
DEF FNA$(X$)=X$+"!":DEF FNB$(X$,Y$)=Y$:DEF FNC$="c":DEF FNL(X$)=LEN(X$+A$)
DEF FND$(N)=LEFT$(A$,N)+FNA$(B$):DEF FNP(P)=PEEK(P+1)+256*PEEK(P+2)
OPEN "R",1,"REC",16:FIELD 1,6 AS F$,10 AS G$
DATA one,"two, too", three ,,4"""
_PLACES = "A$ B$ C$ A$ B$ T$(0) T$(1) T$(4) F$ G$"
_COUNTS = "0 1 1 2 2 3 3 5 9 40 200 255"


def trial(random: Random) -> Trial:
    """In some, an array leaves so little room that garbage is collected all the time."""
    setup = _SETUP
    if random.random() < 0.5:
        setup += f"\nDIM FULL%((FRE(0)-{pick(random, '60 150 300 700')})/2)"
    return Trial([_step(random) for _ in range(100)], setup, logged=True)


def _step(random: Random) -> Step:
    place = pick(random, _PLACES)
    while len(statement := _statement(random, place)) > 200:
        pass
    # An empty string's address is whatever was lying about.
    address = f"IF LEN({place}) THEN PRINT#3,FNP(VARPTR({place}))"
    return Step(f"{statement}\nPRINT#3,FRE(0);{place};VARPTR({place})\n{address}")


def _statement(random: Random, place: str) -> str:
    text, other, count = _string(random, 2), pick(random, _PLACES), pick(random, _COUNTS)
    return random.choice(
        [
            *[f"{place}={text}"] * 6,
            f"MID$({place},{count})={text}",
            f"MID$({place},{pick(random, '1 2 3')},{count})={text}",
            f"{pick(random, 'LSET RSET')} {place}={text}",
            f'PRINT#3,VAL("4"+CHR$({random.randrange(33)})+{other})',
            f"SWAP {place},{other}",
            f"{pick(random, 'RESTORE: ~ ~')}READ {place}",
            f"PRINT#3,{text}",
            pick(random, 'WRITE#3, PRINT#3,USING"&";') + text,
            f"I={pick(random, 'LEN ASC VAL FNL FRE CVI')}({text}):PRINT#3,I",
            f"PRINT#3,{text}{pick(random, '= < >')}{_string(random, 1)}",
            f"PRINT#3,INSTR({pick(random, '~ 2, 99,')}{text},{_string(random, 1)})",
            pick(random, f"DIM~U$({count}) ERASE~U$ U$(1)={other} ERASE~T$:DIM~T$(4) V{count}$=A$"),
            pick(random, 'FIELD~1,6~AS~F$,10~AS~G$ I=FRE("") PUT~1,1 GET~1,1'),
        ]
    )


def _string(random: Random, depth: int) -> str:
    if depth <= 0 or random.random() < 0.3:
        return pick(random, _PLACES + ' E$ "" "a" "Hello" "12~34"')
    one, other, count = (
        _string(random, depth - 1),
        _string(random, depth - 1),
        pick(random, _COUNTS),
    )
    return random.choice(
        [
            *[f"{one}+{other}"] * 4,
            f"({one})",
            f"{pick(random, 'LEFT$ RIGHT$ MID$')}({one},{count})",
            f"MID$({one},{pick(random, '1 2 9')},{random.choice([count, f'LEN({other})'])})",
            f"STRING$({count},{random.choice([one, '65'])})",
            f"{pick(random, 'SPACE$ STR$ HEX$ MKI$ MKS$')}({count})",
            "CHR$(66)",
            random.choice([f"FNA$({one})", f"FNB$({one},{other})", "FNC$", f"FND$({count})"]),
        ]
    )
