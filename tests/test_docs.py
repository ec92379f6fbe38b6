"""The manual's commands and code, run in a scratch copy of the repository's programs."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from basic import run_source

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, pages=PAGES):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in pages
        for number, block in enumerate(pattern.findall(page.read_text("utf-8")))
    ]


@pytest.fixture
def run(tmp_path, no_display):
    for folder in ("programs", "examples", "docs", "tests/games"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    path = os.pathsep.join([str(Path(sys.executable).parent), no_display["PATH"]])
    options = {"cwd": tmp_path, "env": no_display | {"PATH": path}, "encoding": "utf-8"}
    options |= {"input": "", "capture_output": True}
    return lambda command, **more: subprocess.run(command, **options | more)


@pytest.mark.parametrize("block", blocks("console"))
def test_commands(run, block):
    """What is shown below a command is part of what it prints."""
    for step in ("\n" + block).split("\n$ ")[1:]:
        line, *shown = step.splitlines()
        command = line.partition("  # ")[0]  # cmd has no such comments
        if command.startswith("pybasic share"):
            continue  # it needs Node.js, so tests/page/test_share.py runs these
        if sys.platform == "win32" and command.startswith("printf "):
            pytest.skip("cmd has no printf")
        done = run(command, shell=True)
        is_game = re.search(r"pybasic programs/", line)  # it runs out of keys
        assert done.returncode == (3 if is_game else 0), line
        assert re.fullmatch(r"pybasic: ran out of keys.*\n" if is_game else "", done.stderr), line
        assert "\n".join(shown) in done.stdout


@pytest.mark.parametrize(
    "block", blocks("python", [ROOT / "docs/api.md", ROOT / "docs/recipes.md"])
)
def test_api_examples(run, block):
    assert run([sys.executable, "-c", block]).stderr == ""


def test_the_machine_code_examples():
    examples = blocks("basic", [ROOT / "docs/machine-code.md"])
    outputs = [run_source(example.values[0]).output for example in examples]
    assert outputs == [" 42 \n", "Underlined\nReversed\n"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]+`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https:)([\w./-]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("block", blocks("debug"))
def test_debugger_sessions(run, block):
    first, *lines = block.splitlines()
    typed = "".join(line[8:] + "\n" for line in lines if line.startswith("(debug) "))
    output = iter(run(first.removeprefix("$ "), shell=True, input=typed).stdout.splitlines())
    assert all(line in output for line in lines)
