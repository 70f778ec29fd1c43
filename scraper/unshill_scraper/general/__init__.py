"""The general reader: infers from a page where its reviews are, for any site."""
