"""Unshill's local backend."""

import os

__version__ = "0.5.1"

# ONNX Runtime reports to Microsoft from the moment it is imported, before its own switch can be reached.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
