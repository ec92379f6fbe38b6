"""Holds a program to the speed of an old computer. docs/performance.md states the rule."""
