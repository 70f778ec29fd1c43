"""From reviews to verdicts and a grade."""
