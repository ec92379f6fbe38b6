"""The one debugger, under three fronts: `Session`, `pybasic debug` and `pybasic dap`.

`instruments/inspection/stepping.py` stops a run on its way forward. Here `past` keeps what has
happened, `rerun` plays some of that again unseen, `debugger` goes back by those means, and
`hosted` runs a program on a host that can wait for keys. `views` show what it holds.
"""
