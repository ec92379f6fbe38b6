"""A run that a person attends, on any `Device`: the window, the terminal or a new one."""

from basic.hosts.live.host import LiveHost, Setup

__all__ = ["LiveHost", "Setup"]
