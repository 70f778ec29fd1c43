"""What a listing's judgements add up to."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from unshill.core.reviews import FLAGGED, Judgement, Listing, Reason, Review
from unshill.judging.judge import MARKED_FAKE
from unshill.judging.signals.incentive import INCENTIVE
from unshill.judging.signals.purchase import VINE
from unshill.judging.signals.rating_pattern import resembles_bought
from unshill.judging.site_evidence import applies
from unshill.judging.weights import ASSUMED

_RULES = ASSUMED["summary"]
_Z_95 = 1.959964

# The findings that can flag a review, worded for a count of reviews.
_HEADINGS = {
    "ai_written": "Text that reads as AI-written",
    "chatbot_leftover": "Leftovers from a chatbot or a template",
    "near_copy": "Near-copies of other reviews here",
    "scripted_phrase": "The same unusual phrase in several reviews",
    "reposted": "Text also posted on another listing",
    "account_burst": "Bursts of reviews from new accounts",
    MARKED_FAKE: "Marked as fake by you",
}
_NEUTRAL = {
    "not_english": "Not in English, the only language Unshill can judge: {count} of the {seen} reviews seen.",
    VINE: "Written for a free product from Amazon Vine: {count} of the {seen} reviews seen.",
    INCENTIVE: "Disclosing a free product, a discount or a reward: {count} of the {seen} reviews seen.",
}
_PATTERN = Reason(
    "rating_pattern",
    "The spread of ratings is like that of sellers known to buy reviews. About 1 in 20 other products has it "
    "too, and it counts against no single review.",
)


@dataclass(frozen=True, slots=True)
class MainReason:
    code: str
    text: str
    count: int


@dataclass(frozen=True, slots=True)
class Summary:
    seen: int
    judged: int
    likely_fake: int
    suspicious: int
    ai_written: int
    fake_ratio: float | None
    interval: tuple[float, float] | None
    grade: str | None
    reviews_for_grade: int  # how many judged reviews a grade takes
    average_seen: float | None
    average_adjusted: float | None
    main_reasons: list[MainReason]
    context: list[Reason]

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def summarise(
    reviews: Sequence[Review], judgements: Sequence[Judgement], listing: Listing | None = None
) -> Summary:
    """Of distinct reviews."""
    distinct = list(zip(reviews, judgements, strict=True))
    verdicts = Counter(judgement.verdict for _, judgement in distinct)
    judged = len(distinct) - verdicts["not_judged"]
    flagged = [judgement for _, judgement in distinct if judgement.verdict in FLAGGED]
    ratings = [review.rating for review, _ in distinct if review.rating]
    kept = [review.rating for review, result in distinct if review.rating and result.verdict not in FLAGGED]
    # With nothing judged, "without the flagged ones" would pass for a clean result.
    enough_remain = min(len(kept), judged - len(flagged)) >= _RULES["reviews_for_average"]
    causes = Counter(
        reason.code for result in flagged for reason in result.reasons if reason.code in _HEADINGS
    )
    return Summary(
        seen=len(distinct),
        judged=judged,
        likely_fake=verdicts["likely_fake"],
        suspicious=verdicts["suspicious"],
        ai_written=sum(judgement.ai_written for _, judgement in distinct),
        fake_ratio=len(flagged) / judged if judged else None,
        interval=wilson_interval(len(flagged), judged) if judged else None,
        grade=grade(len(flagged), judged),
        reviews_for_grade=_RULES["reviews_for_grade"],
        average_seen=_average(ratings) if ratings else None,
        average_adjusted=_average(kept) if enough_remain else None,
        main_reasons=[MainReason(code, _HEADINGS[code], count) for code, count in causes.most_common()],
        context=_context(distinct, listing),
    )


def grade(flagged: int, judged: int) -> str | None:
    if judged < _RULES["reviews_for_grade"]:
        return None
    # One flag may be our mistake, so it never costs more than one grade.
    share = min(flagged / judged, _RULES["grades"]["B"]) if flagged == 1 else flagged / judged
    return next(str(letter) for letter, limit in _RULES["grades"].items() if share <= limit)


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the textbook one, it holds for ten reviews with none flagged."""
    centre = count + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(count * (total - count) / total + _Z_95**2 / 4)
    scale = total + _Z_95**2
    return round(max(centre - spread, 0) / scale, 6), round((centre + spread) / scale, 6)


def _context(distinct: Sequence[tuple[Review, Judgement]], listing: Listing | None) -> list[Reason]:
    context = (
        [_PATTERN] if listing and applies("rating_pattern", listing) and resembles_bought(listing) else []
    )
    counts = Counter(reason.code for _, judgement in distinct for reason in judgement.reasons)
    return context + [
        Reason(code, text.format(count=counts[code], seen=len(distinct)))
        for code, text in _NEUTRAL.items()
        if counts[code]
    ]


def _average(ratings: Sequence[float]) -> float:
    return round(sum(ratings) / len(ratings), 2)
