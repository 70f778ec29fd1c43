"""Judges a saved page, for `unshill scan` and for uploads."""

from unshill.core.reviews import Judgement, Review
from unshill.judging.analysis import Analyser
from unshill.judging.summary import Summary
from unshill_scraper import Page

PROBLEMS = {
    "wall": "This is a sign-in or captcha page. Get past it in the browser, then save the page again.",
    "not_listing": "This is not a product or business page, so it has no reviews.",
    "no_reviews": "The page has no reviews in it. If the browser shows some, save it again once they load.",
    "unreadable": "The page has reviews, but in a layout that this version of Unshill cannot read.",
}


def judge_page(page: Page, analyser: Analyser) -> tuple[list[Review], list[Judgement], Summary]:
    reviews = page.distinct_reviews
    return reviews, *analyser.judge_listing(reviews, page.listing)
