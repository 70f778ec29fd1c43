"""Trains the text models of German, French, Spanish, Italian, Portuguese and Japanese."""
