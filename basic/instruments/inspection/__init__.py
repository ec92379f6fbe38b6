"""Looks into a machine without changing it: to explain an error, to debug and to profile."""
