"""The page around the screen: the editor, storage, the gallery, links and Save as a page."""

import random
import shutil
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from basic.language.program.formats import tokenised_file

expect.set_options(timeout=60_000)

COUNTER = """10 ON ERROR GOTO 50
20 OPEN "I",1,"COUNT":INPUT#1,N:CLOSE
30 OPEN "O",1,"COUNT":PRINT#1,N+1:CLOSE
40 PRINT "{} visit";N+1:END
50 RESUME 30
"""
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def playground(share):
    return share()


@pytest.fixture(scope="module")
def game(share, tmp_path_factory):
    @cache
    def game(word):
        program = tmp_path_factory.mktemp("game") / "GAME.BAS"
        program.write_text(COUNTER.format(word))
        return share(program)

    return game


@pytest.fixture(scope="module")
def counter(game):
    return game("Old")


def ready(tab):
    tab.wait_for_selector("body[data-state=ready]")
    return tab


def shows(tab, text):
    expect(tab.locator("#player")).to_contain_text(text)


def write(tab, text):
    tab.locator(".cm-content").press("Control+a")
    tab.keyboard.insert_text(text)


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def downloaded(tab, name):
    with tab.expect_download() as download:
        press(tab, name)
    return download.value.path()


def settle(tab):
    """The list of files is drawn only once they are stored."""
    tab.evaluate("document.getElementById('drive-files').replaceChildren()")
    press(tab, "Files")
    tab.wait_for_selector("#drive-files li")
    press(tab, "Close")


def test_the_editor_finds_faults_runs_and_marks_the_error(visit, playground):
    tab = ready(visit(playground))
    write(tab, f'10 PRINT "{MARKUP}";6*7\n\n20 GOTO 99')
    expect(tab.locator("#findings")).to_contain_text("Line 20")
    expect(tab.locator(".keyword")).to_have_text(["PRINT", "GOTO"])
    tab.keyboard.press("Control+Enter")
    shows(tab, f"{MARKUP} 42")
    expect(tab.locator(".failed")).to_have_text("20 GOTO 99")
    assert tab.locator("img[src=x]").count() == 0
    settle(tab)
    tab.reload()
    expect(tab.locator(".cm-content")).to_contain_text("20 GOTO 99")


def test_saves_are_kept_for_each_page_and_outlast_a_new_edition(visit, game, counter, tmp_path):
    page = shutil.copy(counter, tmp_path / "game.html")
    tab = ready(visit(page))
    shows(tab, "Old visit 1")
    expect(tab.locator("#writing")).to_be_hidden()
    settle(tab)
    shutil.copy(game("New"), page)
    tab.reload()
    shows(tab, "New visit 2")
    tab.goto(counter.as_uri())
    shows(tab, "Old visit 1")


def test_two_tabs_keep_both_versions(visit, playground):
    first, second = ready(visit(playground)), ready(visit(playground))
    for tab, text in (first, "10 REM first"), (second, "10 REM second"):
        write(tab, text)
        settle(tab)
    expect(second.locator("#notices")).to_contain_text("Another tab")
    first.reload()
    press(ready(first), "Files")
    files = ZipFile(downloaded(first, "Download all as a zip"))
    assert {b"10 REM first", b"10 REM second"} <= set(map(files.read, files.namelist()))


@pytest.mark.parametrize(
    ("method", "error", "said"),
    [
        ("IDBFactory.prototype.open", "SecurityError", "refuses storage"),
        ("IDBObjectStore.prototype.put", "QuotaExceededError", "storage is full"),
    ],
)
def test_failing_storage_is_said_and_files_can_be_downloaded(visit, counter, method, error, said):
    tab = visit("about:blank")
    tab.add_init_script(f"{method} = () => {{ throw new DOMException('', '{error}') }}")
    tab.goto(counter.as_uri())
    shows(tab, "Old visit 1")
    expect(tab.locator("#notices")).to_contain_text(said)
    press(tab, "Files")
    assert downloaded(tab, "Download COUNT").read_bytes().startswith(b" 1")
    assert downloaded(tab, "Screenshot").read_bytes().startswith(b"\x89PNG")


def test_opened_and_dropped_files_replace_nothing(visit, counter, tmp_path):
    with ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.writestr("GAME.BAS", r'10 RUN "A:\NEXT"')
        archive.writestr("NEXT.BAS", '10 PRINT "from the zip":LPRINT "on paper"')
    tab = ready(visit(counter))
    tab.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["10 REM dropped"], "game.bas"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }""")
    expect(tab.locator(".cm-content")).to_have_text("10 REM dropped")
    tab.set_input_files("#picker", tmp_path / "more.zip")
    names = ["GAME.BAS", "game-2.bas", "more.zip/GAME.BAS", "more.zip/NEXT.BAS"]
    expect(tab.locator("#program option")).to_have_text(names)
    press(tab, "Run")
    shows(tab, "from the zip")
    press(tab, "Files")
    with tab.expect_download() as download:
        tab.locator("#printed-files").get_by_text("Download").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_a_tokenised_program_is_marked_edited_and_not_lost(visit, counter, tmp_path):
    too_long_to_list = "20 " + "?:" * 100
    data = tokenised_file(Loader(Reading()).from_text(f"10 A=1\n15 ERROR 5\n{too_long_to_list}"))
    (tmp_path / "T.BAS").write_bytes(data)
    tab = ready(visit(counter))
    tab.set_input_files("#picker", tmp_path / "T.BAS")
    press(tab, "Run")
    expect(tab.locator(".failed")).to_have_text("15 ERROR 5")
    write(tab, "10 SYSTEM")
    press(tab, "Run")
    press(tab, "Run again")
    press(tab, "Files")
    assert downloaded(tab, "Download T-2.BAS").read_bytes() == data


def test_an_edit_outlasts_a_new_edition_and_restore_keeps_it(visit, game, counter, tmp_path):
    page = shutil.copy(counter, tmp_path / "game.html")
    tab = ready(visit(page))
    press(tab, "Editor")
    write(tab, "10 REM mine")
    settle(tab)
    shutil.copy(game("New"), page)
    tab.reload()
    expect(tab.locator("#notices")).to_contain_text("a newer GAME.BAS")
    press(tab, "Files")
    press(tab, "Restore GAME.BAS")
    assert downloaded(tab, "Download GAME-2.BAS").read_text() == "10 REM mine"
    assert "New visit" in downloaded(tab, "Download GAME.BAS").read_text()


def test_a_saved_page_has_the_present_drive(visit, counter, tmp_path):
    tab = ready(visit(counter))
    shows(tab, "Old visit 1")
    press(tab, "Editor")
    write(tab, COUNTER.format("</script>"))
    tab.goto(shutil.copy(downloaded(tab, "Save as a page"), tmp_path / "saved.html").as_uri())
    shows(tab, "</script> visit 2")
    (tmp_path / "BIG.DAT").write_bytes(random.Random(1).randbytes(4_000_000))
    tab.set_input_files("#picker", tmp_path / "BIG.DAT")
    expect(tab.locator("#notices")).to_contain_text("BIG.DAT")
    press(tab, "Save as a page")
    expect(tab.locator("#notices")).to_contain_text("over 10 MB")


def test_the_gallery_searches_and_goes_back(visit, share, tmp_path):
    (tmp_path / "A.BAS").write_text(f'10 REM Apples {MARKUP} pie\n20 PRINT "one";1')
    (tmp_path / "B & C.BAS").write_text('10 REM Pears\n20 PRINT "two";2')
    tab = visit(share(tmp_path))
    expect(tab.locator("#cards b")).to_have_text([f"Apples {MARKUP} pie", "Pears"])
    expect(tab.locator("#cards img")).to_have_count(2)
    tab.get_by_role("searchbox").fill("pEAR")
    tab.locator("#cards a:visible").press("Enter")
    shows(tab, "two 2")
    tab.go_back()
    tab.get_by_role("searchbox").fill("apples")
    tab.locator("#cards a:visible").click()
    shows(tab, "one 1")
    tab.get_by_role("link", name="All programs").click()
    expect(tab.locator("#gallery")).to_be_visible()


@pytest.fixture
def hosted(playground):
    handler = partial(SimpleHTTPRequestHandler, directory=playground.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{playground.name}"
        server.shutdown()


def test_a_link_brings_a_program_and_overwrites_nothing(visit, hosted):
    tab = ready(visit(hosted, permissions=["clipboard-read", "clipboard-write"]))
    own = tab.locator("#program").input_value()
    write(tab, '10 PRINT "linked é"')
    press(tab, "Copy link")
    expect(tab.locator("#notices")).to_contain_text("copied")
    link = tab.evaluate("navigator.clipboard.readText()")
    write(tab, "10 REM later work")
    settle(tab)
    tab = ready(visit(link))
    expect(tab.locator(".cm-content")).to_have_text('10 PRINT "linked é"')
    tab.locator("#program").select_option(own)
    expect(tab.locator(".cm-content")).to_have_text("10 REM later work")
    tab.goto(link[:-6])
    expect(tab.locator("#notices")).to_contain_text("damaged")


def test_storage_and_a_link_in_the_forms_of_release_0_3_0_open(visit, hosted):
    tab = visit(hosted.rpartition("/")[0] + "/missing")
    tab.evaluate(
        """(page) => new Promise((resolve) => {
            const opening = indexedDB.open("pybasic", 1), path = "/drive/kept.bas";
            const change = { path, data: new TextEncoder().encode("10 REM kept") };
            opening.onupgradeneeded = () =>
                opening.result.createObjectStore("changes").put(change, [page, path]);
            opening.onsuccess = resolve;
        })""",
        "/" + hosted.rpartition("/")[2],
    )
    tab = ready(visit(hosted + "#name=sent.bas&code=eJwzNFAICPL0C1FQysnMy05NUQIAKE8E6g"))
    expect(tab.locator(".cm-content")).to_have_text('10 PRINT "linked"')
    tab.locator("#program").select_option(label="kept.bas")
    expect(tab.locator(".cm-content")).to_have_text("10 REM kept")


def test_an_old_browser_is_told_which_ones_work(visit, counter):
    tab = visit("about:blank")
    tab.add_init_script("delete WebAssembly.Suspending")
    tab.goto(counter.as_uri())
    expect(tab.get_by_role("alert")).to_contain_text("Firefox 153")
    press(tab, "Licences")
    expect(tab.locator("#licence-text")).to_contain_text("Mozilla Public License")


def test_a_run_is_deeper_than_chromiums_sampler_looks(visit, playground):
    """Or the tab crashes now and then; see `Runner.run`."""
    depth = ready(visit(playground)).evaluate("""() => new Promise((resolve) => {
        const real = clearTimeout;
        Error.stackTraceLimit = Infinity;
        window.clearTimeout = (timer) => {
            const calls = new Error().stack.match(/wasm-function/g);
            if (calls) resolve(calls.length);
            real(timer);
        };
    })""")
    assert depth > 150
