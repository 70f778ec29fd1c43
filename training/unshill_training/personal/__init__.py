"""The experiment that measures the personal layer."""
