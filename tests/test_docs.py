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


@pytest.mark.parametrize("block", blocks("python", [ROOT / "docs/api.md"]))
def test_api_examples(run, block):
    assert run([sys.executable, "-c", block]).stderr == ""


def test_the_machine_code_examples():
    _meter, *examples = blocks("basic", [ROOT / "docs/hardware.md"])  # test_serial.py runs that
    outputs = [run_source(example.values[0]).output for example in examples]
    assert outputs == [" 42 \n", "Underlined\nReversed\n"]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page).lower())
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize(
    "page",
    [*PAGES, ROOT / "CHANGELOG.md", ROOT / "basic/pc/video/fonts/README.md"],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)", re.sub(r"`[^`\n]+`", "", prose(page)))
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_readme_leads_to_every_page():
    assert all(f"(docs/{page.name})" in prose(PAGES[0]) for page in PAGES[1:])


def test_the_code_names_only_pages_that_exist():
    files = [it for top in ("basic", "benchmarks", "dev") for it in (ROOT / top).rglob("*.py")]
    named = re.findall(r"docs/[\w-]+\.md", "".join(it.read_text("utf-8") for it in files))
    assert named and [name for name in named if not (ROOT / name).exists()] == []


@pytest.mark.parametrize("block", blocks("debug"))
def test_debugger_sessions(run, block):
    first, *lines = block.splitlines()
    typed = "".join(line[8:] + "\n" for line in lines if line.startswith("(debug) "))
    output = iter(run(first.removeprefix("$ "), shell=True, input=typed).stdout.splitlines())
    assert all(line in output for line in lines)
