"""What Amazon says of how the reviewer came by the product."""

from unshill.judging.evidence import Evidence, Findings, Sample, Strength
from unshill.judging.weights import ASSUMED

VINE = "vine"

_WEIGHTS = ASSUMED["purchase"]
_VINE = Evidence(
    VINE,
    0,
    "Amazon Vine: the reviewer got the product free from Amazon. That is no sign of a fake.",
    Strength.NOTE,
)
# Sellers who buy reviews refund a real order, so the label is too little to judge a review by.
_VERIFIED = Evidence("verified", _WEIGHTS["verified"], "It is a verified purchase.", Strength.NOTE)
_UNVERIFIED = Evidence("unverified", _WEIGHTS["unverified"], "It is not a verified purchase.")


def find(sample: Sample) -> Findings:
    for index, review in enumerate(sample.reviews):
        if review.vine:
            yield index, _VINE
        elif review.verified is not None:
            yield index, _VERIFIED if review.verified else _UNVERIFIED
