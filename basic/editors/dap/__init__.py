"""The debug adapter: the protocol only, over the debugger of `api/debugging`.

`wire` carries messages, `adapter` answers requests, and `run` moves the program between them.
`sources` turns lines into rows of files, and `values` gives variables as a tree.
"""
