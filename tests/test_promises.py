"""Lists, limits and small rules that the manual gives, read from its pages where they can be."""

import re
from datetime import datetime
from pathlib import Path

import pytest

from basic import Session, run_file, run_source
from basic.base.codepages import NUMBERS
from tests.unit.dos.test_archives import GAME, image_of, zip_of
from tests.unit.dos.test_dos_services import dos

DOCS = Path(__file__).parents[1] / "docs"
DRIVES, HARDWARE = ((DOCS / name).read_text("utf-8") for name in ("drives.md", "hardware.md"))


@pytest.mark.parametrize(
    "suffix", re.findall(r"`(.*?)`", DRIVES.split("An image (")[1].split(")")[0])
)
def test_each_suffix_of_an_image(tmp_path, suffix):
    (tmp_path / f"disk{suffix}").write_bytes(image_of({"G.BAS": "10 PRINT 1"}))
    assert run_file(tmp_path / f"disk{suffix}").output == " 1 \n"


def test_each_code_page_prints_its_letters():
    choices = re.search(r"The choices are (.*?)\.", DRIVES, re.DOTALL)[1]
    listed = {*map(int, re.findall(r"\d+", choices)), 861, 862}  # "860 to 863"
    assert listed == set(NUMBERS)
    for number in listed:
        output = run_source("10 PRINT CHR$(163)", codepage=number).output
        assert output == b"\xa3\n".decode(f"cp{number}")


def test_changes_take_the_next_name_if_theirs_is_in_use(tmp_path, lay_out):
    lay_out({"g.zip": zip_of(GAME), "g.zip.changes/mine.txt": "mine"})
    run_file(tmp_path / "g.zip")
    assert (tmp_path / "g.zip.changes-2/files/SCORE").exists()


def test_each_dos_function_is_served(tmp_path):
    rows = " ".join(re.findall(r"(?m)^\| 21h: [^|]*\|(.*)", HARDWARE))
    listed = {
        number
        for first, last in re.findall(r"\b(\w\w)(?:\w\w)?h(?:-(\w\w)h)?", rows)
        for number in range(int(first, 16), int(last or first, 16) + 1)
    }
    refused = {
        number
        for number in range(0x68)
        if f"function {number:02X}h" in str(dos(tmp_path, (number << 8,)).messages)
    }
    assert listed == set(range(0x68)) - refused


def test_a_scripted_timer_counts_20000_statements_as_a_second():
    source = "10 ON TIMER(1) GOSUB 30:TIMER ON\n20 N=N+1:GOTO 20\n30 END"
    result = run_source(source, clock=datetime(1987, 6, 15))
    assert 2 * result.variables["N"] == pytest.approx(20_000, rel=0.03)


def test_trapped_and_soft_errors_are_not_explained():
    with Session() as session:
        session.load_source(
            "10 ON ERROR GOTO 30\n20 ERROR 5\n30 RESUME 40\n40 ON ERROR GOTO 0:PRINT 1/0:PRINT 2"
        )
        session.run()
        assert session.output.endswith("Division by zero\n 1.701412E+38 \n 2 \n")
        assert session.messages == ()


def test_the_debugger_refuses_to_take_a_key(command, lay_out):
    lay_out({"p.bas": "10 PRINT INPUT$(1)", "keys": "x"})
    arguments = "debug", "p.bas", "--headless", "--keys", "keys"
    output = command(*arguments, stdin="p INKEY$\np INPUT$(1)\nc\n")[1]
    assert output.count("***") == 2 and "\nx\n" in output


def test_a_run_that_is_captured_cannot_go_back(command, lay_out):
    lay_out({"p.bas": "10 A=1\n20 A=2"})
    output = command("debug", "p.bas", "--headless", "--capture", "p.wav", stdin="s\nback\n")[1]
    assert "cannot go back" in output


def test_a_case_at_fault_is_not_run(command, lay_out):
    lay_out({"a.bas": "10 END", "c/one.keys": "", "c/one.transcript": "", "c/one.switches": "?"})
    assert "not run" in command("test", "c", "--program", "a.bas", "-j", 1)[1]


def test_cases_are_picked_with_and_or_and_not(command, lay_out):
    lay_out(dict.fromkeys(["c/ant.bas", "c/bee.bas", "c/beetle.bas", "c/cod.bas"], "10 END"))
    command("test", "c", "--update", "-j", 1, "-k", "ant or bee and not beetle")
    assert sorted(it.stem for it in Path("c").glob("*.summary")) == ["ant", "bee"]


def test_a_subroutines_time_includes_what_it_calls(command, lay_out, monkeypatch):
    ticks = iter(range(1000))
    monkeypatch.setattr("basic.instruments.inspection.profiling.perf_counter", lambda: next(ticks))
    lay_out({"p.bas": "10 GOSUB 30\n20 END\n30 GOSUB 50\n40 RETURN\n50 A=1:RETURN"})
    report = command("p.bas", "--headless", "--profile")[2].split("subroutines")[1]
    assert re.findall(r"([\d.]+) +\d+% +(\d+)", report) == [("4.000", "30"), ("2.000", "50")]
