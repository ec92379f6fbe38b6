"""--printer FILE.pdf: the printer's codes, the pages, and the file that they go to."""

import random
import re
import shutil
import signal
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from basic.base.codepages import CP437, Codepage
from basic.base.errors import BasicError, Error
from basic.dos.quota import Quota
from basic.hosts.paper.epson import Epson
from basic.hosts.paper.paper import INCH, LINE, Image, Paper, Style
from basic.hosts.paper.printout import Printout

PICA = INCH // 10
needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler")


def printed(data):
    """The pages. The bytes go one by one, so every command is cut at every point."""
    paper = Paper()
    printer = Epson(paper)
    for byte in data:
        printer.write(bytes([byte]))
    paper.eject()
    return paper.finished


def marks(data):
    """Each character's page, place and style."""
    return {
        chr(code): (number, x, y, style)
        for number, page in enumerate(printed(data))
        for y, line in page.lines.items()
        for x, (code, style) in line.cells.items()
    }


def spool(path, *jobs, quota=10**8, characters=CP437):
    notes = []
    printer = Printout(path, notes.append, Quota(quota), codepage=characters)
    for data in jobs:
        printer.write(data)
        printer.close()
    return notes


def page_texts(path):
    """Reads the file as a viewer does: by its indexes, and then down the page tree."""
    data, places = path.read_bytes(), {}
    index = re.search(rb"startxref\n(\d+)\n%%EOF\n\Z", data)
    while index:
        table, _, rest = data[int(index[1]) :].partition(b"trailer")
        for first, entries in re.findall(rb"(\d+) \d+\n((?:\d{10} \d{5} . \n)+)", table):
            for number, entry in enumerate(entries.splitlines(), int(first)):
                places.setdefault(number, int(entry[:10]))
        index = re.search(rb"/Prev (\d+)", rest.partition(b">>")[0])

    def body(number):
        start = places[int(number)]
        assert data.startswith(b"%s 0 obj" % number, start)
        return data[start : data.index(b"\nendobj\n", start)]

    def texts(node):
        if kids := re.search(rb"/Count (\d+) /Kids \[(.*)\]", node):
            found = [text for kid in kids[2].split()[::3] for text in texts(body(kid))]
            assert len(found) == int(kids[1])
            return found
        packed = body(re.search(rb"/Contents (\d+)", node)[1]).partition(b"stream\n")[2]
        strings = re.findall(r"<(\w+)> Tj", zlib.decompress(packed).decode())
        return [b" ".join(map(bytes.fromhex, strings))]

    return texts(body(b"2"))


@pytest.mark.parametrize(
    ("on", "off", "style"),
    [
        (b"\x1bE", b"\x1bF", Style(PICA, bold=True)),
        (b"\x1bG", b"\x1bH", Style(PICA, bold=True)),
        (b"\x1b4", b"\x1b5", Style(PICA, italic=True)),
        (b"\x1b-1", b"\x1b-\0", Style(PICA, underline=True)),
        (b"\x1b_\1", b"\x1b_0", Style(PICA, overline=True)),
        (b"\x0f", b"\x12", Style(126)),
        (b"\x1bM", b"\x1bP", Style(INCH // 12)),
        (b"\x1b:", b"\x12", Style(INCH // 12)),
        (b"\x0e", b"\x14", Style(2 * PICA)),
        (b"\x1b\x0e", b"\n", Style(2 * PICA)),
        (b"\x1bW1\n", b"\x1bW0", Style(2 * PICA)),
        (b"\x1bS0", b"\x1bT", Style(PICA, script=1)),
        (b"\x1bS\1", b"\x1b@", Style(PICA, script=-1)),
        (b"\x1b!\xe9", b"\x1b!\0", Style(INCH // 6, bold=True, italic=True, underline=True)),
    ],
)
def test_styles(on, off, style):
    found = marks(on + b"a" + off + b"b")
    assert (found["a"][3], found["b"][3]) == (style, Style(PICA))


@pytest.mark.parametrize(
    ("codes", "place"),
    [
        (b"\r\n", (0, 0, LINE)),
        (b"\t", (0, 8 * PICA, 0)),
        (b"\x1bD\3\x0c\0\t\t", (0, 12 * PICA, 0)),
        (b"\x1bB\5\0\v", (0, 0, 5 * LINE)),
        (b"  \b", (0, 2 * PICA, 0)),
        (b"\x1b0\n", (0, 0, INCH // 8)),
        (b"\x1b1\n", (0, 0, INCH * 7 // 72)),
        (b"\x1b3\x0c\n", (0, 0, INCH * 12 // 216)),
        (b"\x1bA\x08\x1b2\n", (0, 0, INCH // 9)),
        (b"\x1bA\x08\n\x1b2\n", (0, 0, INCH // 9 + LINE)),
        (b"\x1bJ\x6c", (0, PICA, INCH // 2)),
        (b"\x1bl\5\r", (0, 5 * PICA, 0)),
        (b"\x1bX\6\0\r", (0, 5 * PICA, 0)),
        (b"\x1bQ\3aa", (0, 0, LINE)),
        (b"a" * 135, (0, 0, LINE)),
        (b"\x1b5\1\r", (0, 0, LINE)),
        (b"\x1b51\x1b50\r ", (0, PICA, 0)),
        (b"\x1bD\3\0\x1bR \t", (0, 8 * PICA, 0)),
        (b"\x1bB\1\0\v\v", (1, 0, 0)),
        (b"\n\n\x1b]", (0, 0, LINE)),
        (b"\x1bd\x78\0", (0, PICA + INCH, 0)),
        (b"\x1b\\\x78\0", (0, PICA + INCH, 0)),
        (b"\x1bf\0\3", (0, 4 * PICA, 0)),
        (b"\x1bf\1\3", (0, 0, 3 * LINE)),
        (b"\x0e\r ", (0, PICA, 0)),
        (b"\f", (1, 0, 0)),
        (b"\f\f", (2, 0, 0)),
        (b"\f" * 5000, (11, 0, 0)),
        (b"\n" * 66, (1, 0, 0)),
        (b"\x1bC\3\n\n\n\n", (1, 0, LINE)),
        (b"\x1bC\0\1" + b"\n" * 6, (1, 0, 0)),
        (b"\x1bN\6" + b"\n" * 60, (1, 0, 0)),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_movement(codes, place):
    assert marks(b"a" + codes + b"b")["b"][:3] == place


@pytest.mark.parametrize(
    "codes",
    [
        *(b"\x1bx1", b"\x1bU1", b"\x1b9", b"\x1b?K1", b"\x1b[@\4\0abcd", b"\x1b(U\1\0x", b"\a\0"),
        *(b"\x1b&\0AB" + b"x" * 24, b"\x1b(s0p10h12v0s0b3T", b"\x1b&l1O", b"\x1b%0B"),
        *(b"\x1bE\x1b&l0O", b"\x1b&l0O\x1bE", b"\x1b%-12345X", b"\x1b*b3Wa\fb", b"\x1b:\0\0\0"),
        *(b"\x1b=\3\0\x14ab", b"\x1bR\n", b"\x1bR", b"\x1b50", b"\x1b%1", b"\x1bI3"),
    ],
)
def test_other_codes_are_skipped_with_their_parameters(codes):
    assert marks(codes + b"z") == marks(b"z")


def pages(data):
    """Each page's lines, as text without its blanks."""
    return [
        [
            "".join(CP437.glyphs[code] for _, (code, _) in sorted(line.cells.items()))
            for _, line in sorted(page.lines.items())
        ]
        for page in printed(data)
    ]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"wrong\x18right\r\nabX\x7fc", [["right", "abc"]]),
        (b"kept\r\n\x7f\x18a \x7f\x7fb\r_\x7f", [["kept", "b"]]),
        (b"kept\r////\x18", [["kept"]]),
        (b"\x1b51auto\x1b50\r\n\x1bRTabs", [["auto", "Tabs"]]),
        (b"\x1b4in\x1b51990", [["in1990"]]),
        (b"\x1b=seven bits", [["sevenbits"]]),
        (b"\x1b\\\3\0\1\x0c\3end\x1b^\x0d", [["☺♀♥end♪"]]),
        (b"\x1bR\2[{~\x1bR\0[", [["Ääß["]]),
        (b"one\r\n\x8ctwo\x89caf\x82", [["one"], ["twocafé"]]),
        (CP437.encode("île\nmaître Noël\nÄrger schön"), [["île", "maîtreNoël", "Ärgerschön"]]),
        (b"\x1b6\x8ca\x1b7\x82\x8cb", [["îa"], ["b"]]),
        (b"\x1bC\6label\r\n\f\x1b@" + b"r\r\n" * 30, [["label"], ["r"] * 30]),
        (b"a\r\n\x1b@b", [["a", "b"]]),
        (b"a\nb\n\x1bCB" + b"c\n" * 66, [["a", "b"], ["c"] * 66]),
        (b"a\nb\x1bC\2c\nd\ne", [["a"], ["bc", "d"], ["e"]]),
        (b"\x1b&l0Oa\x1bEb", [["a"], ["b"]]),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_what_reaches_the_pages(data, expected):
    assert pages(data) == expected


def test_a_letter_of_another_alphabet_is_no_form_feed(tmp_path):
    spool(tmp_path / "p.pdf", b"a\n\x8c\xa8\xe0", characters=Codepage(866))
    assert page_texts(tmp_path / "p.pdf") == [b"a \x8c\xa8\xe0"]


def test_a_nine_pin_image():
    (page,) = printed(b"\x1b^\0\1\0\xff\xff")
    assert list(page.lines[0].images) == [Image(0, INCH // 60, INCH // 72, 16, b"\xff\x80")]


def test_overstriking():
    found = marks(b"a\ba_\bbc\r  _")
    assert {text: mark[3] for text, mark in found.items()} == {
        "a": Style(PICA, bold=True),
        "b": Style(PICA, underline=True),
        "c": Style(PICA, underline=True),
    }
    assert list(printed(b"O\b/")[0].lines[0].overstruck) == [(0, ord("/"), Style(PICA))]


@pytest.mark.parametrize(
    ("code", "dots"), [(b"K", 60), (b"L", 120), (b"Y", 120), (b"Z", 240), (b"*\5", 72)]
)
def test_bit_images(code, dots):
    (page,) = printed(b"\x1b" + code + b"\3\0\x0c\x1b\na")
    assert list(page.lines[0].images) == [Image(0, INCH // dots, INCH // 72, 8, b"\x0c\x1b\n")]
    assert list(page.lines[0].cells) == [3 * INCH // dots]


def test_any_bytes_give_a_whole_file(tmp_path):
    chance = random.Random(1)
    for run in range(20):
        data = bytes(chance.choice([27, 0, chance.randrange(128)]) for _ in range(2000))
        spool(tmp_path / f"{run}.pdf", b"start\f" + data)
        assert page_texts(tmp_path / f"{run}.pdf")[0] == b"start"


@needs_poppler
@pytest.mark.parametrize(("number", "text"), [(437, "╔═╗ café ½"), (866, "╔═╗ Привет")])
def test_text_can_be_extracted(tmp_path, number, text):
    characters = Codepage(number)
    data = characters.encode(text) + b" \x1bEbold\x1b4 both"
    spool(tmp_path / "p.pdf", data, characters=characters)
    done = subprocess.run(["pdftotext", "-raw", tmp_path / "p.pdf", "-"], capture_output=True)
    assert (done.stdout.decode().split(), done.stderr) == ([*text.split(), "bold", "both"], b"")


@needs_poppler
@pytest.mark.parametrize(
    "line", [b"\xb3\n", b"\x1b4\xb3\n", b"\x1bK\6\0\0\0\xff\xff\0\0\x1bA\x08\n"]
)
def test_boxes_and_images_join_up(tmp_path, line):
    spool(tmp_path / "p.pdf", line * 6)
    area = ["-x", "43", "-y", "37", "-W", "1", "-H", "90"]
    command = ["pdftoppm", "-gray", "-r", "144", *area, tmp_path / "p.pdf"]
    assert max(subprocess.run(command, capture_output=True, check=True).stdout[-90:]) < 64


def test_a_page_is_viewable_and_can_still_be_added_to(tmp_path):
    spool(tmp_path / "p.pdf", b"one", b" two\n", b"three\f", b"four")
    assert page_texts(tmp_path / "p.pdf") == [b"one two three", b"four"]


def test_a_later_run_makes_its_own_file(tmp_path):
    pages = [b"%d" % number for number in range(300)]
    assert spool(tmp_path / "P.PDF", b"\f".join(pages)) == []
    (note,) = spool(tmp_path / "P.PDF", b"more")
    assert "P-2.PDF" in note
    assert (page_texts(tmp_path / "P.PDF"), page_texts(tmp_path / "P-2.PDF")) == (pages, [b"more"])


def test_runs_at_the_same_time_each_make_a_whole_file(tmp_path):
    jobs, start = [[b"%d.%d" % (run, page) for page in range(40)] for run in range(6)], Barrier(6)

    def run(pages):
        start.wait()
        spool(tmp_path / "p.pdf", *(page + b"\f" for page in pages))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(run, jobs))
    assert sorted(map(page_texts, tmp_path.iterdir())) == jobs


@pytest.mark.parametrize(
    "change", [lambda _: b"%PDF-1.4 a thesis", lambda ours: ours + b"notes", lambda ours: ours[:-9]]
)
def test_any_other_file_is_left_alone(tmp_path, change):
    path = tmp_path / "p.pdf"
    spool(path, b"old")
    path.write_bytes(theirs := change(path.read_bytes()))
    (tmp_path / "p-2.pdf").write_bytes(b"taken")
    (note,) = spool(path, b"new", b"er")
    assert "p-3.pdf" in note
    assert (path.read_bytes(), page_texts(tmp_path / "p-3.pdf")) == (theirs, [b"newer"])


def test_a_file_that_is_replaced_during_the_run_is_left_alone(tmp_path):
    path, notes = tmp_path / "p.pdf", []
    printer = Printout(path, notes.append, Quota(10**6))
    printer.write(b"deleted\f")
    path.unlink()
    spool(path, b"theirs")
    printer.write(b"ours")
    printer.close()
    assert (page_texts(path), page_texts(tmp_path / "p-2.pdf")) == ([b"theirs"], [b"ours"])
    assert len(notes) == 1


def test_pages_wait_for_a_file_that_cannot_be_written(tmp_path):
    path = tmp_path / "later" / "p.pdf"
    printer = Printout(path, pytest.fail, Quota(10**6))
    with pytest.raises(BasicError):
        printer.write(b"kept")
    path.parent.mkdir()
    printer.close()
    assert page_texts(path) == [b"kept"]


def test_the_quota_stops_a_flood_and_keeps_what_it_accepted(tmp_path):
    printer, accepted = Printout(tmp_path / "p.pdf", pytest.fail, Quota(200_000)), 0
    with pytest.raises(BasicError) as refusal:
        for _ in range(1000):
            printer.write(b"x\f")
            accepted += 1
    printer.close()
    assert refusal.value.code == Error.DISK_FULL
    assert page_texts(tmp_path / "p.pdf") == [b"x"] * accepted
    assert (tmp_path / "p.pdf").stat().st_size < 200_000


def test_no_ink_makes_no_file(tmp_path):
    spool(tmp_path / "p.pdf", b"", b"\x1b@  \r\n\f")
    assert not list(tmp_path.iterdir())


def test_other_names_get_the_bytes(tmp_path):
    spool(tmp_path / "p.prn", b"\x1bEa\f", b"b")
    assert (tmp_path / "p.prn").read_bytes() == b"\x1bEa\fb"


def test_a_headless_run_prints_to_printer_txt(pybasic, tmp_path):
    for _ in range(2):
        done = pybasic("--headless", source='10 LPRINT "a":LPRINT "b"')
        assert done.stderr.count("printer.txt") == 1
    assert (tmp_path / "printer.txt").read_bytes() == b"a\r\nb\r\n" * 2


def test_the_same_run_gives_the_same_file_even_after_an_error(pybasic, tmp_path):
    for name in ("a.pdf", "b.pdf"):
        pybasic("--headless", "--printer", name, source='10 LPRINT "one";CHR$(12);"two";:ERROR 5')
    assert page_texts(tmp_path / "a.pdf") == [b"one", b"two"]
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="SIGTERM cannot be caught there")
def test_being_terminated_loses_nothing(tmp_path, no_display):
    (tmp_path / "p.bas").write_text('10 LPRINT "one":LPRINT "two";:PRINT "ready":INPUT A')
    command = [sys.executable, "-m", "basic", "p.bas", "--headless", "--printer", "p.pdf"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, env=no_display, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGTERM)
        process.wait(30)
    assert page_texts(tmp_path / "p.pdf") == [b"one two"]
