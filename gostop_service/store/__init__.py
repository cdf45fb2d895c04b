"""What was decided, kept durably: `base` is the interface, and the other modules are its SQL."""
