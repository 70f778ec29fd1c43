"""Which texts reword each other."""
