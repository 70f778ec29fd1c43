"""Reads a review card by a description of its parts, be that a named site's or an inferred one."""
