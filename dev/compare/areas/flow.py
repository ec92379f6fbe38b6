"""Control flow, well-formed and tangled, with errors, traps, the prompt and a full stack."""

from random import Random

from dev.compare.areas._values import VARIABLES, number, pick, string
from dev.compare.trial import Step, Trial

# Every line of a tangle starts with this, and every loop has it inside, so that all of them end.
_TICK = "C%=C%+1:IF C%>40 THEN 64000 ELSE "
_COUNTERS = "I I I J J K% K% L! D# S$ V(1)"
_BOUNDS = '0 1 1 2 2 3 3 -1 -2 1.5 2.5 I J K% I+1 32767 32766 -32768 40000 1E38 2# "a" 1/0'
_STRIDES = "1 2 -1 -1 -2 .5 .4 0 I 32767 -32768 1.7E38 1E-9"
_CONDITIONS = '0 1 -1 C%<9 C%<20 C%~MOD~2 C%~MOD~3 I<2 J=1 ERR ERL>0 .1 "a" 1/0'
_SIMPLE = """RETURN RETURN RESUME RESUME~NEXT RESUME~NEXT RESUME~0 WEND STOP END TRON TROFF
    ERROR~5 ERROR~2 ERROR~200 ERROR~0 ERROR~11 X=1/0 X=SQR(-1) X=1+ X=1~2 OOPS I=I+1 J=5 K%=K%-1
    DEFINT~I-J DEFSNG~I-J DEFDBL~I DEF~FNR(X)=SQR(X)+FNR(X-1):X=FNR(C%)
    DEFSTR~J ON~ERROR~GOTO~0 REM DATA~1 PRINT~ERR;ERL; '"""
_JUNK = [" X", " 1", ",", ")", ' "a"', " ELSE", " THEN", " 1.5"]
_COMMANDS = """CONT CONT CONT CONT RETURN NEXT WEND RESUME RESUME~NEXT PRINT~ERR;ERL;I ERROR~5 OOPS
    STOP END GOTO~120 GOSUB~140 I=9 FOR~J=1~TO~2:PRINT~J:NEXT ON~ERROR~GOTO~0 CONT:PRINT~1"""
_EVENT_NUMBERS = '0 1 1 2 2 3 4 6 7 8 14 15 20 21 32 33 255 256 -1 .4 1.5 86400 86401 "a"'
_STACK_USERS = """X={n} PRINT#3,{n} R$={s} V(1)={n} V(ABS(SGN({n})))=1 IF~{n}~THEN~X=1 PRINT#3,{s}
    FOR~Q=1~TO~SGN({n}):NEXT WHILE~0*({n}):WEND ON~0*({n})~GOTO~1 X=LEN({s}) SWAP~V(1),V(2)"""


def trial(random: Random) -> Trial:
    return random.choices([_nested, _tangled, _full_stack, _traps], [2, 20, 1, 1])[0](random)


def _nested(random: Random) -> Trial:
    steps = [Step(f"C%=0:I=0:J=0:K%=0\n{_block(random, 3)}") for _ in range(40)]
    steps = [step for step in steps if len(step.code) < 240]
    return Trial(steps, ending='END\nPRINT#3,"sub";:RETURN', logged=True)


def _block(random: Random, depth: int) -> str:
    """Well-formed, but for its values."""
    kind = random.randrange(6) if depth else 5
    if kind == 5:
        return pick(random, "PRINT#3,I;J;K% PRINT#3,C% GOSUB~60001 ON~C%~GOSUB~60001,60001 ERROR~9")
    inner = _block(random, depth - 1)
    if kind < 2:
        name, low, high = ["I", "J", "K%"][depth - 1], pick(random, _BOUNDS), pick(random, _BOUNDS)
        stride = random.choice(["", f" STEP {pick(random, _STRIDES)}"])
        leave = f"C%=C%+1:ON -(C%>30) GOTO @9:NEXT {random.choice(['', name])}"
        loop = f"FOR {name}={low} TO {high}{stride}:{inner}:{leave}:PRINT#3,{name}"
        return loop + "\n" * 8 + "REM" if depth == 3 else loop.replace("GOTO @9", "GOTO 64000")
    if kind == 2:
        return f"WHILE C%<{random.randrange(5)}:C%=C%+1:{inner}:WEND"
    otherwise = f" ELSE {_block(random, depth - 1)}" if kind == 3 else ""
    return f"IF {pick(random, _CONDITIONS)} THEN {inner}{otherwise}"


def _tangled(random: Random) -> Trial:
    count = random.randint(3, 8)
    lines = [str(100 + 20 * index) for index in range(count)] * 4 + ["7"]
    steps = []
    for index in range(count):
        body = ":".join(_statement(random, lines, 2) for _ in range(random.randint(1, 3)))
        steps.append(Step(f'{_TICK}PRINT "{chr(97 + index)}";\n{body[:230]}'))
    steps += [Step(keys=pick(random, _COMMANDS) + "\n") for _ in range(random.choice([0, 0, 3]))]
    closers = [f"{_TICK}PRINT I;J;K%;\n{pick(random, 'NEXT NEXT WEND RETURN')}" for _ in range(3)]
    handler = f'{_TICK}PRINT "error";ERR;ERL;\n{pick(random, "RESUME~NEXT " * 6 + "RESUME END")}'
    setup = "ON ERROR GOTO 60007" if random.random() < 0.7 else ""
    return Trial(steps, setup, "\n".join([*closers, "END", handler]), trapped=False)


def _statement(random: Random, lines: list[str], depth: int) -> str:
    def line() -> str:
        return random.choice(lines)

    def branch() -> str:
        return line() if random.random() < 0.3 else _statement(random, lines, depth - 1)

    match random.randrange(12 if depth else 10):
        case 0 | 1:
            text = f"FOR {pick(random, _COUNTERS)}={pick(random, _BOUNDS)}"
            text += f" TO {pick(random, _BOUNDS)}"
            text += random.choice(["", f" STEP {pick(random, _STRIDES)}"])
            return (
                text + random.choice(["", "", "", *_JUNK[:1]]) + ":C%=C%+1:ON -(C%>40) GOTO 64000"
            )
        case 2:
            text = "NEXT " + pick(random, "~ ~ ~ I I J K% J,I I,J I, V(1)")
        case 3:
            return f"WHILE {pick(random, _CONDITIONS)}:C%=C%+1:ON -(C%>40) GOTO 64000"
        case 4:
            text = f"{pick(random, 'GOTO GOSUB GOSUB RETURN RESUME ON~ERROR~GOTO')} {line()}"
        case 5:
            targets = ",".join(line() * (random.random() < 0.9) for _ in range(3))
            choice = pick(random, "0 1 2 3 4 1.5 -1 256 C%~MOD~4")
            text = f"ON {choice} {pick(random, 'GOTO GOSUB')} {targets}"
        case 6 | 7 | 8:
            text = pick(random, _SIMPLE)
        case 9:
            text = f"PRINT {random.randrange(10)};"
        case _:
            text = f"IF {pick(random, _CONDITIONS)} {pick(random, 'THEN THEN THEN GOTO ,THEN')} "
            text += branch() + random.choice(["", f" ELSE {branch()}"])
    return text + (random.choice(_JUNK) if random.random() < 0.06 else "")


def _traps(random: Random) -> Trial:
    """Setting and switching event traps. None fires, as that depends on real time."""
    steps = []
    for _ in range(30):
        event = pick(random, "KEY KEY TIMER PLAY STRIG PEN COM")
        if random.random() < (0.2 if event == "PEN" else 0.7):
            event += f"({pick(random, _EVENT_NUMBERS)})"
        target = pick(random, "GOSUB~64000 GOSUB~64000 GOSUB~0 GOSUB~7 GOSUB GOTO~@1")
        code = random.choice([f"ON {event} {target}", f"{event} {pick(random, 'OFF STOP')}"])
        steps.append(Step(code + random.choice(["", "", "", "", " X", ",@1"]) + "\nREM"))
    return Trial(steps, logged=True)


def _full_stack(random: Random) -> Trial:
    """Each step calls itself until the stack runs out, which also empties it."""
    steps: list[Step] = []
    while len(steps) < 20:
        user = pick(random, _STACK_USERS).format(n=number(random, 2), s=string(random, 2))
        frame = pick(random, "~ ~ FOR~W=1~TO~2: WHILE~1:")
        closer = {"F": ":NEXT", "W": ":WEND"}.get(frame[0], "")
        code = f"ON ERROR GOTO @4:C%=0\nC%=C%+1:{frame}{user}\nGOSUB @1{closer}\nREM\n"
        if len(user) < 180:
            steps.append(Step(code + "IF ERR<>7 THEN RESUME @2\nPRINT#3,C%;ERL:RESUME @6\nREM"))
    return Trial(steps, VARIABLES, logged=True)
