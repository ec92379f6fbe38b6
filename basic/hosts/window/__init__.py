"""The pygame window."""

from basic.hosts.sdl import load_pygame

load_pygame()

from basic.hosts.window.host import Window  # noqa: E402

__all__ = ["Window"]
