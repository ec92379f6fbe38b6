"""Golden-output tests for BASIC programs. docs/testing.md is their manual."""
