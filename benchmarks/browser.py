"""The extension in Chromium."""

import html
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from benchmarks.browser_timing import Tab, time_popup
from benchmarks.browser_trace import extension_seconds
from benchmarks.timing import PAGE, Results, Row, ms, pages, target, within
from tests.browser.backend import Backend
from tests.browser.servers import Shop
from tests.browser.shopper import (
    BADGES,
    BLOCKS,
    DEMO,
    DEMO_URL,
    NAMED_HOSTS,
    REAL,
    REAL_SITES,
    Shopper,
    launch,
    real_html,
    real_site,
)
from unshill_scraper import SITES

_SMALL_PAGE_LIMIT = 0.150
_BEYOND_THE_PAGE = 0.100
_NO_SHOP = "https://shop.test/"  # where the extension is not switched on


class Saved(NamedTuple):
    url: str
    html: str
    cards: str  # a selector


def badges(texts: list[str], folder: Path) -> Results:
    with Shop() as shop, Backend(folder / "home") as backend, launch(folder / "profile", shop) as shopper:
        shopper.pair(backend)
        taken = median(_arrivals(shopper, map(_small_page, range(11), pages(texts, 11))))
        yield within(f"Badges, {PAGE} new reviews added to a small page", taken, _SMALL_PAGE_LIMIT)

        required = [Saved(e["url"], real_html(e), BLOCKS) for e in REAL if e["expected"]["count"] >= 8]
        named, others = _other_sites()
        shopper.allow(NAMED_HOSTS + [f"https://{urlsplit(saved.url).hostname}/*" for saved in others])
        kinds = {"Amazon and Yelp": required, "other named sites": named, "sites with no rules": others}
        for name, saved in kinds.items():
            if saved:
                yield _real_pages(shopper, name, saved)
        yield _switched_off(shopper)
        yield _popup(shopper)


def _real_pages(shopper: Shopper, name: str, saved: list[Saved]) -> Row:
    alone = median(_arrivals(shopper, (page._replace(url=_NO_SHOP) for page in saved), badged=False))
    taken = median(_arrivals(shopper, saved))
    return Row(
        f"Badges, new reviews added to {len(saved)} loaded pages of {name}",
        ms(taken),
        f"{ms(alone)} for the page alone",
        target(f"{ms(_BEYOND_THE_PAGE)} more than the page", taken - alone <= _BEYOND_THE_PAGE),
    )


def _switched_off(shopper: Shopper) -> Row:
    with Tab(shopper) as tab:
        spent = extension_seconds(tab.trace(_NO_SHOP, DEMO))
    return Row("Script time on a site that is not switched on", ms(spent), target=target("none", not spent))


def _popup(shopper: Shopper) -> Row:
    with Tab(shopper) as tab:
        tab.time_arrival(DEMO_URL, DEMO, BLOCKS, BADGES)
        return Row("Popup, opening until its report shows", ms(median(time_popup(shopper) for _ in range(7))))


def _arrivals(shopper: Shopper, visited: Iterable[Saved], badged: bool = True) -> Iterable[float]:
    for url, page, cards in visited:
        with Tab(shopper) as tab:
            yield tab.time_arrival(url, page, cards, BADGES if badged else cards)


def _other_sites() -> tuple[list[Saved], list[Saved]]:
    """The real pages with cards: of the optional named sites, and of the rest."""

    def has_cards(entry: dict[str, Any]) -> bool:
        return entry["expected"]["count"] >= 3 and not entry["card_selector"].startswith("/")

    named: list[Saved] = []
    others: list[Saved] = []
    domains = tuple(domain for site in SITES.values() for domain in site["domains"])
    for entry in filter(has_cards, REAL_SITES):
        saved = Saved(*real_site(entry), entry["card_selector"])
        (named if urlsplit(saved.url).netloc.endswith(domains) else others).append(saved)
    return named, others


def _small_page(listing: int, texts: list[str]) -> Saved:
    blocks = "".join(
        f'<li data-hook="review" id="R{listing}X{index}"><span data-hook="review-date">May 3, 2026</span>'
        f'<p data-hook="review-body">{html.escape(text)}</p></li>'
        for index, text in enumerate(texts)
    )
    return Saved(f"https://www.amazon.com/dp/B{listing:09}", f"<ul>{blocks}</ul>", BLOCKS)
