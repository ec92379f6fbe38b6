"""Variables, arrays and strings, and the segment in which machine code finds them."""
