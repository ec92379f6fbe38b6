"""The serial ports: two UARTs, and what they ask of a cable."""
