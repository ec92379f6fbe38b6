"""Sequential and random files, and their names."""

from random import Random

from dev.compare.areas._items import item, shown
from dev.compare.areas._values import pick
from dev.compare.trial import Step, Trial

_SETUP = 'A$="alpha":B$="":X=2.5'
_SEPARATORS = [",", ",", "\r\n", "\r\n", "\r\n", " ", "\r", "\n", "\n\r", "\t", "\0", " ,", "\n\n"]
_NAMES = "P Q P Q IN.TXT p Q.DAT"
# None starts with a dot: on purpose, a program cannot make a file that the host hides.
_ODD_NAMES = r"""A+B A.B.C Q.. Q. ~Q Q~ A~B LONGERTHAN8 LONGERTHAN8.X Q.LONG * Q? C:Q \Q .\Q
    NO\Q A,B A;B A=B [A] A|B NUL . .. Q:R 1:Q A$#! NUL: CON: PRN: AUX: : NUL.X"""
_VALUES = 'A$ B$ X -7 1E20 1/3# "a,b" "~x~" STRING$(40,65) CHR$(13) CHR$(10) CHR$(26) CHR$(34)'
# To PUT a record in the millions would fill the disk.
_RECORDS = "1 1 2 2 3 5 9 2.5 0 -1 .4 300 1E10"
_SIZES = "1 2 8 16 32 32 50 128 128 129 0"


def trial(random: Random) -> Trial:
    """The files stay open from step to step, so one difference may bring others after it."""
    mode = pick(random, "I I O A R R R")
    name = "IN.TXT" if mode == "I" else pick(random, "P IN.TXT")
    steps = [Step(_open(random, mode, "1", name))]
    steps += [Step(_statement(random, mode)) for _ in range(40)]
    return Trial(steps, _SETUP, logged=True, files={"IN.TXT": _contents(random)})


def _contents(random: Random) -> bytes:
    text = ""
    for _ in range(random.choice([0, 1, 10, 40, 80, 80])):
        long = "x" * random.choice([126, 254, 255, 256]) if random.random() < 0.02 else ""
        text += (long or item(random, random.random() < 0.6)) + random.choice(_SEPARATORS)
    text = text[: random.choice([None, None, -1, 128, 256])]
    return (text + random.choice(["", "\x1a", "\x1amore\r\n"])).encode("cp437")


def _open(random: Random, mode: str, number: str, name: str) -> str:
    size = pick(random, _SIZES) if random.random() < (0.8 if mode == "R" else 0.1) else ""
    if random.random() < 0.5:
        return f'OPEN "{mode}",{number},"{name}"{size and ","}{size}'
    word = {"I": "INPUT", "O": "OUTPUT", "A": "APPEND"}.get(mode, "RANDOM")
    clauses = "" if mode == "R" and random.random() < 0.5 else f"FOR {word} "
    if random.random() < 0.1:
        clauses += f"ACCESS {pick(random, 'READ WRITE READ~WRITE')} "
    if random.random() < 0.1:
        clauses += pick(random, "SHARED LOCK~READ LOCK~WRITE LOCK~READ~WRITE")
    return f'OPEN "{name}" {clauses} AS #{number}{size and " LEN="}{size}'


def _statement(random: Random, mode: str) -> str:
    """Mostly one that suits the mode of file 1."""
    number = "1" if random.random() < 0.88 else pick(random, "2 2 2 2 0 4 -1 256")
    kinds = {"I": [_read], "R": [_read, _write, _record, _record]}.get(mode, [_write])
    chance = random.random()
    if chance < 0.06:
        return _by_name(random)
    if chance < 0.1:
        opening = _open(random, pick(random, f"{mode} {mode} I O A R"), number, _name(random))
        return f"{pick(random, 'CLOSE~1: CLOSE~#1,2: ~')}{opening}"
    if chance < 0.3:
        return f"PRINT#3,{pick(random, 'LOC LOF EOF')}({number})"
    return random.choice(kinds if chance < 0.93 else [_read, _write, _record])(random, number)


def _name(random: Random) -> str:
    return pick(random, _NAMES if random.random() < 0.75 else _ODD_NAMES)


def _by_name(random: Random) -> str:
    name = _name(random)
    return random.choice(
        [
            f'KILL "{name.replace("*", "P*")}"',  # or the original would delete the log
            f'NAME "{name}" AS "{_name(random)}"',
            f"CLOSE 2:{_open(random, pick(random, 'I O A R'), '2', name)}",
            f'CLOSE 2:OPEN "O",2,"{name}":CLOSE 2',
        ]
    )


def _read(random: Random, number: str) -> str:
    places = [pick(random, "N N% N# S$ S$") for _ in range(random.randint(1, 2))]
    count = pick(random, "1 1 2 5 30 128 0")
    return random.choice(
        [
            *[f"INPUT#{number},{','.join(places)}:PRINT#3,{shown(random, *places)}"] * 3,
            f"LINE INPUT#{number},S$:PRINT#3,S$",
            f"S$=INPUT$({count},{pick(random, '# ~')}{number}):PRINT#3,S$",
        ]
    )


def _write(random: Random, number: str) -> str:
    values = [pick(random, _VALUES) for _ in range(random.randint(0, 3))]
    printed = "".join(value + pick(random, "; ; , ;TAB(20) ;SPC(3)") for value in values)
    return random.choice(
        [
            *[f"PRINT#{number},{printed.removesuffix(pick(random, '; ~'))}"] * 4,
            *[f"WRITE#{number},{','.join(values)}"] * 3,
            f'PRINT#{number},USING "##.# ";X;7{pick(random, "; ~")}',
            f"WIDTH#{number},{pick(random, '0 10 40 255')}",
        ]
    )


def _record(random: Random, number: str) -> str:
    record = random.choice(["", "," + pick(random, _RECORDS)])
    span = pick(random, "~ ,1 ,2 ,1~TO~3 ,TO~2 ,3~TO~1 ,0")
    return random.choice(
        [
            *[f'GET#{number}{record}:PRINT#3,F$;"|";G$;LOC(1);EOF(1)'] * 3,
            *[f"PUT {number}{record}"] * 3,
            f"FIELD#{number},{pick(random, '0 1 4 8')} AS F$,{pick(random, '1 4 24 200')} AS G$",
            f"{pick(random, 'LSET RSET')} {pick(random, 'F$ G$')}={pick(random, 'A$ B$ MKS$(X)')}",
            f"{pick(random, 'LOCK UNLOCK')} #{number}{span}",
        ]
    )
