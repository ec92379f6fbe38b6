"""The stored program, and its three forms on disk."""
