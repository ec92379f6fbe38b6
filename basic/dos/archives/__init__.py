"""Zips and floppy images as drives.

`zipped` and `floppy` unpack one into `contents`, in memory. `changes` keeps what programs write,
with a `record`, and `volume` lays that over the contents. `format_1` finds older changes.
"""
