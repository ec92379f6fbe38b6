"""PRINT, PRINT USING and WRITE: on the screen, SCRN: and files of any width."""

from random import Random

from dev.compare.areas._values import pick
from dev.compare.trial import Step, Trial

_EDGES = """0 1 -1 .5 -.5 .05 -.023 .995 9.995 -9.5 99.5 999.9999 32767 -32768 1E7 9999999 1E-7
    1E15 1E16 -1E16 1E17 1.7E38 -3E-39 1D16 -1D20 9999999999999999# .1# 1/3 -2/3# 0# 100 1000"""
_COUNTS = "0 1 2 13 14 15 39 40 41 79 80 81 160 254 255 256 257 1000 -1 32767 40000 65536 2.5"
WIDTHS = "0 1 2 10 13 14 15 20 27 28 29 40 41 79 80 81 132 254 255"


def trial(random: Random) -> Trial:
    kind = random.random()
    if kind < 0.1:
        return Trial([Step(_to_file(random)) for _ in range(200)], logged=True)
    setup = pick(random, "WIDTH~80 WIDTH~80 WIDTH~40 SCREEN~1 SCREEN~2")
    if kind < 0.6:
        return Trial([Step(statement(random)) for _ in range(6)], setup)
    setup += ':OPEN "O",1,"SCRN:"'
    return Trial([Step(_to_screen_file(random)) for _ in range(6)], setup)


def statement(random: Random, channel: str = "") -> str:
    kind = random.random()
    if kind < 0.45:
        return f"PRINT{channel} {_items(random)}"
    if kind < 0.6:
        values = [random.choice((_number, _text))(random) for _ in range(random.randint(0, 4))]
        return f"WRITE{channel} {pick(random, ', , ;').join(values)}"
    return f"PRINT{channel} {_using(random)}"


def _to_file(random: Random) -> str:
    """A width lasts for a few statements, so that it cannot break the log's own lines."""
    if random.random() < 0.6:
        return f"PRINT#3,{_using(random)}:PRINT#3,"
    first, second = statement(random, "#3,"), statement(random, "#3,")
    return f"WIDTH#3,{pick(random, WIDTHS)}\n{first}\n{second}\nWIDTH#3,255:PRINT#3,"


def _to_screen_file(random: Random) -> str:
    if random.random() < 0.2:
        return f"WIDTH#1,{pick(random, WIDTHS)}"
    return statement(random, random.choice(("#1,", "#1,", "")))


def _items(random: Random) -> str:
    makers = (_number, _text, _text, _move)
    items = [random.choice(makers)(random) for _ in range(random.randint(0, 5))]
    return "".join(item + pick(random, "; ; ; , , ,,") for item in items)[
        : random.choice((-1, 999))
    ]


def _move(random: Random) -> str:
    count = pick(random, _COUNTS) if random.random() < 0.4 else random.randint(1, 85)
    return f"{pick(random, 'TAB SPC')}({count})"


def _number(random: Random) -> str:
    if random.random() < 0.35:
        return pick(random, _EDGES)
    digits = str(random.randrange(10 ** random.choice((1, 2, 3, 5, 7, 9, 16))))
    point = random.randint(0, len(digits))
    power = random.choice(("", "", "", f"{pick(random, 'E D')}{random.randint(-12, 12)}"))
    number = random.choice((digits, f"{digits[:point]}.{digits[point:]}", f".0{digits}"))
    return random.choice(("", "", "-")) + number + power


def _text(random: Random) -> str:
    kind = random.random()
    if kind < 0.4:
        return '"' + "abcdefghijklmnop"[: random.randint(0, 16)] + '"'
    if kind < 0.8:
        length = random.choice((random.randint(0, 90), pick(random, "39 40 41 79 80 81 160 255")))
        return f"STRING$({length},{random.randint(65, 90)})"
    control = f"CHR$({pick(random, '0 1 8 9 9 10 10 13 13 27 28 29 30 31 127 255')})"
    return random.choice((control, f'"ab"+{control}+"cd"', f"STRING$(30,{control})"))


def _using(random: Random) -> str:
    template, values = "", []
    for _ in range(random.choice((1, 1, 1, 2, 3))):
        is_text = random.random() < 0.2
        template += random.choice(("", "", "", " ", "x", "_#", "_", "$", "*", "+", "-", ".", "\\"))
        template += pick(random, r"! & \\ \~\ \~~~~~\ ") if is_text else _field(random)
        values.append(_text(random) if is_text != (random.random() < 0.03) else _number(random))
    if random.random() < 0.1:
        template = "".join(random.choices("##..,+-$$**^^_!&\\ x", k=random.randint(0, 8)))
    template += random.choice(("", "", "", "|", "_", ",", "-", "+", "^"))
    values += [_number(random)] * (random.random() < 0.15)
    return f'USING "{template}";{pick(random, "; ,").join(values)}{random.choice(("", "", ";"))}'


def _field(random: Random) -> str:
    def places() -> str:
        return "#" * random.choice((0, 0, 1, 1, 2, 2, 3, 4, 5, 7, 8, 12, 17))

    front = random.choice(("", "", "", "+")) + random.choice(("", "", "", "$$", "**", "**$"))
    whole = places() + random.choice(("", "", "", ",", ",###"))
    fraction = random.choice(("", "." + places(), "." + places()))
    return (
        front
        + whole
        + fraction
        + random.choice(("", "", "^^^^"))
        + pick(random, "| | - +").strip("|")
    )
