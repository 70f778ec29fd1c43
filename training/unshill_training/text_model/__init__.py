"""Trains and measures the text models."""
