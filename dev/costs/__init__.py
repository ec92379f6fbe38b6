"""Measures what things cost on the original, for basic/instruments/pace/prices.json."""
