"""What the drawing statements share: the viewport, the last point and the colour in use."""

from basic.base.errors import BasicError, Error
from basic.interpreter.console.graphics.coordinates import Box, Point, WorldAxis, WorldWindow
from basic.language.values.integer import wrap
from basic.language.values.single import add
from basic.pc.video.screen import Screen

HALF_PIXEL = 0x80


class Canvas:
    """Points are in the screen's pixels unless they are called world coordinates."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.last, self.fractions = (0, 0), (HALF_PIXEL, HALF_PIXEL)
        self.last_in_world: tuple[float, float] = (0, 0)
        self.axes = WorldAxis(0, 1, 0), WorldAxis(0, 1, 0)
        # How big a drawing was, for its cost: lines, their pixels, the last box and circle.
        self.lines_drawn, self.line_pixels, self.block, self.radius = 0, 0, (0, 0), 0
        screen.on_mode_change.append(self.reset)
        self.reset()

    def reset(self) -> None:
        """What RUN, CLEAR and a new mode do."""
        mode = self.screen.mode
        self.width, self.top_colour = mode.width, mode.colours - 1
        self.is_text = mode.is_text
        self.whole = Box(0, 0, mode.width - 1, mode.height - 1)
        # A circle's height, in 256ths of its width, on a 4:3 screen.
        self.aspect = mode.aspect or round(256 * 4 / 3 * mode.height / mode.width)
        self.use_colour(None)
        self.window: WorldWindow | None = None
        self.set_view(None)

    def require_graphics(self) -> None:
        if self.is_text:
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL)

    def set_view(self, box: Box | None, moves_origin: bool = False) -> None:
        self.has_view = box is not None
        self._ignores_view = self.has_view and not moves_origin
        self.confine(box or self.whole, moves_origin)
        self.centre()

    def confine(self, box: Box, moves_origin: bool = False) -> None:
        """The first part of setting a view, which is all that a refused VIEW does."""
        self.view = box.within(self.whole)
        self.origin = (box.left, box.top) if moves_origin else (0, 0)

    def centre(self) -> None:
        """Also undoes DRAW's scale and angle. A text mode leaves everything as it was."""
        if self.is_text:
            return
        self.paint_limits = self.view
        self._frame = self.whole if self._ignores_view or self.view.is_empty else self.view
        left, top, right, bottom = self._frame
        self.last = ((left + right + 1) // 2, (top + bottom + 1) // 2)
        self.fractions = (HALF_PIXEL, HALF_PIXEL)  # of the last point, kept by a turned DRAW
        self.draw_scale = self.draw_angle = 0  # a scale of 0 is none
        self.set_window(self.window)

    def set_window(self, window: WorldWindow | None) -> None:
        self.window = window
        left, top, right, bottom = self._frame
        width, height = right - left, bottom - top
        x_range, y_range, y_is_up = window or WorldWindow((0, width or 1), (0, height or 1), False)
        self.axes = WorldAxis(*x_range, width), WorldAxis(*y_range, height, y_is_up)
        x, y = self.last[0] - self.origin[0], self.last[1] - self.origin[1]
        self.last_in_world = self.axes[0].to_world(x), self.axes[1].to_world(y)

    def drop_window(self, x: float, y: float) -> None:
        """All that a refused WINDOW does. PMAP keeps its old scale, from a new corner."""
        self.window = None
        self.axes[0].start_at(x)
        self.axes[1].start_at(y)

    @property
    def last_in_view(self) -> Point:
        x, y = self.origin if self.has_view else (0, 0)
        return wrap(self.last[0] - x), wrap(self.last[1] - y)

    @property
    def y_is_up(self) -> bool:
        return bool(self.window and self.window.y_is_up)

    def move_to(self, x: int, y: int, is_step: bool) -> Point:
        """Makes a statement's point the last one, when there is no WINDOW."""
        from_x, from_y = self.last if is_step else self.origin
        self.fractions = (HALF_PIXEL, HALF_PIXEL)
        self.last = point = (wrap(from_x + x), wrap(from_y + y)) if from_x or from_y else (x, y)
        return point

    def move_in_world(self, x: float, y: float, is_step: bool) -> Point:
        if is_step:
            x, y = add(self.last_in_world[0], x), add(self.last_in_world[1], y)
        self.last_in_world = x, y
        return self.move_to(self.axes[0].to_pixel(x), self.axes[1].to_pixel(y), False)

    def use_colour(self, colour: int | None) -> int:
        """None is the foreground, and a colour the mode lacks is its highest."""
        if colour is None:
            colour = self.screen.foreground
        elif colour > self.top_colour:
            colour = self.top_colour
        self.colour, self.stripes = colour, b""
        return colour

    def use_byte(self, byte: int) -> None:
        """A tile leaves its last byte as the colour, which in a CGA mode is several pixels."""
        packing = self.screen.mode.packing
        self.colour = byte & self.top_colour
        self.stripes = packing.unpack(bytes([byte])) if packing.planes == 1 else b""

    def plot(self, x: int, y: int) -> None:
        left, top, right, bottom = self.view
        if left <= x <= right and top <= y <= bottom:
            self.screen.pixels[y * self.width + x] = self.colour

    def colour_at(self, x: int, y: int) -> int:
        return self.screen.pixels[y * self.width + x] if self.view.holds(x, y) else -1

    def row_starts(self, box: Box) -> range:
        """Where in the screen's pixels each row of `box` begins."""
        width = self.width
        return range(box.top * width + box.left, (box.bottom + 1) * width + box.left, width)

    def fill(self, box: Box) -> None:
        pixels, size = self.screen.pixels, box.right - box.left + 1
        row, self.block = bytes([self.colour]) * size, (size, box.bottom - box.top + 1)
        for start in self.row_starts(box):
            pixels[start : start + size] = row

    def clear_view(self) -> None:
        self.use_colour(0)
        self.fill(self.view)
        self.use_colour(None)
        self.centre()
