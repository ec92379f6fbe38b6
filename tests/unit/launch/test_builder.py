"""The command, the API and golden cases make the same machine of the same choices."""

from contextlib import suppress
from pathlib import Path

import pytest

from basic import BasicError, Session, run_file
from basic.dos.mounting import mount
from basic.hosts.headless import HeadlessHost
from basic.launch import builder
from basic.launch.choices import Choices

PROBE = "10 PRINT FRE(0);SQR(2#);CHR$(155):DEF SEG=&HFFFF:PRINT PEEK(14)\n"


@pytest.mark.parametrize(
    ("options", "arguments", "rest", "sign"),
    [
        ("", {}, "", "¢\n 252"),
        ("/D /F:5 /S:256", {"switches": "/D /F:5 /S:256"}, "", "1.414213562373095"),
        ("--machine tandy", {"machine": "tandy"}, "", " 255"),
        ("", {}, "20 SOUND ON", " 255"),
        ("--codepage 850", {"codepage": 850}, "", "ø"),
        ("", {}, '20 PRINT "Привет"', "Ы"),
        ("--loose-keywords", {"loose_keywords": True}, "20 FORI=7TO7:PRINTI:NEXT", " 7"),
        ("--as-original", {"as_original": True}, "20 FORI=7TO7:PRINTI:NEXT", "Syntax error"),
        ("--mount A=d", {"mounts": {"A": "d"}}, '20 OPEN"I",1,"A:X":INPUT#1,A:PRINT A', " 42"),
    ],
)
def test_the_three_agree(command, lay_out, options, arguments, rest, sign):
    lay_out({"a.bas": PROBE + rest, "a.switches": options, "d/X": "42"})
    shown = run_file("a.bas", **arguments).output
    assert sign in shown
    assert command("a.bas", "--headless", *options.split())[1] == shown
    with Session(**arguments) as session:
        session.load_file("a.bas")
        with suppress(BasicError):
            session.run()
        assert session.output == shown
    command("test", "a.bas", "--update")
    rows = [row.rstrip() for row in shown.splitlines()]
    assert [
        it.rstrip() for it in Path("a.txt").read_text("utf-8").splitlines()[: len(rows)]
    ] == rows


def test_a_caller_can_substitute_the_volumes(tmp_path, lay_out):
    lay_out({"given/X": "", "other/X": ""})
    settings = Choices(mounts={"C": tmp_path / "given"}).settings()
    other = mount({"C": tmp_path / "other"}, settings.codepage)
    builder.switch_on(HeadlessHost(), settings, lambda machine: other).obey(b'KILL "X"')
    assert [path.parent.name for path in tmp_path.glob("*/X")] == ["given"]


def test_a_key_script_is_held_to_the_programs_code_page(command, lay_out):
    lay_out({"a.bas": '10 INPUT "Привет";A$:PRINT A$+A$', "ru.keys": "да\n", "no.keys": "ø\n"})
    assert "дада" in command("a.bas", "--headless", "--keys", "ru.keys")[1]
    status, shown, said = command("a.bas", "--headless", "--keys", "no.keys")
    assert (status, shown) == (2, "") and "no.keys: " in said


@pytest.mark.parametrize("subcommand", ["check", "xref", "convert"])
def test_the_subcommands_can_read_as_the_original(command, lay_out, subcommand):
    lay_out({"a.bas": "10 FORI=1TO9:PRINTI:NEXT"})
    assert "FORI" not in command(subcommand, "a.bas")[1]
    assert "FORI" in command(subcommand, "a.bas", "--as-original")[1]
