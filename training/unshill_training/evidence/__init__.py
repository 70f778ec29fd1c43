"""Fits and measures the signals other than the text model."""
