"""Shrink and Implode, on samples from the two small packers here. unzip vouches for them."""

import io
import random
import shutil
import struct
import subprocess
import zlib
from functools import cache
from zipfile import BadZipFile, ZipFile

import pytest

from basic import run_file
from basic.dos.archives import pkzip1


def to_bytes(fields):
    """Each field is a value and its width in bits."""
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in fields)
    return int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")


def shrink(data):
    table, free, width, code = {}, list(range(8191, 256, -1)), 9, data[0]
    for byte in [*data[1:], None]:
        if (code, byte) in table:
            code = table[code, byte]
            continue
        while code >> width:
            yield from [(256, width), (1, width)]
            width += 1
        yield code, width
        if not free:
            yield from [(256, width), (2, width)]
            parents = {parent for parent, _ in table}
            free = sorted(set(table.values()) - parents, reverse=True)
            table = {key: entry for key, entry in table.items() if entry in parents}
        table[code, byte], code = free.pop(), byte


def implode(data, flags):
    """In each tree, value 0 has a short code, and the last two have long ones."""

    def coded(value, width):
        if value == 0:
            code, width = (1 << width - 1) - 1, width - 1
        elif value < (1 << width) - 2:
            code = (1 << width) - 2 - value
        else:
            code, width = (1 << width) - 1 - value, width + 1
        return int(f"{code:0{width}b}"[::-1], 2), width

    for width in [8, 6, 6] if flags & 4 else [6, 6]:
        runs = [
            (width - 1, 1),
            *[(width, 16)] * ((1 << width - 4) - 1),
            (width, 13),
            (width + 1, 2),
        ]
        yield len(runs) - 1, 8
        yield from ((count - 1 << 4 | bits - 1, 8) for bits, count in runs)
    low, shortest = 7 if flags & 2 else 6, 3 if flags & 4 else 2
    data, at = bytes(8192) + data, 8192
    while at < len(data):
        for length in (shortest + 63 + 255, shortest + 63, 9, shortest):
            start = data.rfind(data[at : at + length], at - (64 << low), at + length - 1)
            if start >= 0 and at + length <= len(data):
                upper, lower = divmod(at - start - 1, 1 << low)
                yield from [(0, 1), (lower, low), coded(upper, 6)]
                yield coded(min(length - shortest, 63), 6)
                if length - shortest >= 63:
                    yield length - shortest - 63, 8
                at += length
                break
        else:
            yield from [(1, 1), coded(data[at], 8) if flags & 4 else (data[at], 8)]
            at += 1


def zip_of(packed, data, method, flags=0):
    facts = struct.pack(
        "<5H3I2H", 10, flags, method, 0, 33, zlib.crc32(data), len(packed), len(data), 5, 0
    )
    local = b"PK\3\4" + facts + b"G.BAS" + packed
    central = b"PK\1\2\x0a\0" + facts + bytes(14) + b"G.BAS"
    return (
        local
        + central
        + struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 1, 1, len(central), len(local), 0)
    )


def pack(data, method, flags):
    return to_bytes(shrink(data) if method == pkzip1.SHRINK else implode(data, flags))


def read(zipped):
    with ZipFile(io.BytesIO(zipped)) as archive:
        return pkzip1.read(archive, archive.infolist()[0])


KINDS = pytest.mark.parametrize(("method", "flags"), [(1, 0), (6, 0), (6, 2), (6, 4), (6, 6)])
PROGRAM = b'10 PRINT "ho ho ho ho ho ho"\r\n'
LONG = bytes(400) + b"a" * 700 + bytes(range(256))
LONG += bytes(random.Random(1).choices(range(32, 96), k=24_000))


@cache
def long_sample(method, flags):
    """Enough to fill Shrink's table twice, or to reach across Implode's window."""
    data = LONG if method == pkzip1.SHRINK else LONG[:9000] + LONG[1400:1500]
    return zip_of(pack(data, method, flags), data, method, flags), data


@KINDS
def test_a_long_file_is_unpacked(method, flags):
    zipped, data = long_sample(method, flags)
    assert read(zipped) == data


@KINDS
@pytest.mark.skipif(not shutil.which("unzip"), reason="needs unzip")
def test_unzip_agrees_on_the_samples(tmp_path, method, flags):
    zipped, data = long_sample(method, flags)
    (tmp_path / "g.zip").write_bytes(zipped)
    done = subprocess.run(["unzip", "-p", tmp_path / "g.zip"], capture_output=True, check=False)
    if done.returncode == 81:
        pytest.skip("this unzip was built without the method")
    assert done.stdout == data


@KINDS
def test_a_program_runs_from_such_a_zip(tmp_path, method, flags):
    (tmp_path / "g.zip").write_bytes(zip_of(pack(PROGRAM, method, flags), PROGRAM, method, flags))
    assert run_file(tmp_path / "g.zip").output == "ho ho ho ho ho ho\n"


@KINDS
def test_no_more_is_unpacked_than_is_declared(method, flags):
    assert read(zip_of(pack(b"a" * 999, method, flags), b"a" * 5, method, flags)) == b"a" * 5


@KINDS
def test_damage_is_noticed(method, flags):
    packed = pack(PROGRAM, method, flags)
    for at in range(len(packed) - 1):
        for damaged in (packed[:at], packed[:at] + bytes([packed[at] ^ 0xFF]) + packed[at + 1 :]):
            with pytest.raises(BadZipFile):
                read(zip_of(damaged, PROGRAM, method, flags))


@pytest.mark.parametrize("codes", [[300], [65, 300], [65, 256, 3], [65, 66, 257, 256, 2, 257]])
def test_a_code_that_spells_nothing_is_damage(codes):
    with pytest.raises(BadZipFile, match="unknown code"):
        read(zip_of(to_bytes((code, 9) for code in codes), PROGRAM, pkzip1.SHRINK))
