"""The calls behind the admin page: one module, with one blueprint, per view."""
