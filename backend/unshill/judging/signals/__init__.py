"""The signals: one file each, from a listing's reviews to evidence about some of them."""
