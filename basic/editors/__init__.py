"""What editors speak to: the language server and the debug adapter."""
