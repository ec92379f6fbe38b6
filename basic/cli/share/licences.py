"""The notices that a page's parts ask it to carry."""

from collections.abc import Iterable
from pathlib import Path


def licences(modules: Path, libraries: Iterable[str]) -> str:
    return "Pyodide is under the Mozilla Public License 2.0: https://github.com/pyodide/pyodide"
