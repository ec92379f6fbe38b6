"""Zips and floppy images as drives."""

import io
import json
import shutil
import struct
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basic import LoadError, Session, run_file, run_source
from basic.codepages import CP437
from basic.dos.archives import floppy, zipped
from basic.dos.archives.contents import Refusal

SAMPLE = Path(__file__).parents[1] / "compatibility/archives"
LONG = '10 PRINT "far"\n' + "".join(f"{n} REM {'x' * 60}\n" for n in range(20, 70))
SCORES = '10 OPEN "I",1,"SCORE":INPUT#1,S:CLOSE:PRINT S:OPEN "O",1,"SCORE":PRINT#1,S+1'
# Kilobytes: the media byte, sectors in a cluster, entries in the root, and sectors in a table.
DISKS = {
    160: (0xFE, 1, 64, 1), 180: (0xFC, 1, 64, 2), 320: (0xFF, 2, 112, 1), 360: (0xFD, 2, 112, 2),
    720: (0xF9, 2, 112, 3), 1200: (0xF9, 1, 224, 7), 1440: (0xF0, 1, 224, 9),
}  # fmt: skip


def zip_of(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def image_of(files, size=360, block=True, links=None):
    """A dict among `files` is a folder. Files take every other cluster. `links` spoils chains."""
    media, cluster, root, table = DISKS[size]
    image, chain = bytearray(size * 1024), {0: 0xF00 | media, 1: 0xFFF}
    root_at, unit, free = 512 * (1 + 2 * table), 512 * cluster, iter(range(2, 300, 2))

    def store(data):
        numbers = [next(free) for _ in range(0, len(data), unit)]
        chain.update(zip(numbers, [*numbers[1:], 0xFFF], strict=True))
        for index, number in enumerate(numbers):
            at = root_at + 32 * root + (number - 2) * unit
            image[at : at + unit] = data[index * unit :][:unit].ljust(unit, b"\0")
        return numbers[0]

    def directory(members):
        entries = b"\xe5" + b"\xf6" * 31 + b"MY LABEL   \x08".ljust(32, b"\0")
        for name, contents in members.items():
            stem, _, extension = name.partition(".")
            is_folder = isinstance(contents, dict)
            data = directory(contents) if is_folder else contents.encode()
            fields = f"{stem:8}{extension:3}".encode(), 16 * is_folder, 0, 0x0ECF, store(data)
            entries += struct.pack("<11sB10xHHHI", *fields, 0 if is_folder else len(data))
        return entries

    entries = directory(files)
    image[root_at : root_at + len(entries)] = entries
    bits = sum(link << 12 * number for number, link in (chain | (links or {})).items())
    image[512:root_at] = bits.to_bytes(512 * table, "little") * 2
    if block:
        image[11:24] = struct.pack("<HBHBHHBH", 512, cluster, 1, 2, root, 2 * size, media, table)
    return bytes(image)


@pytest.mark.parametrize("block", [True, False], ids=["dos 2", "dos 1"])
@pytest.mark.parametrize("size", DISKS)
def test_every_size_of_floppy(tmp_path, lay_out, size, block):
    files = {"MENU.BAS": '10 RUN "A:SUB\\LONG"', "SUB": {"LONG.BAS": LONG}}
    lay_out({"d.img": image_of(files, size, block)})
    assert run_file(tmp_path / "d.img", program="menu").output == "far\n"


@pytest.mark.parametrize(
    "data", [zip_of({"G.BAS": SCORES, "SCORE": "7"}), image_of({"G.BAS": SCORES, "SCORE": "7"})],
    ids=["zip", "img"],
)  # fmt: skip
def test_what_is_written_is_there_next_time(command, lay_out, data_folder, data):
    name = "g.zip" if data.startswith(b"PK") else "g.img"
    lay_out({name: data, f"renamed-{name}": data})
    status, output, notes = command(name, "--headless")
    assert (status, output) == (0, " 7 \n")
    assert notes.count(str(data_folder / "archives")) == 1
    assert command(f"renamed-{name}", "--headless")[1] == " 8 \n"
    assert Path(name).read_bytes() == data


def test_reading_makes_nothing(command, lay_out, data_folder):
    lay_out({"g.zip": zip_of({"G.BAS": '10 OPEN "I",1,"G.BAS":FILES'})})
    assert command("g.zip", "--headless")[::2] == (0, "")
    assert not data_folder.exists()


@pytest.mark.parametrize(
    "statements",
    [
        'KILL "A.TXT"',
        'KILL "A.TXT":OPEN "A",1,"A.TXT":PRINT#1,"new"',
        'OPEN "A",1,"A.TXT":PRINT#1,"more"',
        'OPEN "R",1,"SUB\\B.TXT",2:FIELD 1,2 AS F$:LSET F$="zz":PUT 1,2',
        'NAME "A.TXT" AS "SUB\\C.TXT"',
        'NAME "SUB" AS "NEW":MKDIR "SUB"',
        'NAME "A.TXT" AS "X":NAME "X" AS "A.TXT"',
        'RMDIR "SUB"',
        'KILL "SUB\\*.*":RMDIR "SUB":MKDIR "SUB"',
        'OPEN "O",1,"SUB"',
        'OPEN "I",1,"A.TXT":OPEN "O",2,"A.TXT"',
        'SHELL "COPY A.TXT+SUB\\B.TXT SUB\\C.TXT"',
        'OPEN "O",1,"a long name.txt":PRINT#1,1',
    ],
)
def test_an_archive_behaves_as_its_folder_would(tmp_path, lay_out, statements):
    files = {"A.TXT": "aaaa", "SUB/B.TXT": "bbbbbb", "a long name.txt": "c"}
    lay_out({"d.zip": zip_of(files)} | {f"d/{name}": text for name, text in files.items()})
    show = '10 ON ERROR GOTO 30\n20 FILES:FILES "SUB\\":FILES "NEW\\":'
    show += "".join(
        f'SHELL "TYPE {n}":' for n in ("A.TXT", "SUB\\B.TXT", "SUB\\C.TXT", "NEW\\B.TXT")
    )
    outcomes = []
    for drive in (tmp_path / "d.zip", tmp_path / "d"):
        error = run_source(f"10 {statements}", drive=drive).error
        output = run_source(f"{show}END\n30 RESUME NEXT", drive=drive).output
        outcomes.append(
            (str(error), [row for row in output.split("\n") if "Bytes free" not in row])
        )
    assert outcomes[0] == outcomes[1]


def test_a_top_folder_is_skipped_and_names_may_be_in_the_code_page(tmp_path, lay_out):
    files = {"top/G.BAS": '10 RUN "\\TOP\\CAFé"', "top/CAFX.BAS": "10 PRINT 1", "__MACOSX/x": ""}
    lay_out({"g.zip": zip_of(files).replace(b"CAFX", b"CAF\x82")})
    for name in ("g.zip/G.BAS", "g.zip/top/G.BAS"):
        assert run_file(tmp_path / name).output == " 1 \n"


def with_flag(data, offset, value):
    at = data.index(b"PK\1\2") + offset
    return data[:at] + value + data[at + len(value) :]


PLAIN = zip_of({"G.BAS": LONG})
REFUSED = {
    "short.zip": (PLAIN[:-30], "damaged"),
    "crc.zip": (with_flag(PLAIN, 16, b"1234"), "damaged"),
    "up.zip": (zip_of({"..\\X": ""}), "leads outside"),
    "root.zip": (zip_of({"/etc/X": ""}), "leads outside"),
    "secret.zip": (with_flag(PLAIN, 8, b"\1"), "encrypted"),
    "old.zip": (with_flag(PLAIN, 10, b"\5"), "Reduce"),
    "bomb.zip": (with_flag(PLAIN, 24, b"\0\0\0\x10"), "64 MB"),
    "deep.zip": (zip_of({"A/" * 40 + "X": ""}), "32 deep"),
    "many.zip": (zip_of(dict.fromkeys(map(str, range(10_001)), "")), "10,000"),
    "loop.img": (image_of({"G.BAS": LONG}, links={6: 2}), "loops"),
    "off.img": (image_of({"G.BAS": LONG}, links={4: 0x700}), "off the disk"),
    "cut.img": (image_of({"G.BAS": LONG}, links={4: 0xFFF}), "cut short"),
    "short.img": (image_of({"G.BAS": LONG})[:3000], "cut short"),
    "blank.img": (bytes(368640), "not the image"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals(command, lay_out, name):
    data, words = REFUSED[name]
    lay_out({name: data})
    for arguments in ([name], ["--mount", f"A={name}"]):
        status, _, notes = command(*arguments, "--headless")
        assert (status, notes.count("\n")) == (2, 1) and words in notes


@settings(max_examples=60)
@given(st.data())
def test_any_damage_is_refused_or_read(data):
    files = {"G.BAS": LONG, "SUB": {"H.BAS": "10"}}
    for unpack, whole in ((zipped.unpack, PLAIN), (floppy.unpack, image_of(files)[:20000])):
        spoilt = bytearray(whole)
        places = st.sampled_from([*range(min(len(whole), 530)), *range(len(whole))[2560:2700]])
        for at, value in data.draw(st.dictionaries(places, st.integers(0, 255))).items():
            spoilt[at] = value
        try:
            assert unpack(bytes(spoilt), CP437) is not None
        except Refusal as refusal:
            assert str(refusal)


def test_an_archive_is_no_output(command, lay_out):
    lay_out({"g.zip": PLAIN})
    assert command("g.zip", "--headless", "--screen-text", "g.zip")[0] == 2
    assert command("--headless", "--mount", "A=g.zip", "--printer", "g.zip")[0] == 2
    assert Path("g.zip").read_bytes() == PLAIN


def test_mount_check_and_the_api_take_archives(command, lay_out):
    lay_out({"g.zip": zip_of({"G.BAS": LONG, "BAD.BAS": "10 GOTO 5"}), "p.bas": '10 RUN "B:G"'})
    assert command("p.bas", "--headless", "--mount", "B=g.zip")[:2] == (0, "far\n")
    status, report, _ = command("check", "g.zip")
    assert status == 1 and "BAD.BAS:1:9: there is no line 5" in report
    assert command("check", "g.zip", "G")[0] == 0
    with Session() as session:
        with pytest.raises(LoadError, match=r"BAD\.BAS, G\.BAS"):
            session.load_file("g.zip")
        session.load_file("g.zip", "bad")
        session.execute('RUN "G"')
        assert session.output == "far\n"


def test_the_changes_that_format_1_stored_still_open(data_folder):
    """tests/compatibility/archives was written by 0.2.0. Never update it."""
    shutil.copytree(SAMPLE / "stored", data_folder / "archives")
    result = run_file(SAMPLE / "scores.zip")
    assert result.output.startswith(" 8 \n") and str(result.error) == "File not found in 20"


def test_changes_in_a_later_format_are_left_alone(data_folder):
    shutil.copytree(SAMPLE / "stored", data_folder / "archives")
    next(data_folder.rglob("changes.json")).write_text(json.dumps({"format": 2}))
    with pytest.raises(LoadError, match="newer pybasic"):
        run_file(SAMPLE / "scores.zip")
