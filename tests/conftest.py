import os
import signal
import subprocess
import sys
from contextlib import suppress

import platformdirs
import pytest
from hypothesis import settings

from basic.cli import main
from basic.launch.user_folders import load_grammar

os.environ["SDL_AUDIODRIVER"] = "dummy"
# A shell has its background jobs ignore Ctrl+C, and the processes that tests interrupt would too.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("long", max_examples=20_000, deadline=None, database=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


def pytest_configure(config):
    load_grammar()
    config.addinivalue_line("markers", "posix: needs what Windows lacks, such as signals or ptys")


def pytest_runtest_setup(item):
    if sys.platform == "win32" and item.get_closest_marker("posix"):
        pytest.skip("Windows cannot do this")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """The user's, as this process sees it, and on Linux its children too."""
    folder = tmp_path_factory.getbasetemp() / f"data-{os.urandom(4).hex()}"
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, appauthor: folder / name)
    return folder / "pybasic"


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    """Runs the command in this process and a scratch folder: the status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=""):
        (tmp_path / ".stdin").write_bytes(stdin.encode())
        with (tmp_path / ".stdin").open(encoding="utf-8") as file:
            monkeypatch.setattr(sys, "stdin", file)
            status = main([*map(str, arguments)])
        return status, *(text.replace("\r\n", "\n") for text in capfd.readouterr())

    return run


@pytest.fixture
def lay_out(tmp_path):
    """Writes files, by their paths, in the scratch folder."""

    def write(files):
        for name, contents in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(
                contents.encode() if isinstance(contents, str) else contents
            )

    return write


@pytest.fixture
def no_display(data_folder):
    """An environment in which pybasic opens no window."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYBASIC_DEBUG")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    if sys.platform in ("win32", "darwin"):  # these have a display, except over SSH
        environment["SSH_CONNECTION"] = "test"
    return environment


@pytest.fixture
def symlink(tmp_path_factory):
    """Makes a symbolic link, or skips the test: Windows may refuse, and Wine only pretends."""
    trial = tmp_path_factory.mktemp("symlink") / "link"
    with suppress(OSError):
        trial.symlink_to("target")
    if not trial.is_symlink():
        pytest.skip("symbolic links cannot be made here")
    return lambda link, target: link.symlink_to(target, (link.parent / target).is_dir())


@pytest.fixture
def pybasic(tmp_path, no_display):
    """Runs the command in a scratch folder. `source` becomes p.bas, the first argument."""

    def run(*arguments, source=None, stdin=""):
        if source is not None:
            data = source if isinstance(source, bytes) else source.encode()
            (tmp_path / "p.bas").write_bytes(data)
            arguments = ("p.bas", *arguments)
        command = [sys.executable, "-m", "basic", *map(str, arguments)]
        options = {"cwd": tmp_path, "env": no_display, "timeout": 60, "capture_output": True}
        # Bytes, because on Windows a text pipe would change the input's line ends.
        done = subprocess.run(command, input=stdin.encode(), **options)
        done.stdout, done.stderr = (
            output.decode().replace(os.linesep, "\n") for output in (done.stdout, done.stderr)
        )
        return done

    return run


# Recordings that pybasic does not match, each with the cause.
NOT_MATCHED = {
    "conformance/files/huge_single_record.bas": "a single above 2^24 takes a stale byte with it",
    "conformance/hardware/cga_after_switch.bas": "the original keeps a monochrome EGA palette",
}


def pytest_collection_modifyitems(items):
    for item in items:
        if cause := NOT_MATCHED.get("/".join(item.path.parts[-3:])):
            item.add_marker(pytest.mark.xfail(reason=cause, strict=True))
