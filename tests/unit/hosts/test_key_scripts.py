"""What the manual says of a key script's forms, and of when a run stops for want of keys."""

import tracemalloc

import pytest

from basic import Exit, run_source
from basic.base.codepages import CP437
from basic.cli import main
from basic.hosts.replay.keyscript import ScriptError, parse


@pytest.mark.parametrize(
    ("keys", "codes"),
    [
        ("{{", [123]),
        ("{key 4800}", [0, 72]),
        ("{uP}", [0, 72]),
        ("{Shift+F1}", [0, 84]),
        ("{Ctrl+Home}", [0, 119]),
        ("{Alt+P}", [0, 25]),
    ],
)
def test_a_named_key_reaches_inkey(keys, codes):
    source = '10 K$=INKEY$:IF K$="" THEN 10\n20 FOR I=1 TO LEN(K$):PRINT ASC(MID$(K$,I));:NEXT'
    assert list(map(int, run_source(source, keys).output.split())) == codes


def test_the_run_stops_at_the_200th_inkey():
    result = run_source("10 N=N+1:K$=INKEY$:GOTO 10")
    assert (result.exit, result.variables["N"]) == (Exit.WANTED_KEY, 200)


@pytest.mark.parametrize(
    "form", ["x", "1\n", "{a", "{up}", "{wait 7}x", "{time 1}", "{time " + "+1 " * 30_000 + "}"],
    ids=lambda form: form[:9],
)  # fmt: skip
def test_a_script_takes_little_more_memory_than_its_text(form):
    script = form * (90_000 // len(form) or 1)
    tracemalloc.start()
    parse(script, CP437)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * len(script)


def test_a_fault_at_the_end_is_found_before_anything_is_typed():
    with pytest.raises(ScriptError, match="line 4: code page 437 has no '€'"):
        parse("a\n\n{time 1\n2}b€\n", CP437)


def test_a_brace_that_is_never_closed_is_typed():
    assert run_source("10 LINE INPUT A$", "{}{a{{b\r\n").variables["A$"] == "{}{a{b"


def test_a_repeat_within_one_look_at_the_mouse_is_one_reading():
    script = parse("{mouse 8001002*999999999999 1,2*3 -1*2}", CP437)
    assert list(script.readings["mouse"]) == [(8001002, 1), (1002, 3), (1001, 2)]


def test_a_stride_of_over_a_million_is_refused():
    with pytest.raises(ScriptError, match="at most 1,000,000"):
        parse("{stride 1000000 +1}", CP437)


def test_a_file_of_16_mib_is_refused(tmp_path, capsys):
    (program := tmp_path / "p.bas").write_text("10 END")
    (keys := tmp_path / "p.keys").write_bytes(b"x" * 2**24)
    assert main([str(program), "--headless", "--keys", str(keys)])
    assert "must be under 16 MiB" in capsys.readouterr().err
