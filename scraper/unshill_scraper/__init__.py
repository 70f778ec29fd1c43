"""Reads Amazon and Yelp reviews from review blocks or from whole saved pages."""

from unshill_scraper.blocks import read_blocks
from unshill_scraper.records import Listing, Page, ScrapedReview, UnsupportedPage
from unshill_scraper.saved import read_page
from unshill_scraper.sites import SITES, listing_id

__all__ = [
    "SITES",
    "Listing",
    "Page",
    "ScrapedReview",
    "UnsupportedPage",
    "listing_id",
    "read_blocks",
    "read_page",
]
