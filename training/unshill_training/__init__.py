"""Trains and evaluates what the backend ships."""
