"""The HTTP API and the admin page."""
