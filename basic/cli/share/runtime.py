"""Builds what all pages have in common, and keeps it in the user's cache folder."""

import hashlib
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import basic
from basic.base.errors import UsageError
from basic.base.reporting import say
from basic.cli.share.licences import licences
from basic.cli.share.parts import part
from basic.launch.user_folders import user_cache

PACKAGE = Path(basic.__file__).parent
WEB = PACKAGE / "hosts/page/web"
LIBRARIES = "lark", "chardet", "platformdirs"  # those of our dependencies that a page needs
_OLDEST_NODE = 18
_KEPT_UNUSED = 7 * 24 * 3600  # seconds
_GET_NODE = f"share needs Node.js {_OLDEST_NODE} or later, with npm: get it from https://nodejs.org"


class Runtime(NamedTuple):
    """Text for the page."""

    style: str
    body: str
    script: str
    parts: str
    licences: str


def runtime() -> Runtime:
    """Raises UsageError."""
    locks = [WEB / "package.json", WEB / "package-lock.json"]
    sources = _files(WEB / "src")
    python = [it for root in _packages().values() for it in _files(root, "web", "examples")]
    modules = _cached("npm", locks, _fetch) / "node_modules"
    script = _cached("script", locks + sources, lambda out: _bundle(modules, out))
    parts = _cached("python", [*locks, WEB / "pack.mjs", *python], lambda out: _pack(modules, out))
    return Runtime(
        "\n".join(it.read_text("utf-8") for it in sources if it.suffix == ".css"),
        (WEB / "src/page.html").read_text("utf-8"),
        (script / "main.js").read_text("utf-8"),
        (parts / "parts.html").read_text("utf-8"),
        licences(WEB / "notices.txt", modules, LIBRARIES),
    )


def _packages() -> dict[str, Path]:
    specs = filter(None, map(find_spec, LIBRARIES))
    return {"basic": PACKAGE, **{it.name: Path(str(it.origin)).parent for it in specs}}


def _files(root: Path, *left_out: str) -> list[Path]:
    found = []
    for folder, folders, names in os.walk(root):
        folders[:] = set(folders) - {"__pycache__", *left_out}
        found += [Path(folder, name) for name in names if not name.startswith(".")]
    return sorted(found)


def _cached(kind: str, inputs: Iterable[Path], build: Callable[[Path], None]) -> Path:
    """A folder gets its name only once it is whole, so a build may be cut short or have a twin."""
    digest = hashlib.sha256()
    for path in inputs:
        digest.update(path.name.encode() + b"\0" + path.read_bytes())
    folder = user_cache() / "page" / f"{kind}-{digest.hexdigest()[:16]}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (draft := Path(scratch, kind)).mkdir()
            build(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():
                    raise
        _remove_unused(folder.parent.glob(f"{kind}-*"))
    with suppress(OSError):  # the cache may be read-only
        os.utime(folder)
    return folder


def _remove_unused(builds: Iterable[Path]) -> None:
    """One that was used lately stays: another pybasic may be reading it."""
    for build in list(builds):
        with suppress(OSError):
            if time.time() - build.stat().st_mtime > _KEPT_UNUSED:
                with tempfile.TemporaryDirectory(dir=build.parent) as trash:
                    build.rename(Path(trash, build.name))  # so that no half keeps its name


def _fetch(out: Path) -> None:
    if int(_run("node", "--version").lstrip("v").partition(".")[0]) < _OLDEST_NODE:
        raise UsageError(_GET_NODE)
    _tool("npm")
    say("getting Pyodide and the editor with npm (only the first time)")
    for name in ("package.json", "package-lock.json"):
        shutil.copyfile(WEB / name, out / name)
    _run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", folder=out)


def _bundle(modules: Path, out: Path) -> None:
    _tool("node")
    say("building the page's script")
    shutil.copytree(WEB / "src", out / "src")
    options = "--bundle --minify --format=esm --external:node:* --external:ws --loader:.css=empty"
    esbuild = modules / "esbuild/bin/esbuild"
    _run("node", esbuild, "src/main.ts", "--outfile=main.js", *options.split(), folder=out,
         NODE_PATH=str(modules))  # fmt: skip


def _pack(modules: Path, out: Path) -> None:
    _tool("node")
    say("compiling the interpreter for the page")
    pyodide = modules / "pyodide"
    folders = (f"{name}={path}" for name, path in {**_packages(), "out": out}.items())
    _run("node", WEB / "pack.mjs", pyodide, Path(__file__).with_name("packing.py"), *folders)
    files = {
        "wasm": pyodide / "pyodide.asm.wasm",
        "loader": pyodide / "pyodide.asm.mjs",
        "library": out / "library",
    }
    text = "".join(part(name, path.read_bytes()) for name, path in files.items())
    (out / "parts.html").write_text(text, "utf-8")
    files["library"].unlink()


def _tool(name: str) -> str:
    if not (path := shutil.which(name)):
        raise UsageError(_GET_NODE)
    return path


def _run(tool: str, *arguments: str | Path, folder: Path | None = None, **variables: str) -> str:
    done = subprocess.run(
        [_tool(tool), *arguments],
        cwd=folder,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise UsageError(f"{tool} failed: {' '.join(done.stderr.split())[:600]}")
    return done.stdout
