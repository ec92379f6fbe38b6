"""`pybasic debug`: `hosting` sets up a run, `session` moves it, and `commands` obey the user."""
