"""The file that `pybasic share` really writes."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from basic.language.syntax.grammar import tables_name
from tests.test_docs import PAGES
from tests.unit.cli.page_parts import parts_in

ROOT = Path(__file__).parents[2]


def unpacked(page):
    return b"".join([page.read_bytes(), *parts_in(page.read_text("utf-8")).values()])


def shows(tab, text):
    tab.wait_for_function(
        "text => document.querySelector('main').textContent.includes(text)", arg=text
    )


@pytest.fixture
def site(tmp_path):
    """A static host for the scratch folder, and the paths that it has been asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/", asked
        server.shutdown()


def test_a_page_is_small_and_names_no_folder_of_its_author(share):
    page = share(ROOT / "programs")
    contents = unpacked(page)
    assert page.stat().st_size <= 10_000_000 and tables_name().encode() in contents
    for folder in (ROOT, Path.home() / ".cache", sys.prefix + "/lib", page.parent):
        assert os.fsencode(folder) not in contents


def test_a_page_carries_its_licences(share):
    text = re.search(r'id="part-licences">([^<]*)', share().read_text("utf-8"))[1]
    owners = "pybasic authors", "Erez Shinan", "chardet", "platformdirs", "Marijn Haverbeke"
    for words in (*owners, "Mozilla Public", "pyodide/tree/314", "PYTHON SOFTWARE FOUNDATION"):
        assert words in text


def test_a_hosted_page_runs_and_cannot_reach_even_its_own_host(share, visit, site, tmp_path):
    (tmp_path / "p.bas").write_text('10 PRINT "It is";6*7')
    share(tmp_path / "p.bas").rename(tmp_path / "index.html")
    address, asked = site
    tab = visit(address)
    shows(tab, "It is 42")
    assert tab.evaluate("fetch('p.bas').then(() => 'fetched', () => 'refused')") == "refused"
    assert asked == ["/"]


def test_names_and_text_stay_text(share, visit, tmp_path):
    markup = "</script></title><!--<img id=made src=x>"
    (tmp_path / "<b id=made>.bas").write_text(f'10 REM A {markup} B\n20 PRINT "{markup}";6*7')
    tab = visit(share(tmp_path / "<b id=made>.bas"))
    shows(tab, f"{markup} 42")
    assert tab.title() == f"A {markup} B" and tab.locator("#made").count() == 0


def test_a_wheel_has_all_that_share_needs(tmp_path, visit):
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, ROOT]
    subprocess.run(pip, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if "node_modules" in name]
        wheel.extractall(tmp_path / "site")
    command = [sys.executable, "-m", "basic", "share"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    listed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert "tictactoe.bas" in listed and "rose.bas" in listed and "rainbow.bas" in listed
    shows(visit(tmp_path / "playground.html"), "Bytes free")


def test_the_commands_in_the_manual(command, tmp_path):
    shutil.copytree(ROOT / "programs", tmp_path / "programs")
    (tmp_path / "site").mkdir()
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    lines = re.findall(r"^\$ pybasic (share .*)", manual, re.MULTILINE)
    assert {command(*shlex.split(line, comments=True))[0] for line in lines} == {0}
