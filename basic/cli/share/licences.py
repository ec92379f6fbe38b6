"""The notices that a page's parts ask it to carry."""

import json
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

_RULE = "\n\n" + "-" * 72 + "\n\n"


def licences(notices: Path, modules: Path, libraries: Iterable[str]) -> str:
    """`notices` is for Pyodide and what is compiled into it, whose package has none."""
    version = json.loads((modules / "pyodide/package.json").read_bytes())["version"]
    owners: dict[str, list[str]] = {}
    for name, text in (*_of_python(["pybasic", *libraries]), *_of_npm(modules)):
        owners.setdefault(text.strip(), []).append(name)
    sections = [f"{', '.join(names)}\n\n{text}" for text, names in owners.items()]
    return _RULE.join([*sections, notices.read_text("utf-8").replace("VERSION.N", version)])


def _of_python(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    for name in names:
        for file in distribution(name).files or ():
            if file.name.startswith("LICENSE"):
                yield name, file.read_text("utf-8")


def _of_npm(modules: Path) -> Iterator[tuple[str, str]]:
    for file in sorted([*modules.glob("*/LICENSE*"), *modules.glob("@*/*/LICENSE*")]):
        name = file.parent.relative_to(modules).as_posix()
        if name not in ("esbuild", "ws"):  # these only help to build the page
            yield name, file.read_text("utf-8")
