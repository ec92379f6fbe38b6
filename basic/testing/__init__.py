"""Golden-output tests for BASIC programs. docs/golden-tests.md is their manual."""
