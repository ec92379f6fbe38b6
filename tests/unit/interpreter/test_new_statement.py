"""The three steps of docs/architecture.md, taken on a copy of the package, are enough."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args, get_type_hints

import basic.interpreter.statements  # noqa: F401
from basic.interpreter.runtime.binding.meanings import FACTS, Facts

ROOT = Path(__file__).parents[3]
TRIAL = """
from basic import Session
from basic.analysis.checker import find_faults
from basic.hosts.headless import HeadlessHost
from basic.interpreter.runtime.settings import Settings
from basic.launch.builder import switch_on

def enter(*lines):
    printed, charges = [], []
    host = HeadlessHost(output=printed.append)
    host.speed, host.spend = "xt", charges.append
    interpreter = switch_on(host, Settings())
    for line in lines:
        interpreter.obey(line)
    return "".join(printed), sum(charges), interpreter.machine.program

printed, seconds, program = enter(b'10 SHOUT "hi"', b"RUN")
assert "HI!" in printed and not find_faults(program)
assert 0 < seconds < enter(b'10 SHOUT "h"+"i"', b"RUN")[1]

faults = repr(find_faults(enter(b"10 SHOUT 1", b"20 SHOUT A$")[2]))
assert "Type mismatch" in faults and "A$ is read but never set" in faults, faults

with Session() as session:
    session.load_source('10 SHOUT "one"\\n20 SHOUT "two"')
    session.step()
    session.step()
    assert session.output.split() == ["ONE!"]
"""


def test_no_fact_is_misspelt():
    known = get_type_hints(Facts)
    for facts in FACTS.values():
        for name, value in vars(facts).items():
            assert name in known
            assert not isinstance(value, str) or repr(value) in repr(get_args(known[name]))


def test_a_new_statement_is_run_paced_checked_and_stepped(tmp_path):
    def edit(name, old, new):
        path = tmp_path / "basic" / name
        path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")

    steps = (ROOT / "docs/architecture.md").read_text("utf-8").split("## Adding a statement")[1]
    rule, meaning = re.search(r"`(shout: .*?)`.*?```python\n(.*?)```", steps, re.DOTALL).groups()
    shutil.copytree(ROOT / "basic", tmp_path / "basic")
    edit("language/syntax/tokens.py", "CONT _", "CONT SHOUT")
    edit("language/syntax/gwbasic.lark", "?statement:", f"{rule}\n?statement: shout |")
    edit("interpreter/statements/printing.py", "@statement", f"{meaning}\n@statement")
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", TRIAL], cwd=tmp_path, env=environment, check=True)
