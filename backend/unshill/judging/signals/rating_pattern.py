"""Whether a product's ratings are spread like those of sellers known to buy reviews.

This is context for the product as a whole. It is no evidence against any one review.
"""

import math

from unshill.core.reviews import Listing
from unshill.judging.weights import ASSUMED, FITTED, linear

# A page counts ratings without text too, so its count runs far beyond those that were fitted.
_MOST_RATINGS = 2000


def features(count: float, average: float, one_star: float, five_stars: float) -> dict[str, float]:
    size = math.log(min(count, _MOST_RATINGS))
    return {
        "size": size,
        "size_squared": size**2,
        "average": average,
        "one_star": one_star,
        "five_stars": five_stars,
    }


def resembles_bought(listing: Listing) -> bool:
    shares, count = listing.star_shares, listing.rating_count
    if not (shares and count and listing.average) or count < ASSUMED["rating_pattern"]["ratings"]:
        return False
    if not (total := sum(shares.values())):
        return False
    known = features(count, listing.average, shares.get(1, 0) / total, shares.get(5, 0) / total)
    return bool(linear(FITTED["rating_pattern"], known) > FITTED["rating_pattern"]["threshold"])
