"""From a listing, however it was saved, typed or pasted, to a program; and back."""
