import codecs
import html
import re

import pytest

from basic import LoadError, run_source
from basic.base.codepages import CP437, Codepage
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from basic.language.program import formats

LISTING = "10 PRINT \"café ╔═╗\";1-2\n20 GOTO 10 ' it's\n"
DOS = LISTING.replace("\n", "\r\n").encode("cp437")


def load(data, page=CP437):
    notes = []
    return Loader(Reading(page), "p.bas", notes.append).from_bytes(data), notes


@pytest.mark.parametrize(
    "data",
    [
        DOS + b"\x1a",
        DOS + b"\x1a\0\xe5junk\r\n30 STOP",
        DOS.rstrip(),
        DOS.replace(b"\r\n", b"\r"),
        DOS.replace(b"\r\n", b"\r\r\n"),
        DOS.replace(b"\r\n", b"\r\n\r\n  \r\n"),
        LISTING.encode(),
        LISTING.encode("utf-8-sig"),
        LISTING.encode("utf-16"),
        LISTING.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + LISTING.encode("utf-16-be"),
        LISTING.replace("é", "e\u0301").encode(),
        formats.tokenised_file(load(DOS)[0]),
        formats.protected_file(load(DOS)[0]),
    ],
)
def test_however_it_was_saved_it_is_the_same_program(data):
    program, notes = load(data)
    assert (formats.ascii_file(program), notes) == (DOS + b"\x1a", [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (LISTING.replace(" ", "\xa0"), "p.bas:1: replaced special spaces (and on 1 more)"),
        (LISTING.replace('"c', "“c").replace('";', "”;"), "p.bas:1: replaced curly quotes"),
        (LISTING.replace("'", "’"), "p.bas:2: replaced curly quotes"),
        (LISTING.replace("-", "–"), "p.bas:1: replaced dashes"),
        ("My First Game\n\n" + LISTING, "p.bas:1: skipped text that is not part of the program"),
        (f"Try:\n```basic\n{LISTING}```\nBye", "p.bas:1: skipped text"),
    ],
)
def test_what_a_web_page_did_is_undone_and_reported_once(text, note):
    program, (reported,) = load(text.encode())
    assert program.items() == load(DOS)[0].items()
    assert reported.startswith(note)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"10 PRINT\nPRINT\n20 END\n", "p.bas:2: this line has no line number"),
        (b"10 END\n20 REM " + b"x" * 300, "p.bas:2: this line is longer than 255"),
        (formats.tokenised_file(load(DOS)[0])[:-9], "cut off after line 10"),
        (b"\x89PNG\r\n\x1a\n", "a PNG picture"),
        (b"\xfd\0\xb8\0\0\0\x40", "BSAVE"),
        (b'CLS\nPRINT "HI"\n', "QBasic"),
        (b"CLS\nX = 1\n10 PRINT X\n", "p.bas:1: this line has no line number"),
        (b"10 REM\n" * 200_000, "over 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_wrong_is_refused_with_its_place_and_cause(data, message):
    with pytest.raises(LoadError, match=re.escape(message)):
        load(data)


@pytest.mark.parametrize(
    ("data", "listed", "note"),
    [
        (b"70000 CLS", b"7000 0 CLS", "p.bas:1: line numbers only go up to 65529"),
        (b"10 10 CLS", b"1010 CLS", "p.bas:1: took the digits after the line number"),
    ],
)
def test_a_misread_line_number_loads_as_in_the_original_and_is_reported(data, listed, note):
    program, (reported,) = load(data)
    assert formats.ascii_file(program).splitlines()[0] == listed
    assert reported.startswith(note)


def test_load_inside_basic_forgives_the_encoding_too(tmp_path):
    (tmp_path / "wide.bas").write_bytes('10 PRINT "é"\n'.encode("utf-16"))
    assert run_source('10 RUN "WIDE"', drive=tmp_path).output == "é\n"


@pytest.mark.parametrize(("number", "word"), [(850, "Øre"), (866, "Привет")])
def test_other_code_pages(number, word):
    page, line = Codepage(number), f'10 PRINT "{word}"'
    assert load(line.encode(), page)[0].items() == load(line.encode(f"cp{number}"), page)[0].items()


PLAIN = '10 IF A<2 AND B>1 THEN PRINT "a & <b>";&HFF\n20 REM it\'s\n30 END\n'
ESCAPED = html.escape(PLAIN)


@pytest.mark.parametrize(
    "page",
    [
        ESCAPED,
        html.escape(PLAIN, quote=False),
        ESCAPED.replace("\n", "<br>\r\n"),
        ESCAPED.replace("\n", "<BR/>"),
        ESCAPED.replace(" ", "&nbsp;").replace("\n", "<br />\n"),
        f"<html><title>2 games</title>\n1 of 2\n<pre class=x><code>{ESCAPED}</code></pre>\n</html>",
        ESCAPED.replace("END", '<span style="color:red">END</span>'),
    ],
)
def test_a_web_page_is_mended_and_reported(page):
    program, notes = load(page.encode())
    assert program.lines == load(PLAIN.encode())[0].lines
    assert len(notes) == 1 and "web page" in notes[0]


@pytest.mark.parametrize(
    "source",
    [
        '10 PRINT "&lt;pre&gt;<br>"\n20 PRINT "<pre><br>\n30 REM &amp; is <br>\n40 DATA &lt;,<br>',
        "10 IF A<BR>0 THEN PRINT 1 ' &quot;",
    ],
)
def test_a_program_that_only_prints_markup_is_left_alone(source):
    assert load(source.encode())[1] == []


def test_load_mends_a_web_page_too(tmp_path):
    (tmp_path / "W.BAS").write_text("10 PRINT &quot;hi&quot;;1&lt;2<br>20 END")
    assert run_source('10 RUN "W"', drive=tmp_path).output == "hi-1 \n"
