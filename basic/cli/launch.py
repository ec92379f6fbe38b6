"""Which host a run gets: a window if there is a display, else the terminal, else none."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from basic.base.errors import Exit, Halt
from basic.base.reporting import say
from basic.cli.options import Options
from basic.hosts.base import HostError
from basic.hosts.headless import HeadlessHost
from basic.hosts.streams import StandardInput, StandardStreams
from basic.pc.cable import Cable

if TYPE_CHECKING:
    from basic.hosts.live import LiveHost, Setup


@contextmanager
def open_host(
    options: Options, script: str | None, title: str | None, may_take_terminal: bool = True
) -> Iterator["HeadlessHost | LiveHost"]:
    """On the way out it may raise Halt, if printing is not taken or a capture was cut short."""
    with ExitStack() as ending:
        cables = {n: ending.enter_context(closing(it)) for n, it in _cables(options).items()}
        if live := _live_host(options, script, title, may_take_terminal, ending):
            live.cables = cables
            if script is None and sys.stdin and not sys.stdin.isatty():
                live.more_keys = partial(_type_piped_input, StandardInput(), live)
            with closing(live), _ending_capture(lambda has_run: live.camera.end(has_run)):
                yield live
            return
        streams = ending.enter_context(closing(StandardStreams()))
        wiring: dict[str, Any] = {
            "more_keys": streams.more_keys if script is None else None,
            "start": options.clock,
            "timeout": options.timeout,
            "output": streams.write,
            "notes": streams.note,
            "cables": cables,
        }
        host: HeadlessHost
        if options.capture:
            from basic.hosts.capture.headless import FilmingHost

            paths, speed, quota = options.capture, options.speed, options.quota
            host = FilmingHost(script or "", paths=paths, speed=speed, quota=quota, **wiring)
            ending.enter_context(_ending_capture(host.end_capture))
        else:
            host = HeadlessHost(script or "", **wiring)
        streams.check_stop, host.flush = host.check_stop, streams.flush
        yield host


def _cables(options: Options) -> dict[int, Cable]:
    """They belong to the host, which no file of switches, batch file or page can choose."""
    if not (names := {n: it for n, it in enumerate((options.com1, options.com2), 1) if it}):
        return {}
    from basic.hosts.cable import SerialCable

    return {number: SerialCable(name) for number, name in names.items()}


@contextmanager
def _ending_capture(end: Callable[[bool], bool]) -> Iterator[None]:
    """`end` is told whether the run came to its end, since one that never began saves nothing."""
    has_run = False
    try:
        yield
        has_run = True
    finally:
        is_complete = end(has_run)
    if not is_complete:
        raise Halt(Exit.ERROR)


def _type_piped_input(pipe: StandardInput, host: "LiveHost") -> None:
    if not host.typist:
        had_spoken = pipe.has_spoken
        pipe.type_into(host, patience=0)
        if pipe.has_spoken and not had_spoken:
            say("typing the piped input into the window; --headless runs without one")


def live_setup(options: Options, script: str | None, title: str | None) -> "Setup":
    from basic.hosts.live import Setup

    return Setup(
        title, options.speed, options.mute, script or "", options.clock, options.timeout,
        tuple(options.capture), options.quota,
    )  # fmt: skip


def _live_host(
    options: Options,
    script: str | None,
    title: str | None,
    may_take_terminal: bool,
    ending: ExitStack,
) -> "LiveHost | None":
    on_terminal = may_take_terminal and all(
        stream and stream.isatty() for stream in (sys.stdin, sys.stdout)
    )
    if options.headless or not (options.terminal or on_terminal or has_display()):
        return None
    from basic.hosts.live import LiveHost

    setup = live_setup(options, script, title)
    if not options.terminal:
        trouble = "no display"
        if has_display():
            from basic.hosts.window import Window

            try:
                window = Window(options.fullscreen, options.monitor, options.joystick, options.mute)
            except HostError as error:
                trouble = str(error)
            else:
                host = LiveHost(ending.enter_context(closing(window)), setup)
                window.rescue = partial(_save_everything, host)
                return host
        say(f"{trouble}, so running {'in the terminal' if on_terminal else 'headless'}")
        if not on_terminal:
            return None
    if not on_terminal:
        raise HostError("--terminal needs a terminal on stdin and stdout; try --headless")
    from basic.hosts.terminal import TerminalDevice

    terminal = ending.enter_context(closing(TerminalDevice()))
    host = LiveHost(terminal, setup, terminal.tell)
    terminal.check_stop = host.check_stop
    return host


def _save_everything(host: "LiveHost") -> None:
    host.rescue()
    host.camera.end()


def has_display() -> bool:
    if any(map(os.environ.get, ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"))):
        return True
    return sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ
