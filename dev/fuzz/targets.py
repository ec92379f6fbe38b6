"""Each of these makes one random input, writes it to `folder`, and gives it to pybasic."""

import io
import os
import sys
import zipfile
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from random import Random

from basic import BasicError, LoadError, Session, run_file
from basic.cli import main
from dev.fuzz.packers import pack, zip_of
from dev.fuzz.statements import PREAMBLES, random_expression, random_statement

TIMEOUT = 0.2
_INTERRUPTS = (0x10, 0x10, 0x11, 0x12, 0x13, 0x15, 0x16, 0x17, 0x1A, 0x21, 0x21, 0x21, 0x33, 5)
_VERBS = ["break", "watch", "clear", "step", "next", "return", "continue", "run", "print", "vars"]
_SERIAL_PARTS = (["", "75", "110", "9600"], ["", *"NOEMS"], ["", *"45678"], ["", "1", "1.5", "2"])
_SERIAL_SLIPS = ["", " ", "0", "-1", "1E3", "&H10", "65536", "9" * 99, "DS65536", "cd", "²", ":"]
_SERIAL_USES = [
    "PRINT #1,STRING$(255,13)", 'WRITE #1,1,"a"', "INPUT #1,A", "A$=INPUT$(2,1)", "GET 1,1",
    "PUT 1,9", "FIELD 1,9 AS A$", "PRINT LOC(1);LOF(1);EOF(1)", "WIDTH #1,1", "COM(1) ON", "CLOSE",
    "OUT &H3FC,&H1B", "OUT &H3FB,128:OUT &H3F8,0:OUT &H3F9,0:OUT &H3FB,3", "A=INP(&H3F8)",
]  # fmt: skip


def _listing(source: Random, folder: Path, is_trapped: bool) -> Path:
    lines = [source.choice(PREAMBLES), *(random_statement(source) for _ in range(8))]
    trap = "ON ERROR GOTO 99" if is_trapped else "REM"
    text = "".join(f"{10 * n} {trap}\n{10 * n + 1} {line}\n" for n, line in enumerate(lines, 1))
    (folder / "P.BAS").write_text(text + "98 END\n99 RESUME NEXT\n")
    return folder / "P.BAS"


def _command(folder: Path, *arguments: object, stdin: str = "") -> None:
    (folder / "stdin").write_text(stdin, "utf-8")
    with (
        (folder / "stdin").open() as sys.stdin,
        open(os.devnull, "w") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        main([str(argument) for argument in arguments])


def programs(source: Random, folder: Path) -> None:
    path = _listing(source, folder, is_trapped=True)
    commands = ["RUN", random_statement(source), "CONT", random_statement(source)]
    (folder / "commands").write_text("\n".join(commands))
    with Session(timeout=TIMEOUT) as session, suppress(LoadError):
        session.load_file(path)
        for command in commands:
            with suppress(BasicError):
                session.execute(command, "1\n1\n")
                session.picture  # noqa: B018 - drawing it is the test


def tools(source: Random, folder: Path) -> None:
    """And the explanation of each line's error."""
    path = _listing(source, folder, is_trapped=False)
    _command(folder, "check", path)
    _command(folder, "xref", path, "--graph", folder / "graph")
    _command(folder, "convert", "--renumber", path)
    with Session(timeout=TIMEOUT) as session, suppress(LoadError):
        session.load_file(path)
        for line in range(10, 100, 10):
            with suppress(BasicError):
                session.execute(f"GOTO {line}", "1\n")


def machine_code(source: Random, folder: Path) -> None:
    """Either any bytes, or an interrupt with any registers."""
    code = b""
    for _ in range(source.randint(1, 6)):
        if source.random() < 0.3:
            code += source.randbytes(source.randint(1, 12))
            continue
        for register in source.sample([0xB9, 0xBA, 0xBB, 0xBE, 0xBF, 0xBD], 4):
            code += bytes([register]) + source.choice([source.randbytes(2), b"\1\0", b"\xff\xff"])
        code += bytes([0xB8, source.randrange(24), source.randrange(source.choice([1, 20, 99]))])
        code += bytes([0xCD, source.choice(_INTERRUPTS)])
    pokes = "".join(f"{20 + at} POKE {at},{byte}\n" for at, byte in enumerate(code + b"\xcb"))
    start = f"10 {source.choice(PREAMBLES)}\n15 DEF SEG=&H8000\n"
    (folder / "P.BAS").write_text(f'{start}{pokes}900 R=0:CALL R:PRINT A$+"x";FRE(""):LIST\n')
    run_file(folder / "P.BAS", "1\n", timeout=TIMEOUT, machine=source.choice(["pc", "tandy"]))


def archives(source: Random, folder: Path) -> None:
    """A zip or a floppy with a few bytes spoilt, and a program that changes it."""
    text = f'10 FILES:KILL "D\\*.*":NAME "D" AS "E":{random_statement(source)}'.encode()
    name, data = source.choice([("a.zip", _zip(text)), ("a.img", _floppy(text))])
    (folder / name).write_bytes(_spoilt(source, data))
    _command(folder, folder / name, "--headless", "--timeout", TIMEOUT)


def old_zips(source: Random, folder: Path) -> None:
    """Shrunk or imploded, with a few bytes spoilt or the end cut off."""
    method, flags = source.choice([(1, 0), (1, 0), (6, 0), (6, 2), (6, 4), (6, 6)])
    text = f"10 REM {random_statement(source)}\r\n".encode() * source.choice([1, 3, 40])
    packed = pack(text, method, flags)
    if source.random() < 0.2:
        packed = packed[: source.randrange(len(packed))] + source.randbytes(source.randrange(99))
    (folder / "a.zip").write_bytes(_spoilt(source, zip_of(packed, text, method, flags)))
    _command(folder, folder / "a.zip", "--headless", "--timeout", TIMEOUT)


def serial_settings(source: Random, folder: Path) -> None:
    """Nothing is attached to the port, which is used if it opens."""
    options = source.choices(["RS", "LF", "PE", "BIN", "ASC", "CS", "CD1"], k=source.randrange(3))
    parts = [*map(source.choice, _SERIAL_PARTS), "CS0", "DS0", *options]
    for at in source.sample(range(len(parts)), source.choice([0, 0, 1, 2])):
        parts[at] = source.choice(_SERIAL_SLIPS)
    name = f"COM{source.choice('1111203')}:{','.join(parts[: source.choice([0, 2, 4, 9, 9, 9])])}"
    mode = source.choice(["", "", "FOR INPUT", "FOR OUTPUT", "FOR APPEND"])
    commands = [f'OPEN "{name}" {mode} AS 1 {source.choice(["", "", "LEN=1", "LEN=256"])}']
    commands += source.choices([*_SERIAL_USES, random_statement(source)], k=5)
    (folder / "commands").write_text("\n".join(commands), "utf-8")
    with Session(timeout=TIMEOUT / 10) as session:
        for command in commands:
            with suppress(BasicError):
                session.execute(command)


def debugger(source: Random, folder: Path) -> None:
    def command() -> str:
        verb = source.choice(
            [*_VERBS, "list", "where", "screen", "print", "continue", "back", "reverse"]
        )
        line, value = source.randrange(10, 100), random_expression(source)
        return f"{verb} {source.choice(['', line, value, value, f'{line} if {value}', 'A()'])}\n"

    path = _listing(source, folder, is_trapped=source.random() < 0.7)
    options = "--headless", "--profile", "--timeout", TIMEOUT
    _command(folder, "debug", path, *options, stdin="".join(command() for _ in range(30)))


def _spoilt(source: Random, data: bytes) -> bytearray:
    spoilt = bytearray(data)
    places = [at for at, byte in enumerate(data) if byte] + [*range(40)]
    for at in source.sample(places, source.randrange(5)):
        spoilt[at] = source.choice([0, 255, 1, source.randrange(256)])
    return spoilt


def _zip(program: bytes) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in {"P.BAS": program, "GO.BAT": b"basica p /f:5", "D/X": b"1"}.items():
            archive.writestr(name, contents)
    return data.getvalue()


def _floppy(program: bytes) -> bytes:
    """160 KB, with P.BAS and a folder D."""
    boot = bytes(11) + bytes.fromhex("0002 01 0100 02 4000 4001 fe 0100")
    table = bytes.fromhex("feffff ffffff ff0f")

    def entry(name: bytes, kind: int, cluster: int, size: int) -> bytes:
        return name + bytes([kind, *bytes(14), cluster, 0]) + size.to_bytes(4, "little")

    root = entry(b"P       BAS", 0, 2, len(program)) + entry(b"D          ", 16, 3, 0)
    sectors = [
        boot,
        table,
        table,
        root,
        b"",
        b"",
        b"",
        program,
        entry(b"X          ", 0, 4, 1),
        b"1",
    ]
    return b"".join(sector.ljust(512, b"\0") for sector in sectors)


TARGETS: list[Callable[[Random, Path], None]] = [
    programs,
    tools,
    machine_code,
    archives,
    old_zips,
    serial_settings,
    debugger,
]
