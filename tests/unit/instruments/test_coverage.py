import subprocess
import sys
from pathlib import Path

import pytest

MAIN = """\
A title

10 REM not counted
20 INPUT N:DATA 1
30 IF N=1 THEN 40
40 ON N GOSUB 100,100,200:IF N=2 THEN CHAIN "PART" ELSE END 'a remark
100 RETURN
200 PRINT "never"
210 RETURN
"""
SUMMARY = """\
a.bas: statements 77% (7/9), branches 75% (6/8)
  never run: 200, 210
  partly run: 40
a.files/PART.BAS: statements 66% (2/3), branches 100% (0/0)
  never run: 200
a.files/PATCH.BAS: statements 100% (1/1), branches 100% (0/0)
"""


@pytest.fixture
def cases(command, lay_out):
    part = '10 CHAIN MERGE "PATCH",90\n100 END\n200 PRINT "never"'
    lay_out({"a.bas": MAIN, "a.1.keys": "1\n", "a.2.keys": "2\n"})
    lay_out({"a.files/PART.BAS": part, "a.files/PATCH.BAS": "90 PRINT 1"})
    assert command("test", "--update", "-j1")[0] == 0


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_over_all_cases_and_through_chain(cases, command, jobs):
    status, report, _ = command("test", "--coverage", "--coverage-lcov", "c.info", "-j", jobs)
    assert status == 0 and report.endswith(SUMMARY)
    record = Path("c.info").read_text().partition("end_of_record")[0].split()
    rows = [line for line in record if line.startswith("DA:")]
    assert rows == ["DA:4,2", "DA:5,2", "DA:6,2", "DA:7,2", "DA:8,0", "DA:9,0"]
    assert {"SF:a.bas", "BRDA:5,0,0,1", "BRDA:5,0,1,1", "BRDA:6,0,2,0", "LH:4"} <= set(record)


def test_under_xdist(cases):
    command = [sys.executable, "-m", "pytest", "-p", "basic.pytest_plugin", "-n2"]
    report = subprocess.check_output([*command, "--basic-coverage-lcov", "c.info"], text=True)
    assert SUMMARY in report and "DA:4,2" in Path("c.info").read_text()


def test_a_listing_is_not_overwritten(cases, command):
    assert command("test", "--coverage-lcov", "a.bas")[0] == 2
    assert Path("a.bas").read_text() == MAIN


def test_the_games_run_every_line_that_can_be_reached(command):
    report = command("test", "--coverage", Path(__file__).parents[2] / "games")[1]
    gaps = [line.strip() for line in report.splitlines() if " run: " in line]
    assert gaps == ["partly run: 1130", "partly run: 650, 700"]
