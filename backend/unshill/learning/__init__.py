"""The personal layer: a small adjustment to the shipped model, learned from what the user has labelled."""
