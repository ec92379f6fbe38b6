"""SCREEN, and CLEAR's fourth argument, where the screen's pages are taken from RAM."""

from basic.base.errors import BasicError, Error, in_range
from basic.interpreter.runtime.machine import Machine
from basic.pc.video.modes import CGA_START, Mode

_LEAST_MEMORY, _MOST_MEMORY, _PARAGRAPH = 0x800, 0x20000, 16
_KEEP, _ERASE_ALL = 0, 2


def video_memory(size: float) -> int:
    """What CLEAR sets aside when it is asked for `size` bytes."""
    return round(in_range(round(size), _LEAST_MEMORY, _MOST_MEMORY) / _PARAGRAPH) * _PARAGRAPH


def set_screen(machine: Machine, *numbers: int | None) -> None:
    """What is left out stays as it was, and so do the colours unless the mode changes."""
    screen, modes = machine.screen, machine.screen.modes
    number, burst, active, visible, erase = (*numbers, *[None] * 5)[:5]
    mode: Mode | None = screen.mode
    if number is not None:
        mode = modes.graphics.get(number) if number else modes.text_like(screen.mode)
    if mode is None or max(active or 0, visible or 0) >= screen.page_count(mode):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    in_range(erase or 0, _KEEP, _ERASE_ALL)
    # Either page defaults to the one that was active, if the mode has it.
    usual = screen.active_page if screen.active_page < screen.page_count(mode) else 0
    # The BIOS starts with colour burst and BASIC without, so the first SCREEN always clears.
    has_burst = screen.named_burst if burst is None else bool(burst)
    if mode is not screen.mode or not has_burst == screen.named_burst == screen.colour_burst:
        screen.colour_burst = screen.named_burst = has_burst
        _start(machine, mode, keeps_memory=erase == _KEEP)
    screen.select_pages(usual if active is None else active, usual if visible is None else visible)
    machine.canvas.use_colour(None)


def _start(machine: Machine, mode: Mode, keeps_memory: bool) -> None:
    """Memory that is kept shows as whatever its bytes mean in the new mode."""
    screen, bus = machine.screen, machine.pc.bus
    pages = []
    for page in range(screen.page_count(screen.mode) if keeps_memory else 0):
        screen.select_pages(page, page)
        pages.append(bus.read_block(_address(screen.mode, page), screen.mode.page_size))
    screen.reset_colours(mode)
    screen.set_mode(mode)
    for page, data in enumerate(pages[: screen.page_count(mode)]):
        screen.select_pages(page, page)
        bus.write_block(_address(mode, page), data[: mode.page_size])


def _address(mode: Mode, active_page: int) -> int:
    return CGA_START + active_page * mode.page_size * mode.is_text
