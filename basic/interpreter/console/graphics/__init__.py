"""Drawing on the screen's pixels."""

from basic.interpreter.console.graphics.canvas import Canvas

__all__ = ["Canvas"]
