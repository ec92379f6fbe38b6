"""What can be told of a program without running it, and what rewrites one."""
