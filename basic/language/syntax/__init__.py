"""From text to tokens and back, and from tokens to trees."""
