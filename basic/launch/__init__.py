"""From the path that a user gives to a machine with its program and drives."""
