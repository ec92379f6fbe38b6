from pathlib import Path

import pytest

from basic.cli import main
from basic.hosts.live import LiveHost
from tests.unit.window_user import CLOSE, pygame


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Each step is events to post, words to wait for, or a call with the host until not False."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    gather = LiveHost.gather

    def run(source, steps, *options, status=0):
        def user(window, seconds):
            if not steps:
                pass
            elif isinstance(steps[0], str):
                if steps[0] in window.screen.text():
                    del steps[0]
            elif callable(steps[0]):
                if (step := steps.pop(0))(window) is False:
                    steps.insert(0, step)
            else:
                for event in steps.pop(0):
                    pygame.event.post(event)
            gather(window, seconds)

        steps.append([CLOSE])
        monkeypatch.setattr(LiveHost, "gather", user)
        Path("game.bas").write_bytes(source if isinstance(source, bytes) else source.encode())
        arguments = ["game.bas", "--timeout", "30", "--screen-text", "last.txt", *options]
        assert main(arguments) == status
        return Path("last.txt").read_text("utf-8")

    return run
