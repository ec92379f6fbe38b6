"""Today's text gives the same program by every way in, and keeps its letters."""

import subprocess
import sys

import pytest

from basic import Session, run_file, run_source

CYRILLIC = '10 IF "Да"="Не" THEN PRINT "same" ELSE PRINT "Привет"\n'
LISTINGS = {
    '10 REM © 1985\n20 PRINT “Hello”\n30 PRINT "Café";5–2\n': "Hello\nCafé 3 \n",
    "10\xa0PRINT &quot;OK&quot;;1 &lt; 2\n": "OK-1 \n",
    '```basic\n10 IF 2×3≥6 THEN PRINT "2×3"\n```\n': "2×3\n",
    CYRILLIC: "Привет\n",
    '10 PRINT "Zażółć"\n': "Zażółć\n",
    '10 PRINT "İğne"\n': "İğne\n",
    "10 SCORE=2\n20 FORI=1TOSCORE\n30 IFI=SCORETHEN50\n40 NEXTI\n50 PRINTI;SCORE\n": " 2  2 \n",
}


@pytest.mark.parametrize(("text", "output"), LISTINGS.items())
def test_every_way_in_gives_the_same_program(command, lay_out, tmp_path, text, output):
    lay_out({"p.bas": text, "wide.bas": text.encode("utf-16")})
    assert (
        command("p.bas", "--headless")[:2] == command("wide.bas", "--headless")[:2] == (0, output)
    )
    assert command("--headless", stdin=text + "RUN\n")[1].endswith(f"RUN\n{output}Ok\n")
    assert run_source(text).output == output
    if "```" not in text:
        assert run_source('10 RUN "P"', drive=tmp_path).output == output


def test_a_line_and_a_value_from_the_api_are_mended_too():
    with Session() as session:
        session["A$"] = "Да"
        session.execute("PRINT “Не”;A$")
        assert (session.output, session.evaluate("A$+“!”")) == ("НеДа\n", "Да!")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp437"])
def test_a_pipe_may_be_in_any_encoding(no_display, tmp_path, encoding):
    typed = ("10 REM\n" * 900 + '20 PRINT "café"\nRUN\n').encode(encoding)
    words = [sys.executable, "-m", "basic", "--headless"]
    done = subprocess.run(words, input=typed, env=no_display, cwd=tmp_path, capture_output=True)
    assert done.stdout.decode().split()[-2:] == ["café", "Ok"]


def test_an_answer_keeps_its_letters_or_is_told_of(command, lay_out):
    lay_out({"p.bas": "10 LINE INPUT A$:PRINT A$\n"})
    assert command("p.bas", "--headless", stdin="Иван &lt;\n")[1:] == ("Иван &lt;\n" * 2, "")
    assert "put ? for 漢" in command("p.bas", "--headless", stdin="漢\n")[2]


@pytest.mark.parametrize("save", ['SAVE "P"', 'SAVE "NEW"', 'SAVE "NEW",A', 'LIST ,"NEW"'])
@pytest.mark.parametrize("text", [CYRILLIC, '10 PRINT "漢? ©":GOTO 10 \' 字😀\n'])
@pytest.mark.parametrize("page", [(), ("--codepage", "437")])
def test_no_letter_is_lost_in_a_saved_file(command, lay_out, tmp_path, text, save, page):
    lay_out({"P.BAS": "5 END\n" + text})
    command("P.BAS", "--headless", "--stay", *page, stdin=f"5\nRENUM 20\n{save}\n")
    saved = (tmp_path / (save.split('"')[1] + ".BAS")).read_text("utf-8")
    assert saved == text.replace("10", "20")


def test_listed_lines_keep_their_letters_in_a_file_and_their_code_page_on_a_device(tmp_path):
    with Session(drive=tmp_path) as session:
        session.load_source(f"{CYRILLIC}20 REM 字\n30 END")
        session.execute('LIST 20-20,"PART"')
        session.execute('LIST ,"SCRN:"')
        session.execute('SAVE "CON",A')
        assert session.screen.count("Привет") == 2
    assert (tmp_path / "PART.BAS").read_text("utf-8") == "20 REM 字\n"


def test_a_retyped_question_mark_is_one(tmp_path):
    with Session(drive=tmp_path) as session:
        session.load_source('10 PRINT "漢"\n20 REM 字')
        session.execute('10 PRINT "Why?"')
        session.execute('SAVE "P"')
    assert (tmp_path / "P.BAS").read_text("utf-8") == '10 PRINT "Why?"\n20 REM 字\n'


def test_a_remark_does_not_move_the_box_characters():
    assert run_source("10 PRINT CHR$(181) ' © São Tomé").output == "╡\n"


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("Café Müller", 1252),
        ("Straße", 1252),
        ("MÜLLER", 1252),
        ("DOSYANIN İSMİNİ GİRİNİZ", 857),
        ("Привет", 866),
    ],
)
def test_a_doubtful_code_page_is_named_with_the_cure(command, lay_out, text, page):
    lay_out({"p.bas": f'10 PRINT "{text}"\n'.encode(f"cp{page}")})
    for said in command("p.bas", "--headless")[2], "".join(command("check", "p.bas")[1:]):
        assert "437, which was assumed" in said and str(page) in said
    assert command("p.bas", "--headless", "--codepage", page) == (0, text + "\n", "")


def test_windows_quotes_are_mended_in_their_own_code_page(tmp_path):
    (tmp_path / "p.bas").write_bytes("10 PRINT “hi”".encode("cp1252"))
    assert run_file(tmp_path / "p.bas", codepage=1252).output == "hi\n"


def test_drawings_and_units_are_not_doubted(command, lay_out):
    lay_out({"p.bas": '10 PRINT "║NAME║AGE║ ┌─top─┐ 10kΩ 2πf µF 20°C café ░▒▓"\n'.encode("cp437")})
    assert command("p.bas", "--headless")[2] == ""


def test_keywords_are_parted_with_one_notice_unless_as_original(command, lay_out):
    lay_out({"p.bas": "10 FORI=1TO2\n20 PRINTI;\n30 NEXTI\n"})
    status, output, said = command("p.bas", "--headless")
    assert (status, output, len(said.splitlines())) == (0, " 1  2 ", 1)
    assert command("p.bas", "--headless", "--as-original")[:2] == (1, "Syntax error in 10\n")


def test_one_slip_does_not_change_a_program_that_runs():
    source = "".join(f"{n} TOTAL=TOTAL+1\n" for n in range(1, 20)) + "20 END\n30 GOTO10"
    assert run_source(source).variables["TOTAL"] == 19
