"""The builds that `share` keeps."""

import os

from basic.cli.share import runtime


def test_a_new_build_removes_only_unused_builds_of_its_kind(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "user_cache", lambda: tmp_path)

    def build(kind, source):
        (tmp_path / "source").write_text(source)
        return runtime._cached(kind, [tmp_path / "source"], lambda out: (out / "made").touch())

    unused, used, other = build("script", "a"), build("script", "b"), build("npm", "a")
    for folder in (unused, used, other):
        os.utime(folder, (1e9, 1e9))
    build("script", "b")
    new = build("script", "c")
    assert set((tmp_path / "page").iterdir()) == {used, other, new}
