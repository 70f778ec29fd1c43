"""Judges reviews as the product does, scoring each distinct text once."""

from collections.abc import Sequence

from unshill.core.reviews import Judgement, Review
from unshill.core.text import normalise
from unshill.judging.analysis import Analyser
from unshill.judging.evidence import Reading
from unshill.judging.rows import judge_rows
from unshill.models.detector import Detector, TextScore

# One line of the figures table: what was measured, and the result.
Figure = tuple[str, str]

_READS_AS_HUMAN = TextScore(-10.0, "svm")


class Bench:
    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self._analyser = Analyser(detector)
        self._scores: dict[str, TextScore] = {}

    def score(self, reviews: Sequence[Review]) -> list[TextScore]:
        new = list({review.text for review in reviews} - self._scores.keys())
        if new:
            self._scores.update(
                zip(new, self._detector.score([normalise(text) for text in new]), strict=True)
            )
        return [self._scores[review.text] for review in reviews]

    def judge(self, reviews: Sequence[Review], planted: Sequence[Review] = ()) -> list[Judgement]:
        """Planted reviews come last. They pass as human, so that the text model gets no credit for them."""
        scores = self.score(reviews) + [_READS_AS_HUMAN] * len(planted)
        every = [*reviews, *planted]
        readings = list(map(Reading, (normalise(review.text) for review in every), scores))
        return self._analyser.judge_listing(every, readings=readings).judgements

    def judge_rows(self, reviews: Sequence[Review]) -> list[Judgement]:
        return judge_rows(self._analyser, reviews)
