"""These tests need Node.js and Chromium. `pytest tests/page` runs them, as .ci/run does."""

import shutil
from itertools import count

import pytest
from playwright.sync_api import sync_playwright

from basic.cli import main


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or pytest.fail("please install Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def share(tmp_path_factory):
    """share(*arguments) runs the command, and gives the path of its page."""
    folder, numbers = tmp_path_factory.mktemp("pages"), count()

    def share(*arguments):
        path = folder / f"{next(numbers)}.html"
        assert main(["share", *map(str, arguments), "-o", str(path)]) == 0
        return path

    return share


@pytest.fixture
def visit(browser):
    """visit(path or URL) opens a tab. Tabs share their storage unless given a context's options.

    An uncaught error in any of them fails the test.
    """
    contexts, errors = [], []

    def visit(page, **options):
        if options or not contexts:
            contexts.append(browser.new_context(**options))
            contexts[-1].set_default_timeout(60_000)
        tab = contexts[-1].new_page()
        tab.on("pageerror", lambda error: errors.append(error))
        tab.goto(page if isinstance(page, str) else page.as_uri())
        return tab

    yield visit
    for context in contexts:
        context.close()
    assert not errors
