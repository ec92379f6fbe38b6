"""Lines of sense and nonsense, typed or loaded, and then listed, changed and saved."""

import re
from random import Random

from basic.language.syntax.tokens import BEFORE_LINE_NUMBERS, TOKENS
from dev.compare.areas._values import constant, number, pick, string
from dev.compare.trial import Step, Trial

_NUMBERS = "0 1 5 10 20 30 40 50 100 255 256 1000 6552 6553 32768 65529"
_ODD_NUMBERS = """1~2 1.~5 1E 1D 1E+ 1e5 1~E~2 1ELSE 1EQV 00012 65530 99999 1.0 1! 1# 1% 1.5% .
    .. 1..2 1E39 1D-40 0# 0! 0E0 & &H &O &17 &o~1~7 &hff &H~1 &~H1 &177777 &H1G 1234567 12345678"""
_NAMES = "A b x1 A$ i% Z.9 TOTAL fnA FN~B USR1 GO~TO GO~SUB go~~to GOTO10 PRINTX REMARK AS ALL BASE"
_PUNCTUATION = '( ) , ; : : # $ % ! ? \' " " [ ] _ | ` { } - = <> =< >~='


def trial(random: Random) -> Trial:
    lines = [_line(random) for _ in range(random.randint(4, 14))]
    commands = [Step(keys=_command(random) + "\n") for _ in range(random.randint(1, 3))]
    saves = [Step(keys=f"SAVE {how}\n") for how in ('"T"', '"A",A', '"P",P')]
    if random.random() < 0.3:
        typed = [re.sub("[^ -~]", "", line).replace("{", "{{") for line in lines]
        return Trial([*(Step(keys=line + "\n") for line in typed), *commands, *saves], "NEW")
    steps = [Step(f"PRINT#1,{_quoted(line)}") for line in lines]
    ending = f'CLOSE:{pick(random, "LOAD LOAD LOAD MERGE")} "M"'
    return Trial([*steps, *commands, *saves], 'OPEN "O",1,"M.BAS"', ending, trapped=False)


def _quoted(line: str) -> str:
    return '"' + re.sub('[^ -~]|"', lambda odd: f'"CHR$({ord(odd[0])})"', line) + '"'


def _line(random: Random) -> str:
    start = pick(random, "~ ~ ~ ~ ~ ~ ~~~ : ~7~").removesuffix(":")
    while True:
        pieces = [
            _piece(random) + random.choice(["", " ", " "]) for _ in range(random.randint(1, 9))
        ]
        # Each has a keyword or a sign in it, since a number alone would end the loading.
        line = pick(random, _NUMBERS.removesuffix(" 32768 65529")) + start
        line += pick(random, "? X= IF~ PRINT~ :") + "".join(pieces)
        if len(_quoted(line)) < 230:
            return line


def _piece(random: Random) -> str:
    keyword, jump = random.choice(list(TOKENS)), random.choice(sorted(BEFORE_LINE_NUMBERS))
    return random.choice(
        [
            *[keyword, keyword.lower(), pick(random, "REM DATA ELSE WHILE ' :")] * 2,
            *[f"{jump} {pick(random, _NUMBERS)}", pick(random, _PUNCTUATION)] * 3,
            *[constant(random), pick(random, _ODD_NUMBERS), pick(random, _NAMES)] * 2,
            number(random, 1),
            "\n\r:",
            string(random, 1),
            # Not Ctrl-Z or a line end, which cut the file.
            chr(random.choice([1, 7, 9, 9, 127, random.randrange(128, 256)])),
        ]
    )


def _command(random: Random) -> str:
    one, other, step = (pick(random, _NUMBERS + " . 7") for _ in range(3))
    lines = random.choice(["", one, f"{one}-", f"-{one}", f"{one}-{other}", "-"])
    numbering = random.choice(["", one, f"{one},{other}", f",{one}", f",,{step}", f"{one},,{step}"])
    return random.choice(
        [
            "LIST",
            f"LIST {lines}",
            f'LIST {lines},"L"',
            f"DELETE {lines}",
            f"RENUM {numbering}",
            f"RENUM {one},{other},{step}",
            one,
            'SAVE "B":LOAD "B"',
            "PRINT FRE(0)",
        ]
    )
