"""The joysticks and the light pen."""

from basic.base.errors import in_range
from basic.interpreter.runtime.binding.registry import BYTE, function
from basic.interpreter.runtime.machine import Machine
from basic.language.values.types import INTEGER


@function("STICK", BYTE, returns=INTEGER, of_machine=True, polls=True, consumes=True)
def stick(machine: Machine, axis: int) -> int:
    """STICK(0) samples all four axes, and the others give what it found."""
    if in_range(axis, 0, 3) == 0:
        machine.attention()  # as for INKEY$
        machine.controllers.read_axes()
    return machine.controllers.axes[axis]


@function("STRIG", BYTE, returns=INTEGER, of_machine=True, polls=True, consumes=True)
def trigger(machine: Machine, question: int) -> int:
    button, about_now = divmod(in_range(question, 0, 7), 2)
    controllers = machine.controllers
    return -(controllers.is_held(button) if about_now else controllers.was_pressed(button))


@function("PEN", BYTE, returns=INTEGER, of_machine=True, polls=True, consumes=True)
def pen(machine: Machine, question: int) -> int:
    controllers, height = machine.controllers, machine.screen.mode.cell_height
    if in_range(question, 0, 9) == 0:
        return -(controllers.pen_is_on and controllers.pen_was_pressed())
    if not controllers.pen_is_on:
        return int(question >= 6)
    now, then = controllers.pen(), controllers.pen_last_pressed
    in_pixels = (then.x, then.y, -now.down, now.x, now.y)
    in_cells = (then.y // height + 1, then.x // 8 + 1, now.y // height + 1, now.x // 8 + 1)
    return (in_pixels + in_cells)[question - 1]
