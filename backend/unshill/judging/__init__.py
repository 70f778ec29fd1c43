"""From reviews to verdicts and a grade."""

# Raise it whenever the same reviews might be judged differently: stored listings are then judged again.
VERSION = 3
