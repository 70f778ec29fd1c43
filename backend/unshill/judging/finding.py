"""The one sentence that sums a listing up."""

from collections import Counter
from collections.abc import Sequence

from unshill.core.reviews import Direction, Judgement, Reason, Review, reason
from unshill.judging.campaigns.members import direction_of
from unshill.judging.grades import REVIEWS_FOR_GRADE
from unshill.judging.weights import ASSUMED

_MUCH_AI = ASSUMED["summary"]["much_ai"]


def what_was_found(flagged: Sequence[tuple[Review, Judgement]], direction: Direction | None) -> Reason:
    """Names the largest ring or burst, if most of the flagged reviews are in it."""
    sizes = Counter(group for _, found in flagged for group in (found.ring, found.burst) if group)
    for group, size in sizes.most_common(1):
        if size > max(len(flagged) / 2, 1):
            members = [review for review, found in flagged if group in (found.ring, found.burst)]
            dates = sorted(r.date.isoformat() for r in members if r.date and not r.approximate_date)
            about = {"count": size, "direction": direction_of(members)}
            if any(found.ring == group for _, found in flagged):
                return reason("ring_found", "against", group, **about)
            if len(dates) < size:
                return reason("campaign_found", "against", group, **about)
            return reason("campaign_found.dated", "against", group, **about, dates=[dates[0], dates[-1]])
    return reason("fakes_found", "against", count=len(flagged), direction=direction)


def nothing_flagged(
    grade: str | None, seen: int, free: int, ai_written: int, read: int, campaign_probability: float
) -> Reason:
    if not seen:
        return reason("no_reviews")
    if campaign_probability > 0.5:
        return reason("campaign_unclear", "against")
    if free * 2 >= seen:
        return reason("mostly_free", count=free, seen=seen)
    if ai_written >= max(_MUCH_AI["reviews"], _MUCH_AI["share"] * read):
        return reason("much_ai", count=ai_written, read=read)
    if grade is None:
        return reason("too_little.few" if seen < REVIEWS_FOR_GRADE else "too_little")
    return reason("nothing_found", "for") if grade == "A" else reason("nothing_found.weak")
