"""BASIC's numbered files, on disk and on devices."""
