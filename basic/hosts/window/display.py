"""Shows the machine's picture at 4:3, scaled without smoothing, within its border."""

import os
from collections.abc import Iterator
from itertools import groupby
from math import gcd

import pygame

from basic.hosts.live.monitors import Monitor
from basic.hosts.live.overlays import COLUMNS, Overlay
from basic.hosts.window import geometry
from basic.pc.video.screen import Raster


class WindowDisplay:
    def __init__(self, full_screen: bool) -> None:
        # Otherwise Windows stretches the window on a dense screen, and blurs it.
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_VIDEO_CENTERED", "1")  # or it creeps after each full screen
        pygame.display.init()
        if pygame.display.get_driver() == "x11":  # where a detour through OpenGL only costs time
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.display.set_allow_screensaver(True)
        pygame.display.set_caption("pybasic")
        self._size = geometry.opening_size(pygame.display.get_desktop_sizes()[0])
        self.is_full = full_screen
        self._pixels: bytes | bytearray = b""
        self._look: object = None  # all else that the last frame depended on
        self._overlays: list[tuple[pygame.Surface, pygame.Rect]] = []
        self._open()

    def toggle_full_screen(self) -> None:
        if not self.is_full:
            self._size = _surface().get_size()
        self.is_full = not self.is_full
        self._open()
        if not self.is_full:  # X11 ignores the size that is asked for on the way out
            pygame.event.pump()
            self._open()

    def forget(self) -> None:
        """The next frame is drawn whole."""
        self._look = None

    @property
    def area(self) -> pygame.Rect:
        return geometry.picture_area(_surface().get_size())

    def cell_at(self, place: tuple[int, int], columns: int, rows: int) -> tuple[int, int]:
        """The nearest cell, from 0, of a grid laid over the picture."""
        area, (x, y) = self.area, place
        return (
            min(max(x - area.left, 0) * columns // area.width, columns - 1),
            min(max(y - area.top, 0) * rows // area.height, rows - 1),
        )

    def show(
        self, frame: Raster, monitor: Monitor, marked: list[pygame.Rect], overlays: list[Overlay]
    ) -> None:
        """Scaling is most of the cost, so only the lines that have changed are drawn."""
        window, area = _surface(), self.area
        shape = window.get_size(), frame.width, frame.height
        look = shape, frame.palette, monitor.border, marked, overlays
        if is_afresh := look != self._look:
            self._look, self._pixels = look, b""
            window.fill(monitor.border)
            self._overlays = [_drawn(overlay, area) for overlay in overlays]
        parts = []
        for lines, part in self._changes(frame, area):
            _paint(window.subsurface(part), monitor.show(lines))
            for mark in marked:
                _invert(window, mark.clip(part))
            window.set_clip(part)
            window.blits(self._overlays)
            window.set_clip(None)
            parts.append(part)
        self._pixels = frame.pixels
        pygame.display.update([window.get_rect()] if is_afresh else parts)

    def _changes(self, frame: Raster, area: pygame.Rect) -> Iterator[tuple[Raster, pygame.Rect]]:
        """Cuts the picture only where a scan line starts exactly on a line of the window."""
        strips = gcd(frame.height, area.height)
        size, height = len(frame.pixels) // strips, area.height // strips

        def differs(strip: int) -> bool:
            within = slice(strip * size, (strip + 1) * size)
            return frame.pixels[within] != self._pixels[within]

        for has_changed, group in groupby(range(strips), differs):
            if has_changed:
                run = list(group)
                pixels = frame.pixels[run[0] * size : (run[-1] + 1) * size]
                yield (
                    frame._replace(height=len(pixels) // frame.width, pixels=pixels),
                    pygame.Rect(area.x, area.y + run[0] * height, area.width, len(run) * height),
                )

    def _open(self) -> None:
        self.forget()
        if self.is_full:
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        else:
            pygame.display.set_mode(self._size, pygame.RESIZABLE)


def _paint(target: pygame.Surface, lines: Raster) -> None:
    picture = pygame.image.frombuffer(lines.pixels, (lines.width, lines.height), "P")
    picture.set_palette(lines.palette)
    pygame.transform.scale(picture.convert(target), target.get_size(), target)


def _drawn(overlay: Overlay, picture: pygame.Rect) -> tuple[pygame.Surface, pygame.Rect]:
    column, row, lines = overlay
    area = geometry.cells_area(picture, (column, row, len(lines[0]), len(lines)), COLUMNS)
    _paint(surface := pygame.Surface(area.size), overlay.raster())
    return surface, area


def _invert(window: pygame.Surface, area: pygame.Rect) -> None:
    negative = pygame.Surface(area.size)
    negative.fill("white")
    negative.blit(window, (0, 0), area, pygame.BLEND_RGB_SUB)
    window.blit(negative, area)


def _surface() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface
    return surface
