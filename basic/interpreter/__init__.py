"""What runs a program: its memory, its console, the run loop, and every statement."""
