"""Reads reviews from review blocks or from whole saved pages."""

from importlib import import_module
from typing import TYPE_CHECKING

from unshill_scraper.addresses import belongs_to, listing_id, review_url, site_name
from unshill_scraper.records import PAGE_BYTES, Listing, Page, Review, UnsupportedPage
from unshill_scraper.sites import GENERAL, SITES

if TYPE_CHECKING:
    from unshill_scraper.blocks import read_blocks
    from unshill_scraper.saved import read_page
else:

    def __getattr__(name: str) -> object:
        """The readers are slow to import, and reading a table needs only the dates and numbers."""
        if module := {"read_blocks": "blocks", "read_page": "saved"}.get(name):
            return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(name)


__all__ = [
    "GENERAL",
    "PAGE_BYTES",
    "SITES",
    "Listing",
    "Page",
    "Review",
    "UnsupportedPage",
    "belongs_to",
    "listing_id",
    "read_blocks",
    "read_page",
    "review_url",
    "site_name",
]
