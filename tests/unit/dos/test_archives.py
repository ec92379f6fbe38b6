"""Zips and floppy images as drives."""

import errno
import io
import os
import re
import shutil
import struct
import sys
import zipfile
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basic import LoadError, Session, run_file, run_source
from basic.base.codepages import CP437
from basic.dos.archives import floppy, zipped
from basic.dos.archives.contents import Refusal

SAMPLES = Path(__file__).parent / "archives"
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


def test_a_damaged_file_fails_alone(command, lay_out):
    files = {"BAD.BAS": LONG, "G.BAS": '10 PRINT 1:OPEN "I",1,"BAD.BAS"', "H.BAS": "10 GOTO 5"}
    spoilt = {
        "crc.zip": with_flag(zip_of(files), 16, b"1234"),
        "secret.zip": with_flag(zip_of(files), 8, b"\1"),
        "loop.img": image_of(files, links={6: 2}),
        "cut.img": image_of(files, links={4: 0xFFF}),
    }
    lay_out(spoilt)
    for name in spoilt:
        result = run_file(Path(name), program="G")
        assert result.output.startswith(" 1 \n") and str(result.error) == "Device I/O Error in 10"
        assert command(name, "BAD", "--headless")[0] == 2
        report = command("check", name)[1]
        assert "BAD.BAS: " in report and "there is no line 5" in report
        assert run_source('10 OPEN "O",1,"BAD.BAS"', drive=name).error is None
        assert run_source('10 OPEN "I",1,"BAD.BAS"', drive=name).error is None


def test_a_damaged_folder_or_a_short_image_spares_the_rest(tmp_path, lay_out):
    image = image_of({"G.BAS": "10 PRINT 1", "SUB": {"X": LONG}})
    at = image.index(b"SUB     ") + 26
    lay_out({"a.img": image[:at] + b"\0\7" + image[at + 2 :], "b.img": image[:8000]})
    assert [run_file(tmp_path / name).output for name in ("a.img", "b.img")] == [" 1 \n"] * 2


@pytest.mark.parametrize(
    ("name", "program", "shown"),
    [
        ("unicode_path.zip", None, "READ-ME .TXT"),
        ("decomposed_names.zip", None, "hello"),
        ("one_damaged_file.img", "MAIN", " 42 "),
        ("long_name.img", "My Long Program.bas", " 42 "),
        ("long_name.img", "my long program", " 42 "),
        ("long_name.img", "MYLONG~1", " 42 "),
        ("written_on_a_mac.img", None, " 42 "),
    ],
)
def test_archives_from_other_systems(tmp_path, name, program, shown):
    result = run_file(shutil.copy(SAMPLES / name, tmp_path), program=program)
    assert result.error is None and shown in result.output


def test_a_zip_has_both_of_a_files_names(tmp_path):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for number, name in enumerate(["один.bas", "пять.bas"]):
            member = zipfile.ZipInfo(f"___{number}.bas")
            field = struct.pack("<BI", 1, zlib.crc32(b"____.bas")) + name.encode()
            member.extra = struct.pack("<HH", 0x7075, len(field)) + field
            archive.writestr(member, f"10 PRINT {number}")
    (tmp_path / "g.zip").write_bytes(re.sub(rb"___\d", b"____", data.getvalue()))
    outputs = [run_file(tmp_path / "g.zip", program=it).output for it in ("____", "пять.bas")]
    assert outputs == [" 0 \n", " 1 \n"]


def test_a_long_name_that_dos_left_behind_is_void(tmp_path, lay_out):
    lay_out({"d.img": (SAMPLES / "long_name.img").read_bytes().replace(b"MYLONG~1", b"RENAMED ")})
    with pytest.raises(LoadError, match="no program"):
        run_file(tmp_path / "d.img", program="My Long Program.bas")


@pytest.mark.parametrize("name", ["CAFE\u0301.TXT", "cafe\u0301.txt"])
def test_decomposed_names_in_a_folder(tmp_path, lay_out, name):
    lay_out({f"E\u0301TE\u0301/{name}": "a"})
    assert run_source('10 OPEN "A",1,"ÉTÉ\\CAFÉ.TXT":PRINT#1,"b"', drive=tmp_path).error is None
    assert [path.read_bytes()[:2] for path in tmp_path.glob("*/*")] == [b"ab"]


# Saved changes

STORED = Path(__file__).parents[2] / "compatibility/archives"
GAME = {"G.BAS": SCORES, "SCORE": "7"}


@pytest.fixture
def play(command):
    """The score that a run of the archive finds. It saves one more."""
    return lambda name: int(command(name, "--headless")[1].split()[0])


@pytest.fixture
def old_changes(data_folder, lay_out):
    """Release 0.2.0 wrote them: the score is 8, and was 7. Never update the sample."""
    shutil.copytree(STORED / "stored", data_folder / "archives")
    lay_out(dict.fromkeys(["scores.zip", "twin.zip"], (STORED / "scores.zip").read_bytes()))
    return next((data_folder / "archives").iterdir())


@pytest.fixture
def read_only(tmp_path, monkeypatch):
    """The set of folders that are so. Permissions would not stop root."""
    folders, mkdir, access = set(), os.mkdir, os.access

    def is_barred(path):
        return any(Path(path).is_relative_to(tmp_path / folder) for folder in folders)

    def make(path, *arguments):
        if is_barred(path):
            raise OSError(errno.EROFS, "Read-only file system")
        mkdir(path, *arguments)

    monkeypatch.setattr(os, "mkdir", make)
    monkeypatch.setattr(os, "access", lambda path, mode: not is_barred(path) and access(path, mode))
    return folders


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("[!.]*")}


@pytest.mark.parametrize(("name", "pack"), [("g.zip", zip_of), ("g.img", image_of)])
def test_changes_lie_beside_their_archive(command, play, lay_out, data_folder, name, pack):
    data = pack(GAME)
    lay_out({f"a/{name}": data, f"a/twin-{name}": data})
    assert command(f"a/{name}", "--headless")[2].count(f"{name}.changes") == 1
    Path("a").rename("b")
    assert (play(f"b/{name}"), play(f"b/twin-{name}")) == (8, 7)
    assert Path("b", name).read_bytes() == data and not data_folder.exists()
    shutil.rmtree(f"b/{name}.changes")
    assert play(f"b/{name}") == 7


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("", {}), ("", {"README": "", "high scorea.txt": "0"})),
        (("top/", {}), ("top/", {"README": ""})),
        (("top/", {"README": ""}), ("top/", {})),
        (("", {}), ("top/", {})),
    ],
)
def test_changes_outlast_repacking(play, lay_out, before, after):
    game = {"G.BAS": SCORES.replace("SCORE", "high scores.txt"), "high scores.txt": "7"}
    for score, (top, more) in enumerate([before, after, before], 7):
        lay_out({"g.zip": zip_of({top + name: text for name, text in game.items()} | more)})
        assert play("g.zip") == score


def test_reading_and_testing_make_nothing(command, lay_out, data_folder):
    lay_out({"g.zip": zip_of({"G.BAS": '10 OPEN "I",1,"G.BAS":FILES'})})
    lay_out({"t/c.bas": '10 SAVE "A:X"', "t/c.args": "--mount A=../g.zip"})
    assert command("g.zip", "--headless")[::2] == (0, "")
    assert command("check", "g.zip")[0] == command("test", "--update", "t")[0] == 0
    assert sorted(os.listdir()) == [".stdin", "g.zip", "t"] and not data_folder.exists()


@pytest.mark.parametrize(
    "own", [{"": "a file"}, {"/files/SCORE": "1"}, {"/files/SCORE": "1", "/changes.json": "[]"}]
)
def test_the_users_own_folder_is_left_alone(tmp_path, play, lay_out, own):
    lay_out({"g.zip": zip_of(GAME)} | {f"g.zip.changes{name}": it for name, it in own.items()})
    before = everything_in(tmp_path)
    assert [play("g.zip"), play("g.zip")] == [7, 8]
    assert before.items() <= everything_in(tmp_path).items()
    Path("g.zip.changes").rename("mine")
    assert play("g.zip") == 9


def test_saved_programs_are_not_the_containing_folders(command, lay_out):
    lay_out({"d/g.zip": PLAIN, "d/p.bas": "10 PRINT 1"})
    assert run_source('10 SAVE "BAD":END\n20 GOTO 5', drive="d/g.zip").error is None
    assert command("d", "--headless")[:2] == (0, " 1 \n")
    assert command("check", "d")[0] == 0
    before = everything_in("d/g.zip.changes")
    assert command("test", "--update", "d")[0] == 0
    assert everything_in("d/g.zip.changes") == before


def test_a_read_only_place(play, lay_out, data_folder, read_only):
    lay_out(dict.fromkeys(["a/g.zip", "b/g.zip", "c/g.zip"], zip_of(GAME)))
    assert play("c/g.zip") == 7
    read_only.update("abc")
    assert [play(f"{it}/g.zip") for it in "aabcc"] == [7, 8, 7, 8, 9]
    assert os.listdir("a") == ["g.zip"] and len(os.listdir(data_folder / "changes")) == 3
    read_only.clear()
    assert [play(f"{it}/g.zip") for it in "aac"] == [9, 10, 10]
    assert Path("a/g.zip.changes").is_dir() and len(os.listdir(data_folder / "changes")) == 2


def test_format_1_is_taken_over_once_by_each_archive(command, play, old_changes):
    before = everything_in(old_changes)
    command("check", "scores.zip")
    assert not Path("scores.zip.changes").exists()
    assert str(run_file("scores.zip").error) == "File not found in 20"
    assert [play("scores.zip"), play("twin.zip"), play("twin.zip")] == [9, 8, 9]
    assert everything_in(old_changes) == before
    shutil.rmtree("scores.zip.changes")
    os.utime(shutil.copy("scores.zip", "later.zip"), (2**31 - 1,) * 2)
    assert [play("scores.zip"), play("later.zip")] == [7, 7]


def test_a_run_that_only_reads_takes_format_1_over(play, old_changes):
    run_source("10 END", drive="scores.zip")
    shutil.rmtree(old_changes)
    assert play("scores.zip") == 8


@pytest.mark.parametrize("step", ["shutil.copyfile", "os.fsync", "os.rename", "pathlib.Path.touch"])
def test_a_migration_that_is_cut_off_loses_nothing(play, old_changes, monkeypatch, step):
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(step, lambda *_, **__: sys.exit())
        patch.setattr(shutil, "rmtree", lambda *_, **__: None)  # a killed run does not tidy up
        run_file("scores.zip")
    assert [play("scores.zip"), play("scores.zip")] == [8, 9]


def test_format_1_is_found_after_files_were_added(play, old_changes):
    with zipfile.ZipFile("scores.zip", "a") as archive:
        archive.writestr("README", "")
        archive.writestr("saves/high scorea.txt", "0")
    assert [play("scores.zip"), play("scores.zip")] == [8, 9]


def test_format_1_of_a_namesake_is_pointed_out(command, play, lay_out, old_changes):
    with zipfile.ZipFile("scores.zip") as archive:
        lay_out({"scores.zip": zip_of({name: archive.read(name) for name in archive.namelist()})})
    lay_out({"p.bas": '10 SHELL "TYPE A:SAVES\\HIGHSC~1.TXT"'})
    _, output, notes = command("p.bas", "--headless", "--mount", "A=scores.zip")
    assert output.strip() == "7" and str(old_changes) in notes and "scores.zip.changes" in notes
    shutil.move(old_changes, "scores.zip.changes")
    assert [play("scores.zip"), play("scores.zip")] == [8, 9]


def test_the_changes_that_format_2_stored_still_open(tmp_path):
    """Never update the sample."""
    shutil.copytree(STORED / "format-2", tmp_path / "d")
    result = run_file(tmp_path / "d/scores.zip")
    assert result.output.startswith(" 8 \n") and str(result.error) == "File not found in 20"


@pytest.mark.parametrize(
    ("record", "words"), [('{"format": 3}', "newer pybasic"), ('{"form', "cannot be read")]
)
def test_changes_that_cannot_be_understood_are_left_alone(tmp_path, lay_out, record, words):
    lay_out({"g.zip": PLAIN, "g.zip.changes/changes.json": record, "g.zip.changes/files/X": ""})
    with pytest.raises(LoadError, match=words):
        run_file(tmp_path / "g.zip")
