"""`pybasic share`: what builds a page, and what the page's script calls in Python."""
