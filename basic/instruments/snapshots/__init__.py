"""Copies of a running machine. One never leaves the process, so it is no stored format."""
