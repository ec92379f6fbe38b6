"""Chooses and compiles a page's Python. It is run by Pyodide, since .pyc files suit one Python.

The packages are at /host/NAME, and the result goes to /host/out. Every path in it is Pyodide's.
"""

import marshal
import os
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module, invalidate_caches
from importlib.util import MAGIC_NUMBER
from pathlib import Path

HOST = Path("/host")
LIBRARY = Path("/lib/python{}.{}".format(*sys.version_info))
SITE = LIBRARY / "site-packages"
_LEFT_OUT = re.compile(
    r"(.*/)?(\.|__pycache__|__main__|py\.typed)|.*\.(so|pyd|yaml)$"
    r"|basic/(hosts/(window|terminal|sdl|cable|page/web)|testing|pytest_plugin|examples|cli/debugger)"
    r"|basic/cli/(subcommands|share/(packing|runtime|licences|page|payloads|pictures|contents))"
    r"|basic/editors"
    r"|lark/(tools|__pyinstaller)|chardet/(cli|evaluation)"
    r"|platformdirs/(windows|macos|android)"
)
_NOT_NEEDED = {
    "pygame",
    "PIL",
    "blessed",
    "serial",
    "ctypes",
    "multiprocessing",
    "importlib.metadata",
}
# What the standard library and Pyodide import only when they come to need it.
_LATE = (
    "_strptime _pylong _colorize traceback linecache tokenize ast gettext locale shutil string"
    " pyodide.ffi.wrappers pyodide.code pyodide.webloop importlib.resources importlib.readers"
    " importlib.resources._adapters importlib.resources.readers dataclasses copy heapq"
)
_CODECS = re.compile(r"encodings/(cp|utf|ascii|latin|iso8859|mac|koi|charmap|\w*unicode_escape)")
_IMPORT = re.compile(rb"^ *(?:from|import) ([\w.]+)(?: import | as |  #|$)", re.MULTILINE)


def main() -> None:
    sys.dont_write_bytecode = True
    files = {SITE / name: data for name, data in _packages()}
    imported = {
        name.decode()
        for path, data in files.items()
        if path.is_relative_to(SITE / "basic") and path.suffix == ".py"
        for name in _IMPORT.findall(data)
    }
    packed = dict(_compiled(*file) for file in files.items())
    _install(packed)
    for name in sorted(imported - _NOT_NEEDED) + _LATE.split():
        if not name.startswith("basic."):
            import_module(name)
    packed |= _parse_tables()
    packed |= dict(_compiled(*file) for file in _standard_library())

    from basic.cli.share.parts import bundle

    facts = {"info": import_module("pyodide_js").lockfile.info.to_py(), "path": str(LIBRARY)}
    contents = {str(path): packed[path] for path in sorted(packed)}
    (HOST / "out/library").write_bytes(bundle(facts, contents))


def _packages() -> Iterator[tuple[str, bytes]]:
    for folder, folders, names in os.walk(HOST):
        here = Path(folder).relative_to(HOST)
        folders[:] = [it for it in folders if not _LEFT_OUT.match(str(here / it))]
        for name in (str(here / it) for it in names):
            if not (_LEFT_OUT.match(name) or name.startswith("out/")):
                yield name, (HOST / name).read_bytes()


def _compiled(path: Path, data: bytes) -> tuple[Path, bytes]:
    if path.suffix != ".py":
        return path, data
    keeps_docstrings = {"pyodide", "_pyodide"} & set(path.parts)
    code = compile(data, path, "exec", dont_inherit=True, optimize=0 if keeps_docstrings else 2)
    return path.with_suffix(".pyc"), MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _install(files: dict[Path, bytes]) -> None:
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    invalidate_caches()


def _parse_tables() -> dict[Path, bytes]:
    """They go where the page will look for them: in its user's cache."""
    from basic.launch.user_folders import load_grammar

    load_grammar()
    return {path: path.read_bytes() for path in Path.home().rglob("*.pickle")}


def _standard_library() -> Iterator[tuple[Path, bytes]]:
    """What has been imported by now, and the codecs."""
    for path in SITE.glob("chardet/**/[a-z]*.pyc"):
        with suppress(ImportError):
            import_module(".".join(path.relative_to(SITE).with_suffix("").parts))
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(Path(zipfile.__file__).parents[1]) as archive:
        for name in archive.namelist():
            if f"{archive.filename}/{name}" in used or _CODECS.match(name):
                yield LIBRARY / name, archive.read(name)


if __name__ == "__main__":
    main()
