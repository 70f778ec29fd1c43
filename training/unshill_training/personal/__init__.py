"""What the personal layer needs from training: its guard set, and the experiment that measures it."""

from unshill_training.personal.guard import write_guard

__all__ = ["write_guard"]
