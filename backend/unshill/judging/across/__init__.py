"""What all the rows of a file show about each other: copies, and accounts that praise several items."""
