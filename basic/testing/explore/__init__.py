"""Golden cases that write themselves.

A `player` runs the program, and a `trace` notes what it reaches and compares. The `search` chooses
where to go on from, and `guessing` what to answer. A `crew` does that on every core. Then
`shrinking` leaves a few short scripts, and `folder` makes cases of them.
"""
