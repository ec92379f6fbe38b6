"""The language server: the protocol only, over what `analysis` knows."""
