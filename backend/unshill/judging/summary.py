"""What a listing's judgements add up to."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from unshill.core.languages import ENGLISH, Language
from unshill.core.reviews import FLAGGED, Direction, Judgement, Listing, Reason, Review, reason
from unshill.judging.campaigns.members import direction_of
from unshill.judging.finding import nothing_flagged, what_was_found
from unshill.judging.grades import REVIEWS_FOR_GRADE, grade
from unshill.judging.signals.purchase import FREE_PRODUCT
from unshill.judging.signals.rating_pattern import resembles_bought
from unshill.judging.site_evidence import applies
from unshill.judging.weights import ASSUMED

_Z_95 = 1.959964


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
    fake_ratio: float | None  # of the judged
    interval: tuple[float, float] | None
    grade: str | None
    reviews_for_grade: int  # how many reviews a grade takes
    finding: Reason
    direction: Direction | None
    campaign_probability: float
    planted_share: float | None  # the mean of the fake probabilities
    read: int  # texts that were judged for AI
    ai_written: int
    ai_share: float | None  # of those read
    free_product: int
    free_product_share: float | None  # of those seen
    average_seen: float | None
    average_adjusted: float | None
    main_reasons: list[MainReason]
    context: list[Reason]

    def as_dict(self, language: Language = ENGLISH) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__match_args__} | {
            "finding": self.finding.as_dict(language),
            "main_reasons": [
                asdict(main) | {"text": language.sentences[f"{main.code}.heading"]}
                for main in self.main_reasons
            ],
            "context": [note.as_dict(language) for note in self.context],
        }


def summarise(
    reviews: Sequence[Review],
    judgements: Sequence[Judgement],
    listing: Listing | None = None,
    clear: Collection[int] = (),
    campaign_probability: float = 0,
) -> Summary:
    """Of distinct reviews. `clear` are the indexes of those with nothing at all against them."""
    seen = len(reviews)
    verdicts = Counter(judgement.verdict for judgement in judgements)
    judged = seen - verdicts["not_judged"]
    flagged = {index: found for index, found in enumerate(judgements) if found.verdict in FLAGGED}
    codes = [{told.code for told in judgement.reasons} for judgement in judgements]
    free = {index for index, own in enumerate(codes) if not own.isdisjoint(FREE_PRODUCT)}
    # A review written for a gift is no fake, but it does not vouch for the listing either.
    vouching = {index for index, found in enumerate(judgements) if found.verdict == "no_signs"} - free
    spotless = len(vouching.intersection(clear))
    letter = grade(len(flagged), spotless, len(vouching) - spotless, seen - len(flagged) - len(vouching))
    if letter == "A" and campaign_probability > 0.5:
        letter = "B"

    direction = direction_of(reviews[index] for index in flagged) if len(flagged) > 1 else None
    ratings = {index: review.rating for index, review in enumerate(reviews) if review.rating}
    kept = [rating for index, rating in ratings.items() if index not in flagged]
    # With nothing judged, "without the flagged ones" would pass for a clean result.
    enough_remain = min(len(kept), verdicts["no_signs"]) >= ASSUMED["summary"]["reviews_for_average"]
    chances = [found.fake_probability for found in judgements if found.fake_probability is not None]
    read = sum(judgement.ai_probability is not None for judgement in judgements)
    ai_written = sum(judgement.ai_written for judgement in judgements)
    return Summary(
        seen=seen,
        judged=judged,
        likely_fake=verdicts["likely_fake"],
        suspicious=verdicts["suspicious"],
        fake_ratio=_share(len(flagged), judged),
        interval=wilson_interval(len(flagged), judged) if judged else None,
        grade=letter,
        reviews_for_grade=REVIEWS_FOR_GRADE,
        finding=what_was_found([(reviews[index], found) for index, found in flagged.items()], direction)
        if flagged
        else nothing_flagged(letter, seen, len(free), ai_written, read, campaign_probability),
        direction=direction,
        campaign_probability=round(campaign_probability, 6),
        planted_share=_share(sum(chances), len(chances)),
        read=read,
        ai_written=ai_written,
        ai_share=_share(ai_written, read),
        free_product=len(free),
        free_product_share=_share(len(free), seen),
        average_seen=_share(sum(ratings.values()), len(ratings)),
        average_adjusted=_share(sum(kept), len(kept)) if enough_remain else None,
        main_reasons=_main_reasons([codes[index] for index in flagged]),
        context=_context(codes, listing),
    )


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the textbook one, it holds for ten reviews with none flagged."""
    centre = count + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(count * (total - count) / total + _Z_95**2 / 4)
    scale = total + _Z_95**2
    return round(max(centre - spread, 0) / scale, 6), round((centre + spread) / scale, 6)


def _share(amount: float, total: int) -> float | None:
    return amount / total if total else None


def _main_reasons(codes: Sequence[set[str]]) -> list[MainReason]:
    counts = Counter(code for own in codes for code in sorted(own) if f"{code}.heading" in ENGLISH.sentences)
    return [
        MainReason(code, ENGLISH.sentences[f"{code}.heading"], count) for code, count in counts.most_common()
    ]


def _context(codes: Sequence[set[str]], listing: Listing | None) -> list[Reason]:
    counts = {code: sum(code in own for own in codes) for code in ("not_english", *FREE_PRODUCT)}
    context = [reason(f"{code}.count", count=n, seen=len(codes)) for code, n in counts.items() if n]
    if listing and applies("rating_pattern", listing) and resembles_bought(listing):
        context.insert(0, reason("rating_pattern"))
    return context
