"""The machine, its run loop, and the binder that turns trees into closures."""
