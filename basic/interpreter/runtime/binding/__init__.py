"""Turns trees into closures."""
