"""Measures the shipped detector on the test splits."""
