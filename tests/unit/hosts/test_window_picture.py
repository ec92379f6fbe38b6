"""The window's size, its border and the monitors."""

from pathlib import Path

import pytest

from basic.cli import main
from basic.hosts.live import composite
from basic.hosts.sdl import load_pygame
from basic.hosts.window import geometry
from basic.pc.video.screen import Raster
from tests.unit.window_user import key, picture, typing

pygame = load_pygame()
RED = (170, 0, 0)


def shown(play, source, *options):
    """The window when the program has ended, and the picture in it."""
    copies = []

    def look(window):
        window.device.show(window.view()._replace(cursor_on=False, blink_on=True, notice=""))
        copies.extend((pygame.display.get_surface().copy(), picture().copy()))

    play(source, ["Ok", look], *options)
    return copies


@pytest.mark.parametrize(
    ("desktop", "width"),
    [((640, 480), 640), ((1366, 768), 800), ((1440, 900), 960), ((1920, 1080), 1280),
     ((1080, 1920), 960), ((2560, 1440), 1600), ((3840, 2160), 2560)],
)  # fmt: skip
def test_the_window_suits_the_desktop(desktop, width):
    area = geometry.picture_area(geometry.opening_size(desktop))
    assert area.size == (width, width * 3 // 4) and min(area.topleft) > 0


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (900, 3), (333, 251), (1001, 777)])
def test_the_picture_fits_any_window(play, size):
    def resize(window):
        pygame.display.set_mode(size)
        window.device.show(window.view()._replace(cursor_on=True, blink_on=True, notice="a notice"))
        assert pygame.Rect((0, 0), size).contains(geometry.picture_area(size))

    play("10 END", [[key(pygame.K_F12)], resize])


def test_fullscreen_fills_the_desktop(play):
    def look(window):
        assert pygame.display.get_surface().get_size() == pygame.display.get_desktop_sizes()[0]

    play("10 END", [look], "--fullscreen")


@pytest.mark.parametrize(
    ("source", "machine"),
    [("COLOR 7,0,4", "pc"), ("SCREEN 1:COLOR 4", "pc"), ("OUT &H3D9,4", "pc"),
     ("COLOR 7,0,4", "tandy"), ("SCREEN 1:COLOR 4", "tandy")],
)  # fmt: skip
def test_the_border_is_shown(play, source, machine):
    window, _ = shown(play, f"10 {source}", "--machine", machine)
    assert window.get_at((0, 0))[:3] == RED


def test_the_tandys_narrow_mode_fills_the_picture(play):
    _, inside = shown(play, "10 SCREEN 3:LINE(159,0)-(159,199),4", "--machine", "tandy")
    width, y = inside.get_width(), inside.get_height() // 2
    lit = [x for x in range(width) if inside.get_at((x, y))[:3] == RED]
    assert lit == list(range(width - width // 160, width))


@pytest.mark.parametrize(
    ("monitor", "white"),
    [("color", (255, 255, 255)), ("green", (51, 255, 85)), ("amber", (255, 176, 0))],
)
def test_a_monitor_has_its_colour(play, monitor, white):
    _, inside = shown(play, "10 SCREEN 2:LINE(0,50)-(639,199),,BF", "--monitor", monitor)
    assert inside.get_at(inside.get_rect().center)[:3] == white


@pytest.mark.parametrize("mode", [1, 2])
def test_composite_makes_blue_of_stripes_but_not_in_a_screenshot(play, mode):
    source = f"10 SCREEN {mode}:LINE(0,50)-(639,50):PAINT(9,99),CHR$(&H33)"
    _, inside = shown(play, source, "--monitor", "composite", "--screenshot", "window.png")
    x, y = inside.get_rect().center
    ((red, green, blue, _),) = {tuple(inside.get_at((x + step, y))) for step in range(16)}
    assert red < 40 < green < 200 < blue
    options = "--fullscreen", "--monitor", "green", "--joystick", "keys"
    Path("none.keys").touch()
    main(
        [
            "game.bas",
            "--headless",
            "--stay",
            "--keys=none.keys",
            "--screenshot=headless.png",
            *options,
        ]
    )
    assert Path("window.png").read_bytes() == Path("headless.png").read_bytes()


def test_composite_lines_do_not_bleed_into_each_other():
    lines = composite.decode(Raster(640, 3, bytes(640) + b"\1" * 640 + bytes(640), []), (0, 15))
    colours = [lines.palette[index] for index in lines.pixels]
    assert set(colours[:640] + colours[1280:]) == {(0, 0, 0)}
    assert set(colours[642:1278]) == {(255, 255, 255)}


@pytest.mark.parametrize("mode", [0, 2, 9])
def test_drawing_only_the_changes_leaves_the_same_picture(play, mode):
    def compare(window):
        window.device.show(window.view()._replace(cursor_on=False, blink_on=True, notice=""))
        piecemeal = pygame.image.tobytes(picture(), "RGB")
        window.device._display.forget()
        window.device.show(window.view()._replace(cursor_on=False, blink_on=True, notice=""))
        assert piecemeal == pygame.image.tobytes(picture(), "RGB")

    source = f'10 SCREEN {mode}:PRINT "go":A$=INPUT$(1):LOCATE 12,9:PRINT "there"'
    play(source, ["go", [], [], typing("a"), "Ok", compare], "--monitor", "composite")
