"""Numbers as GW-BASIC keeps, computes, reads and prints them."""
