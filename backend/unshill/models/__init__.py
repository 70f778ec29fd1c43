"""The detectors of machine-written text, with their weights."""
