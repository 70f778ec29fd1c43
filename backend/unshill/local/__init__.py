"""This computer: the data folder, settings, access, the extension's folder and starting at login."""
