"""The three forms in which GW-BASIC saves a program: ASCII, tokenised and protected."""

from collections.abc import Iterator
from itertools import cycle

from basic.base.patterns import lazy_pattern
from basic.language.program.store import START_ADDRESS, Program
from basic.language.syntax import tokens
from basic.language.syntax.lister import written_line

TOKENISED = b"\xff"
PROTECTED = b"\xfe"
END_OF_FILE = b"\x1a"

_CODE = lazy_pattern(rb"(?:[^\0\x0b-\x0f\x1c\x1d\x1f]+|%s)*+\0" % tokens.CONSTANT)

# The original scrambles with two counters and two keys: bytes from its SIN and ATN tables.
_LONG_KEY = bytes.fromhex("a9848dcd75834363248319f79a")
_SHORT_KEY = bytes.fromhex("1e1dc4772697e07459887c")


def ascii_file(program: Program) -> bytes:
    return b"".join(written_line(*line) + b"\r\n" for line in program.items()) + END_OF_FILE


def tokenised_file(program: Program, slack: bytes = b"", address: int = START_ADDRESS) -> bytes:
    return TOKENISED + program.image(address) + slack + END_OF_FILE


def protected_file(program: Program, slack: bytes = b"", address: int = START_ADDRESS) -> bytes:
    scrambled = bytes(
        ((byte - long) ^ key) + short & 0xFF
        for byte, (long, short, key) in zip(program.image(address) + slack, _cipher(), strict=False)
    )
    return PROTECTED + scrambled + END_OF_FILE


def _unscrambled(data: bytes) -> bytes:
    return bytes(
        ((byte - short) ^ key) + long & 0xFF
        for byte, (long, short, key) in zip(data, _cipher(), strict=False)
    )


def _cipher() -> Iterator[tuple[int, int, int]]:
    return cycle(
        (13 - n % 13, 11 - n % 11, _LONG_KEY[n % 13] ^ _SHORT_KEY[n % 11]) for n in range(13 * 11)
    )


def is_binary(data: bytes) -> bool:
    return data[:1] in (TOKENISED, PROTECTED)


def read_binary(data: bytes, beneath: bytes = b"") -> tuple[Program, bool]:
    """As many lines as are whole, and whether that is all of the program.

    A file that stops short runs on into the memory `beneath` it. So one of two bytes brings back
    the last program, unprotected.
    """
    program = Program(protected=data.startswith(PROTECTED))
    image = _unscrambled(data[1:]) if program.protected else data[1:]
    image += (b"\0\0" + beneath[2:])[len(image) :] if beneath else b""
    position = 0
    while image[position : position + 2] != b"\0\0":
        if not (code := _CODE.match(image, position + 4)):
            # Some programs end in Ctrl-Z where the zeros should be.
            return program, data[position + 1 :] in (END_OF_FILE, b"\0" + END_OF_FILE)
        program.put(int.from_bytes(image[position + 2 : position + 4], "little"), code[0][:-1])
        position = code.end()
    program.slack = image[position + 2 : position + 3] or b"\0"
    return program, True
