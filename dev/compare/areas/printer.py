"""The printer: LPRINT, LLIST, LPOS, and files of any width that are opened on it."""

from random import Random

from dev.compare.areas._values import pick
from dev.compare.areas.printing import WIDTHS, statement
from dev.compare.trial import Step, Trial

_NAMES = "LPT1: LPT1: LPT1: LPT1: lpt1: LPT1 PRN PRN: LPT1:BIN LPT1:X"
_CODES = "0 7 8 8 9 10 10 12 13 13 26 27 32 127 255"
_ENDINGS = 'LLIST LLIST~1-3 LIST~1-3,"LPT1:" LIST~1-3,"PRN" SAVE~"LPT1:",A SAVE~"PRN",A'
_QUESTIONS = "LPOS(0) LPOS(1) LPOS(2) LPOS(3) LPOS(4) EOF(1) LOC(1) LOF(1) INPUT$(1,1)"


def trial(random: Random) -> Trial:
    """Each step notes the column, which also shows in the log where the printouts part."""
    codes = [_open(random, "1"), *(_statement(random) for _ in range(12))]
    steps = [Step(f"{code}\nPRINT#3,LPOS(1)") for code in codes]
    return Trial(steps, ending="CLOSE 3:" + pick(random, _ENDINGS + " END" * 12), logged=True)


def _open(random: Random, number: str) -> str:
    mode, name = pick(random, "O O O O R R R A I"), pick(random, _NAMES)
    width = f"\nWIDTH#{number},255" * (random.random() < 0.3)
    return f'CLOSE {number}:OPEN "{mode}",{number},"{name}"{width}'


def _statement(random: Random) -> str:
    number, chance = pick(random, "1 1 1 1 2"), random.random()
    if chance < 0.08:
        return _open(random, pick(random, "1 2"))
    if chance < 0.24:
        device = random.choice(("LPRINT ", '"LPT1:",', f"#{number},", f"#{number},"))
        return f"WIDTH {device}{pick(random, WIDTHS)}"
    if chance < 0.28:
        return f"PRINT#3,{pick(random, _QUESTIONS)}"
    if chance < 0.45:
        codes = "".join(f"CHR$({pick(random, _CODES)});" for _ in range(random.randint(1, 4)))
        return random.choice(("LPRINT ", f"PRINT#{number},")) + codes[: random.choice((-1, 99))]
    printed = statement(random)
    if chance < 0.75 and printed.startswith("PRINT"):
        return "L" + printed
    return statement(random, f"#{number},")
