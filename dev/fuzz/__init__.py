"""Random programs, archives, settings, commands and messages, in search of tracebacks."""
