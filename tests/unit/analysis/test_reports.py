"""What `pybasic check` prints for a fault."""

import os
from pathlib import Path

import pytest

from basic.analysis.reports import examine
from basic.language.listings.reading import Reading
from basic.launch.target import Target

ROOT = Path(__file__).parents[3]


def reports(tmp_path, source):
    (tmp_path / "p.bas").write_text(source)
    found = [
        it.text for it in examine(Target(tmp_path / "p.bas"), Reading(), print) if not it.is_warning
    ]
    return [report.removeprefix(f"{tmp_path}{os.sep}") for report in found]


def test_a_report_has_place_source_and_caret(tmp_path):
    assert reports(tmp_path, "10 REM\n20 print (1.50+2\n") == [
        'p.bas:2:17: syntax error: expected ")" or an operator [syntax]\n'
        "  20 print (1.50+2\n"
        "                  ^"
    ]


@pytest.mark.parametrize(
    ("source", "start"),
    [
        ("10 A=", "1:6: syntax error: expected an expression"),
        ('10 PRNT "A"', "1:9: syntax error: PRNT is no statement"),
        ("10 IF A THEN 10 ELSE 30", "1:22: there is no line 30"),
        ("10 ON A GOSUB 10,20", "1:18: there is no line 20"),
        ("10 CLS:FOR I=1 TO 2", "1:8: FOR without NEXT"),
        ("10 WHILE A:WHILE B:WEND", "1:4: WHILE without WEND"),
        ("10 TERM", "1:4: pybasic does not support TERM"),
        (
            "10 FORI=1TO9:NEXTI" + "".join(f"\n{n} REM" for n in range(20, 40)),
            "1:10: keywords run together",
        ),
    ],
)
def test_each_kind_of_fault(tmp_path, source, start):
    assert reports(tmp_path, source)[0].startswith("p.bas:" + start)


def test_no_false_alarm_on_our_own_programs(pybasic):
    folders = ("programs", "examples", "benchmarks")
    done = pybasic("check", *(path for name in folders for path in (ROOT / name).rglob("*.bas")))
    assert (done.returncode, done.stdout) == (0, "")
    (note,) = done.stderr.splitlines()
    assert "rainbow.bas" in note and "Tandy" in note
