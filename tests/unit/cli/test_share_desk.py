"""The page's editor and its opening of archives, without a browser."""

import io
import json
from zipfile import ZipFile

import pytest

from basic.cli.share.desk import Desk
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from basic.language.program.formats import protected_file, tokenised_file
from tests.unit.dos.test_archives import image_of


def opened(tmp_path, data, **options):
    path = tmp_path / "A.BAS"
    path.write_bytes(data)
    return path, Desk(json.dumps(options)).open(str(path))


@pytest.mark.parametrize(
    "data",
    [
        b'10 PRINT "\xc9\xcd\xbb\xff\x01"\r\n20 A=1:\n\rB=2\r\n\x1ajunk',
        b"10 PRINT 1\r20 END\r",
        '\ufeff10 PRINT "żółw"\n'.encode(),
        '10 PRINT "é"\r\n'.encode("utf-16"),
    ],
)
def test_a_listing_is_saved_as_it_was_read(tmp_path, data):
    path, listing = opened(tmp_path, data)
    listing.save(listing.text)
    assert path.read_bytes() == data


def test_a_letter_that_the_code_page_lacks_makes_the_file_unicode(tmp_path):
    path, listing = opened(tmp_path, b'10 PRINT "\xc9\xcd\xbb"\r\n\x1a')
    listing.save(listing.text + "20 REM ż")
    assert path.read_bytes().decode() == '10 PRINT "╔═╗"\r\n20 REM ż'


def test_the_page_s_code_page_is_used(tmp_path):
    _, listing = opened(tmp_path, '10 PRINT "Привет"\r\n'.encode("cp866"), codepage=866)
    assert listing.text == '10 PRINT "Привет"\n'


@pytest.mark.parametrize("form", [tokenised_file, protected_file])
def test_tokens_are_shown_as_text_and_errors_find_their_rows(tmp_path, form):
    text = '10 PRINT "╔☺"\n500 GOTO 7'
    _, listing = opened(tmp_path, form(Loader(Reading()).from_text(text)))
    assert (listing.text, listing.is_exact) == (text, True)
    assert [it["row"] for it in json.loads(listing.findings())] == [2]


def test_tokens_that_text_cannot_hold_are_known(tmp_path):
    program = Loader(Reading()).from_text("10 " + "?:" * 100)  # too long, once it is listed
    assert not opened(tmp_path, tokenised_file(program))[1].is_exact


def test_a_file_that_cannot_be_listed_says_why(tmp_path):
    assert "cut off" in opened(tmp_path, b"\xff\x10\x12\x0a\x00\x91")[1]


def test_a_line_that_cannot_be_loaded_is_a_finding_on_its_row(tmp_path):
    _, listing = opened(tmp_path, b"10 A=1:\n\rB=2\r\n20 END\r\nPRINT 3\r\n")
    (finding,) = json.loads(listing.findings())
    assert finding["row"] == 3
    assert finding["message"].startswith("this line has no line number")


def test_a_zip_goes_in_and_comes_out(tmp_path):
    files = {"A long name.bas": b"10 END", "data/X.DAT": b"\0\1"}
    with ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    desk, folder = Desk("{}"), str(tmp_path / "a")
    assert desk.unpack(str(tmp_path / "a.zip"), folder) == ""
    out = ZipFile(io.BytesIO(desk.zipped(folder)))
    assert {name: out.read(name) for name in out.namelist() if name[-1] != "/"} == files


@pytest.mark.parametrize("name", ["a.zip", "a.img"])
def test_a_damaged_archive_is_refused(tmp_path, name):
    (tmp_path / name).write_bytes(b"nonsense")
    assert Desk("{}").unpack(str(tmp_path / name), str(tmp_path / "a")).startswith(f"{name}: ")
    assert not (tmp_path / "a").exists()


def test_a_floppy_image_is_unpacked(tmp_path):
    (tmp_path / "a.img").write_bytes(image_of({"GAMES": {"A.BAS": "10 END"}}))
    assert Desk("{}").unpack(str(tmp_path / "a.img"), str(tmp_path / "a")) == ""
    assert (tmp_path / "a/GAMES/A.BAS").read_text() == "10 END"
