"""Lets work in the background share the processor with the tabs, which someone is waiting for."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from unshill.learning.personal import PersonalDetector
from unshill.models.detector import TextScore

SLICE = 32
_LONGEST_WAIT_SECONDS = 1  # so that busy tabs slow an upload, but cannot stop it


class RightOfWay:
    def __init__(self) -> None:
        self._holders = 0
        self._changed = threading.Condition()

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._count(1)
        try:
            yield
        finally:
            self._count(-1)

    def give(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._holders, _LONGEST_WAIT_SECONDS)

    def _count(self, step: int) -> None:
        with self._changed:
            self._holders += step
            self._changed.notify_all()


class InSlices:
    """A `Scorer`. The transformer serves texts in order, so a page waits for one slice, not for all."""

    def __init__(self, whole: PersonalDetector, before_each: Callable[[], None]) -> None:
        self._whole, self._before_each = whole, before_each
        self.version, self.threshold, self.phrases = whole.version, whole.threshold, whole.phrases

    def score(self, normalised: Sequence[str], written: Sequence[str] | None = None) -> list[TextScore]:
        if self._whole.shipped.device != "cpu":
            return self._whole.score(normalised, written)
        scores, written = [], written or normalised
        for start in range(0, len(normalised), SLICE):
            self._before_each()
            scores += self._whole.score(normalised[start : start + SLICE], written[start : start + SLICE])
        return scores
