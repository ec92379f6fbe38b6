"""The dialect itself: its values, its syntax, stored programs, and listings as text."""
