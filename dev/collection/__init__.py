"""Compares pybasic with the original on every program of a collection."""
