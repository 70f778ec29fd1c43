"""The running backend: visits, uploads, the API and the admin page."""
