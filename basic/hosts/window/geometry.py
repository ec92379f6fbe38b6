"""How large the window opens, and where the picture lies in it."""

import pygame

from basic.pc.video.modes import ROWS

Size = tuple[int, int]

# From 960 up, these give every pixel of a 320-wide mode the same width.
_WIDTHS = (640, 800, *range(960, 8000, 320))
_BORDERS = 80  # the least border is this many times thinner than the picture is high
_STEP = 30  # a height made of these can be redrawn in tenths, whatever the mode


def opening_size(desktop: Size) -> Size:
    """The largest that leaves room for a title bar and a task bar."""
    room = desktop[0], desktop[1] - desktop[1] * 4 // 45
    sizes = [_with_border(width, width * 3 // 4) for width in _WIDTHS]
    return max((size for size in sizes if _fits(size, room)), default=sizes[0])


def picture_area(window: Size) -> pygame.Rect:
    """4:3, in the middle. All around it is border."""
    height = min(window[1], window[0] * 3 // 4)
    while height > 1 and not _fits(_with_border(height * 4 // 3, height), window):
        height -= 1
    if height > 10 * _STEP:
        height -= height % _STEP
    size = max(height * 4 // 3, 1), max(height, 1)
    return pygame.Rect(((window[0] - size[0]) // 2, (window[1] - size[1]) // 2), size)


def cells_area(picture: pygame.Rect, cells: tuple[int, int, int, int], columns: int) -> pygame.Rect:
    """`cells` is a column, a row, and how many of each."""
    column, row, across, down = cells
    left, right = (picture.left + picture.width * x // columns for x in (column, column + across))
    top, bottom = (picture.top + picture.height * y // ROWS for y in (row, row + down))
    return pygame.Rect(left, top, right - left, bottom - top)


def _with_border(width: int, height: int) -> Size:
    border = height // _BORDERS
    return width + 2 * border, height + 2 * border


def _fits(size: Size, room: Size) -> bool:
    return size[0] <= room[0] and size[1] <= room[1]
