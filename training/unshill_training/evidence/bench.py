"""Judges reviews as the product does, scoring each distinct text once."""

from collections.abc import Iterable, Sequence

from unshill.core.reviews import Judgement, Listing, Review
from unshill.judging.analysis import Analyser, JudgedListing
from unshill.judging.evidence import NOWHERE, Elsewhere, Reading
from unshill.judging.rows import judge_rows
from unshill.models.detector import Scorer

# One line of a table of figures: what was measured, and the result.
Figure = tuple[str, str]


class Bench:
    def __init__(self, scorer: Scorer) -> None:
        self._analyser = Analyser(scorer)
        self.readings: dict[str, Reading] = {}

    def read(self, texts: Iterable[str]) -> list[Reading]:
        texts = list(texts)
        if new := list(set(texts).difference(self.readings)):
            self.readings.update(
                zip(new, self._analyser.read([Review(text=text) for text in new]), strict=True)
            )
        return [self.readings[text] for text in texts]

    def judge(
        self, reviews: Sequence[Review], listing: Listing | None = None, elsewhere: Elsewhere = NOWHERE
    ) -> JudgedListing:
        readings = self.read(review.text for review in reviews)
        return self._analyser.judge_listing(reviews, listing, readings=readings, elsewhere=elsewhere)

    def judge_rows(self, reviews: Sequence[Review]) -> list[Judgement]:
        return judge_rows(self._analyser, reviews)
