"""Shrink and Implode, on samples from two small packers. unzip vouches for them."""

import io
import random
import shutil
import subprocess
from functools import cache
from zipfile import BadZipFile, ZipFile

import pytest

from basic import run_file
from basic.dos.archives import pkzip1
from dev.fuzz.packers import pack, to_bytes, zip_of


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
