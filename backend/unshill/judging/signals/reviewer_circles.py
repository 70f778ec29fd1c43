"""The same few accounts giving five stars to several listings in the user's history or file."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import combinations

from unshill.core.reviews import reason
from unshill.judging.evidence import Evidence, Findings, Kind, Sample
from unshill.judging.weights import ASSUMED

_RULES = ASSUMED["reviewer_circles"]


def circles(praised: Mapping[str, Collection[str]]) -> dict[str, list[int]]:
    """For each account that has any partners, how many listings it shares with each of them."""
    fans = defaultdict(list)
    for account, listings in praised.items():
        if _RULES["listings"] <= len(listings) <= _RULES["most_listings"]:
            for listing in listings:
                fans[listing].append(account)
    # Everybody praises a famous place.
    few = (accounts for accounts in fans.values() if len(accounts) <= _RULES["most_accounts"])
    partners = defaultdict(list)
    for pair, shared in Counter(pair for accounts in few for pair in combinations(accounts, 2)).items():
        # Keen reviewers in one town meet by chance, but most of what each praises is their own.
        if shared >= max(_RULES["listings"], *(_RULES["overlap"] * len(praised[one]) for one in pair)):
            for account in pair:
                partners[account].append(shared)
    return partners


def find(sample: Sample) -> Findings:
    if not (praised := sample.elsewhere.praised):
        return
    fans = {
        index: review.reviewer
        for index, review in enumerate(sample.reviews)
        if review.reviewer and review.reviewer in praised and review.rating == 5 and not review.vine
    }
    partners = circles({account: praised[account] for account in fans.values()})
    for index, account in fans.items():
        if shared := partners.get(account):
            told = reason("reviewer_circle", "against", others=len(shared), listings=min(shared))
            # A couple, or a few friends, go to the same places too. It takes a large circle to flag anyone.
            weight = min(_RULES["each_link"] * (sum(shared) - _RULES["listings"]), _RULES["most"])
            kind: Kind | None = "account" if weight >= _RULES["corroborates_from"] else None
            if weight > 0:
                yield index, Evidence(weight, told, kind)
