"""What the site says of how the reviewer came by the product."""

from unshill.core.reviews import reason
from unshill.judging.evidence import Evidence, Findings, Sample
from unshill.judging.signals.incentive import INCENTIVE, disclosure_in
from unshill.judging.weights import ASSUMED, trait_weight

VINE = "vine"
FREE_PRODUCT = (VINE, INCENTIVE)

_WEIGHTS = ASSUMED["purchase"]
_VINE = Evidence(0, reason(VINE))
# Sellers who buy reviews refund a real order, so the label is too little to judge a review by.
_VERIFIED = Evidence(_WEIGHTS["verified"], reason("verified", "for"))
_UNVERIFIED = Evidence(
    _WEIGHTS["unverified"],
    reason("unverified", "against"),
    "purchase",
    trait="unverified",
    in_campaign=trait_weight("unverified"),
)


def find(sample: Sample) -> Findings:
    for index, review in enumerate(sample.reviews):
        if review.vine:
            yield index, _VINE
        elif review.verified:
            yield index, _VERIFIED
        elif review.verified is not None and not disclosure_in(sample, index):  # a gift is no purchase
            yield index, _UNVERIFIED
