"""The calls that scripts and the extension make."""

from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.client import Client
from benchmarks.inputs import Inputs
from benchmarks.timing import PAGE, Results, beside, ms, pages, seconds, within
from unshill_scraper import read_page
from unshill_scraper.saved import parse_document
from unshill_scraper.trim import trim

_PEER = "RoBERTa-base"
_PAGES = 41  # pages differ much in how many reviews the transformer reads


def general_reader(inputs: Inputs) -> Results:
    """From the file's bytes to its reviews, which is more than `/rules` has to do."""
    if saved := inputs.other_sites:
        taken = seconds(lambda page: read_page(page[1], page[0]), saved)
        yield within(f"The general reader, on the median of {len(saved)} real pages", taken, 0.15)


def measure(inputs: Inputs, home: Path) -> Results:
    yield from general_reader(inputs)
    usual, long = pages(inputs.english, _PAGES), inputs.texts[-100:]
    stock = peers.roberta()
    their_usual, their_long = seconds(stock, usual), seconds(stock, [long])
    with Client(home) as client:
        taken = seconds(client.score, [[{"text": text} for text in page] for page in usual])
        yield beside(f"`/score`, {PAGE} reviews", taken, _PEER, their_usual, times=20)
        yield "`/score`, 1,000 reviews", ms(seconds(client.score, [inputs.rows(1000)] * 3))
        listing = [row | {"item": "all"} for row in inputs.listings[:1000]]
        yield "`/score`, 1,000 reviews as one listing", ms(seconds(client.score, [listing] * 3))

        def visit(*listings: tuple[int, list[str]]) -> float:
            return seconds(lambda each: client.visit(*each), listings)

        uncached, cached = visit(*enumerate(usual)), visit(*enumerate(usual))
        yield beside(f"`/pages`, {PAGE} uncached reviews", uncached, _PEER, their_usual, times=30)
        yield f"`/pages`, {PAGE} cached reviews", ms(cached)
        foreign = pages(inputs.other_languages, _PAGES)
        taken, theirs = visit(*enumerate(foreign, 200)), seconds(stock, foreign[::4])
        yield beside(f"`/pages`, {PAGE} uncached reviews in other languages", taken, _PEER, theirs, times=15)
        yield beside("`/pages`, 100 uncached reviews", visit((100, long)), _PEER, their_long)

        for name, file in inputs.large_pages.items():
            html = file.read_text(encoding="utf-8", errors="replace")
            page = read_page(html)
            blocks, facts, state = trim(parse_document(html), page.listing.site)
            # A private page is not remembered, so it is uncached every time.
            sent = {
                "url": page.listing.url,
                "blocks": blocks,
                "facts": facts,
                "state": state,
                "private": True,
            }
            taken = seconds(partial(client.call, "POST", "/api/v1/pages"), [sent] * 5)
            theirs = seconds(stock, [[review.text for review in page.distinct_reviews]])
            yield beside(f"`/pages`, the {len(blocks)} uncached reviews of {name}", taken, _PEER, theirs)
