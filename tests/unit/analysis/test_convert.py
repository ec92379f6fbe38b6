"""A conversion reads back to the same program, or is refused."""

from pathlib import Path

import pytest

from basic.analysis import converter
from basic.base.codepages import CP437
from basic.cli import main
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from basic.language.program.formats import tokenised_file
from basic.language.program.store import Program


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def convert(source, *arguments):
    Path("in").write_bytes(source if isinstance(source, bytes) else source.encode())
    return main(["convert", "in", *arguments])


def tokenised(code):
    return tokenised_file(Program([(10, code), (20, b"\x81")]))


def lines(name):
    return Loader(Reading(CP437)).from_file(Path(name)).lines


@pytest.mark.parametrize("form", converter.FORMS)
@pytest.mark.parametrize("text", [*CP437.glyphs[1:32], "⌂", "◙♪", "♪◙", "◙20 ", "├⌐"])
def test_every_glyph_is_kept_or_refused(capsys, form, text):
    status = convert(f'10 PRINT "{text}"\n20 END\n', "out", "--to", form)
    if status == 0:
        assert lines("out") == lines("in")
    else:
        assert form != "utf-8" and status == 2 and not Path("out").exists()
        assert "line 10" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "form", "message"),
    [
        ('10 PRINT "→"', "ascii", "write CHR$(26), or use --to utf-8"),
        ('10 PRINT "♪"', "ascii", "write CHR$(13)"),
        ('10 PRINT "€"', "tokenised", "in:1: code page 437 lacks €"),
        ("10 " + "?:" * 100, "utf-8", "line 10 is longer than 255 characters as text; split it"),
        (tokenised(b""), "ascii", "line 10 is empty"),
        (tokenised(b"\x91\x01"), "utf-8", "line 10 would not read back"),
    ],
    ids=range(6),
)
def test_a_refusal_names_the_line_and_the_cure(capsys, source, form, message):
    assert convert(source, "--to", form) == 2
    out, error = capsys.readouterr()
    assert out == "" and message in error and error.count("\n") == 1


def test_blanks_that_list_puts_in_are_harmless(capsys):
    assert convert(tokenised(b"\x91A:\x84X")) == 0
    assert capsys.readouterr() == ("10 PRINT A:DATA X\n20 END\n", "")


def test_a_constant_that_loses_its_last_bit_is_mentioned(capsys):
    assert convert(tokenised(b"\x91\x1d\x99\x99\x79\x81")) == 0
    out, error = capsys.readouterr()
    assert "1.95\n" in out and "line 10 keeps only its listed digits" in error


@pytest.mark.parametrize("form", converter.FORMS)
def test_a_terminal_gets_no_control_codes(capsys, monkeypatch, form):
    monkeypatch.setattr(converter, "stdout_is_terminal", lambda: True)
    status = convert('10 PRINT "\x1b[2J"', "--to", form)
    expected = (0, '10 PRINT "←[2J"\n') if form in ("utf-8", "ascii") else (2, "")
    assert (status, capsys.readouterr().out) == expected


def test_convert_goes_round_all_forms_and_spares_its_input(pybasic, tmp_path):
    text = '10 PRINT "½":GOTO 10\n'
    (tmp_path / "0").write_text(text, "utf-8")
    for step, form in enumerate(["ascii", "tokenised", "protected", "utf-8"]):
        assert pybasic("convert", step, step + 1, "--to", form).returncode == 0
    assert [(tmp_path / name).read_bytes()[:1] for name in "123"] == [b"1", b"\xff", b"\xfe"]
    assert pybasic("convert", "0", "0", "--force", "--to", "ascii").returncode == 2
    assert pybasic("convert", "1", "0", "--to", "ascii").returncode == 2
    assert (tmp_path / "4").read_text("utf-8") == (tmp_path / "0").read_text("utf-8") == text
