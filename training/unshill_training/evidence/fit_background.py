"""Estimates how ordinary reviews are, from reviews that nobody has labelled."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from unshill.core.reviews import Review
from unshill.core.text import normalise
from unshill.judging.signals import ai_text, brevity, profile
from unshill.judging.weights import ASSUMED
from unshill_scraper import read_page
from unshill_training.evidence.bench import Bench
from unshill_training.evidence.data import Data

_SHARES = np.linspace(0.001, 0.5, 500)
_MOST_TEXTS_A_YEAR = 1500
# The saved pages are few, so their last years are pooled.
_LAST_YEAR = 2025
# Too low a share would make two chatbot users look like a campaign.
_LEAST_CHATBOT_USE = 0.04


def saved_reviews(pages: Path) -> list[Review]:
    found = (read_page(file.read_bytes()) for file in sorted(pages.glob("*/*.html")))
    return list({review.key: review for page in found for review in page.distinct_reviews}.values())


def fit_background(data: Data, saved: Sequence[Review], bench: Bench) -> dict[str, Any]:
    rows = list(data.rows("wild.jsonl"))
    wild = [
        Review(**row) for row in rows if not row["source"].endswith("-long")
    ]  # those were picked by length
    listed = [review for reviews in data.half_of_listings("fit") for review in reviews]
    recommended = [review for review, filtered in zip(*data.profiles("hotel"), strict=True) if not filtered]
    bands = Counter(brevity.band(normalise(review.text)) for review in wild)
    stars = Counter(review.rating for review in wild + listed)
    return {
        "chatbot_use": _chatbot_use([*saved, *wild], bench),
        "brief": [round(bands[band] / len(wild), 4) for band in range(len(ASSUMED["brevity"]["planted"]))],
        "unverified": _share(
            [not r.verified for r in (*listed, *saved) if r.verified is not None and not r.vine]
        ),
        "new_account": _share([profile.is_new(review) for review in recommended]),
        "stars": {str(rating): round(stars[rating] / stars.total(), 4) for rating in range(1, 6)},
    }


def _share(flags: Sequence[bool]) -> float:
    return round(sum(flags) / len(flags), 4)


def _chatbot_use(reviews: Sequence[Review], bench: Bench) -> dict[str, float]:
    """By year, the share of machine text that best explains the text model's scores."""
    by_year = defaultdict(list)
    for review in reviews:
        is_long = len(review.text.split()) >= ASSUMED["ai_text"]["short_words"]
        if review.date and review.date >= ai_text.CHATBOTS_FROM and is_long:
            by_year[min(review.date.year, _LAST_YEAR)].append(review.text)
    use, so_far = {}, _LEAST_CHATBOT_USE
    for year in range(ai_text.CHATBOTS_FROM.year, _LAST_YEAR + 1):
        scores = (reading.score.log_odds for reading in bench.read(by_year[year][:_MOST_TEXTS_A_YEAR]))
        ratios = np.array([ai_text.likelihood_ratio(log_odds) for log_odds in scores if log_odds is not None])
        fits = np.log1p(_SHARES[:, None] * (ratios - 1)).sum(axis=1)
        use[str(year)] = so_far = max(so_far, round(float(_SHARES[fits.argmax()]), 3))
    return use
