"""Which evidence holds where. What was learnt on one site need not be true of another."""

from typing import Literal

from unshill.core.reviews import Listing
from unshill_scraper import SITES

SiteEvidence = Literal["accounts", "purchase", "rating_pattern"]


def applies(evidence: SiteEvidence, listing: Listing | None) -> bool:
    """Rows name no site, so whatever they state counts."""
    return listing is None or evidence in SITES.get(listing.site, {}).get("evidence", ())
