"""Every form in the grammar, cut off at a token or with an operand dropped, doubled or mistyped.

A line of forms.txt is `[before >] form [| after]`. What comes after shows whether the form took
effect; ? in it writes to the log.
"""

import re
from pathlib import Path
from random import Random

from dev.compare.trial import Step, Trial

_SETUP = """DIM A%(200),V(3,3):A$="ab"+"c":X=2:Y=3:DEF FNA(P,Q)=P+Q:DEF SEG=&H5000
OPEN "R",1,"R.DAT",8:FIELD 1,4 AS F$:OPEN "I",2,"I.DAT":POKE 0,&HCB:R=0:DEF USR=0"""
_FILES = {
    "I.DAT": b"1,2\r\n" * 2000,
    "P.BAS": b'10 PRINT "loaded"\r\n',
    "M.BIN": b"\xfd\0P\x10\0\1\0x",
}
# A fault must not leave anything behind for the next step to trip over.
_RESET = {
    "text": 'DEF SEG=&H5000:VIEW PRINT:CLS:LOCATE 5,5:PRINT "x";:X=2:Y=3:A$="ab"+"c":CLOSE 1\n'
    'OPEN "R",1,"R.DAT",8:FIELD 1,4 AS F$:LSET F$="f"',
    "graphics": "VIEW:WINDOW:CLS:X=2:PSET(9,9)",
}
_STATE = {
    "text": "? X;Y;A$;F$;CSRLIN;POS(0);LOC(1)",
    "graphics": "? X;POINT(0);POINT(1);PMAP(9,2):VIEW:WINDOW:? POINT(5,6);POINT(1,2);POINT(59,60)",
    "alone": "PRINT X;Y;A$;LOC(1):PRINT EOF(2)",
}
_ENDING = "END\nDATA 1,2,3,4\nPRINT 60002:RETURN"

# The forms under [text] or [graphics] can share a trial. Those under [alone] jump, wait for keys,
# or lose the log.
_PARTS = re.split(r"(?m)^\[(\w+)\]$", Path(__file__).with_name("forms.txt").read_text())
FORMS = {
    name: text.strip().splitlines() for name, text in zip(_PARTS[1::2], _PARTS[2::2], strict=True)
}
# Left out: SYSTEM, which leaves no screen; SHELL, which is DOSBox's; and the printer's statements.

_TOKEN = re.compile(r'"[^"]*"|&H\w+|\d+|(?:TAB|SPC)\(|[A-Z]+\d?[$%]?|\S')
_OPERAND = re.compile(r'"[^"]*"|&H\w+|\d+|[A-Z][$%]?')
ALONE_SHARE = 0.92  # of the trials, but only a seventh of the statements
_WRONG_NUMBERS = ("-1", "0", "200", "255", "300", "70000")
_JUNK = (",", ",1", ")", "X", ";", '"x"', "TO")


def trial(random: Random) -> Trial:
    if random.random() < ALONE_SHARE:
        return Trial([Step(_step(random, "alone"), "1,2\n")], _SETUP, _ENDING, files=_FILES)
    part, mode = ("text", "") if random.random() < 0.8 else ("graphics", "SCREEN 1:")
    codes = (re.sub(r"\b(W|Z|FNB)\b", rf"\g<1>{n}", _step(random, part)) for n in range(75))
    steps = [Step(f"{_RESET[part]}\n{code}") for code in codes]
    return Trial(steps, mode + _SETUP, _ENDING, logged=True, files=_FILES)


def _step(random: Random, part: str) -> str:
    before, _, rest = random.choice(FORMS[part]).rpartition(" > ")
    form, _, after = rest.partition(" | ")
    lines = [before, _faulty(random, form), after, _STATE[part]]
    return "\n".join(filter(None, lines)).replace("? ", "PRINT#3,")


def _faulty(random: Random, form: str) -> str:
    """A wrong operand, a wrong end, or both: then the error shows which is noticed first."""
    tokens = _TOKEN.findall(form)
    operands = [at for at, token in enumerate(tokens) if _OPERAND.fullmatch(token)]
    at, kind = 0, random.random()
    if operands and kind < 0.7:
        at = random.choice(operands)
        is_text = tokens[at][-1] in '"$'
        wrong = ["1", '""'] if is_text else ['"x"', *random.sample(_WRONG_NUMBERS, 2)]
        tokens[at] = random.choice(
            ["", f"{tokens[at]},{tokens[at]}", f"{tokens[at]} X", *wrong, *wrong]
        )
    if not operands or kind > 0.2:
        end = random.choice([random.randint(at + 1, len(tokens)), len(tokens) - 1, len(tokens)])
        ending = random.choice([[], [random.choice(_JUNK)], [",1", *tokens[end:]]])
        tokens[max(end, 1) :] = ending
    # The colon keeps a first operand from becoming part of the line's number.
    return ":" + " ".join(tokens).replace(" (", "(" if random.random() < 0.9 else " (")
