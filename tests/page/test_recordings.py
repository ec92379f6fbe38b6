"""The trimmed Python of a page, in Chromium, does what the whole one does."""

import base64
import pickle
import shlex
import shutil
from pathlib import Path

import pytest

from basic import run_file
from basic.base.codepages import NUMBERS, Codepage
from basic.cli.share import runtime
from basic.testing.cases import find_cases
from basic.testing.differences import differences
from tests.conftest import NOT_MATCHED

ROOT = Path(__file__).parents[2]
CASES = find_cases([ROOT / "tests/conformance", ROOT / "tests/games", ROOT / "examples"])
BARE_SCRIPT = """
import { startPython } from "./runtime";
window.python = await startPython(() => {});
window.put = (files) => {
  for (const [path, text] of files) {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, Uint8Array.from(atob(text), (it) => it.charCodeAt(0)));
  }
};
document.body.dataset.state = "ready";
"""


class Inside:
    def __init__(self, tab):
        self.tab = tab

    def put(self, files):
        texts = [[path, base64.b64encode(data).decode()] for path, data in files.items()]
        self.tab.evaluate("files => put(files)", texts)

    def value(self, setup, expression):
        code = (
            f"import pickle, binascii\n{setup}\nbinascii.hexlify(pickle.dumps(({expression}), 4))"
        )
        text = self.tab.evaluate("code => python.runPython(code)", code + ".decode()")
        return pickle.loads(bytes.fromhex(text))


@pytest.fixture(scope="module")
def inside(browser, share, tmp_path_factory):
    """A page with the real runtime, but a script that only starts it. The test runner is added."""
    web = tmp_path_factory.mktemp("bare") / "web"
    shutil.copytree(runtime.WEB, web, ignore=shutil.ignore_patterns("node_modules"))
    (web / "src/main.ts").write_text(BARE_SCRIPT)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runtime, "WEB", web)
        page = share()
    tab = browser.new_page()
    tab.goto(page.as_uri())
    tab.wait_for_selector("[data-state=ready]", state="attached", timeout=60_000)
    inside = Inside(tab)
    home = inside.value("import basic", "basic.__path__[0]")
    runner = {f"{home}/testing/{it.name}": it for it in ROOT.glob("basic/testing/*.py")}
    runner[f"{home}/../shlex.py"] = Path(shlex.__file__)
    for folder in ("tests/conformance", "tests/games", "examples", "programs"):
        files = filter(Path.is_file, (ROOT / folder).rglob("*"))
        runner |= {f"/repository/{it.relative_to(ROOT).as_posix()}": it for it in files}
    inside.put({path: file.read_bytes() for path, file in runner.items()})
    yield inside
    tab.close()


def expected_of(case):
    cause = NOT_MATCHED.get("/".join(case.head.parts[-3:]))
    marks = [pytest.mark.xfail(reason=cause)] if cause else []
    return pytest.param(case, marks=marks, id=case.part("").relative_to(ROOT).as_posix())


@pytest.mark.parametrize("case", list(map(expected_of, CASES)))
def test_a_recorded_case(inside, case):
    head = f"/repository/{case.head.relative_to(ROOT).as_posix()}"
    setup = (
        "from basic.testing.outcome import Case, Path, run_case\n"
        "from basic.testing.switches import read_switches\n"
        f"case = Case(Path({head!r}), {case.variant!r})"
    )
    outcome = inside.value(setup, "run_case(case, 120, read_switches(case))")
    assert list(differences(case, outcome, draws=False)) == []


@pytest.mark.parametrize("number", NUMBERS)
@pytest.mark.parametrize("encoding", ["own", "utf-8", "utf-8-sig", "utf-16"])
def test_every_code_page_however_the_file_was_saved(inside, tmp_path, number, encoding):
    letters = "".join(filter(str.isalpha, Codepage(number).decode(bytes(range(128, 256)))))
    source = f'10 PRINT "{letters}"\n20 FOR I=128 TO 254:PRINT CHR$(I);:NEXT\n'
    data = source.encode(f"cp{number}" if encoding == "own" else encoding)
    (tmp_path / "p.bas").write_bytes(data)
    inside.put({"/work/p.bas": data})
    native = run_file(tmp_path / "p.bas", codepage=number)
    setup = f"import basic\nresult = basic.run_file('/work/p.bas', codepage={number})"
    assert inside.value(setup, "result.output, result.picture") == (native.output, native.picture)
    assert letters in native.output.replace("\n", "")


def test_every_module_can_be_imported(inside):
    setup = """
import basic, importlib, pathlib
home = pathlib.Path(basic.__path__[0])
names = [".".join(it.relative_to(home.parent).with_suffix("").parts) for it in home.rglob("*.pyc")]
failed = []
for name in names:
    try:
        importlib.import_module(name.removesuffix(".__init__"))
    except ImportError as error:
        failed.append((name, error.name))
"""
    count, failed = inside.value(setup, "len(names), failed")
    assert count > 300 and failed == [("basic.hosts.capture.gif", "PIL")]


def test_a_pdf_is_printed(inside):
    inside.put({"/paper/p.bas": b'10 LPRINT "Hello";CHR$(27);"K";CHR$(1);CHR$(0);"x"'})
    setup = (
        "import basic.cli, pathlib\n"
        "from basic.hosts.headless import HeadlessHost\n"
        "from basic.launch import builder, choices, target\n"
        "paper, file = pathlib.Path('/paper/p.pdf'), target.Target(pathlib.Path('/paper/p.bas'))\n"
        "program, settings = builder.from_target(choices.Choices(printer=paper), file, print)\n"
        "builder.switch_on(HeadlessHost(), settings).run(program, stay=False)"
    )
    pdf = inside.value(setup, "paper.read_bytes()")
    assert pdf.startswith(b"%PDF") and pdf.rstrip().endswith(b"%%EOF")
