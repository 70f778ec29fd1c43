"""Each view and call with a long history, beside the same with a tenth of it."""

import functools
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlencode

from benchmarks.client import Client
from benchmarks.history_fill import LARGE_LISTINGS, STOCK_TEXT, Filler, asin, listing_id, review_key
from benchmarks.inputs import Inputs, write_table
from benchmarks.timing import PAGE, Results, Row, ms, pages, seconds, target
from tests.backend.server.helpers import block
from unshill.local.home import Home
from unshill.server.admin.listings import PAGE_SIZE

SIZES = (100_000, 1_000_000)
_LIMIT_SECONDS = 0.2
_RUNS = 9
_TABS = 8
_UPLOAD_ROWS = 100_000
_USUAL = 1000  # the number of a listing of usual size

# Gets the run's number. What it does must be new each time, where the row says so.
Action = Callable[[int], object]


def measure(inputs: Inputs, folder: Path) -> Results:
    filler = Filler(inputs.texts)
    homes = [Home(folder / str(size)) for size in SIZES]
    listings = [filler.fill(home, size) for home, size in zip(homes, SIZES, strict=True)]
    with Client(homes[0].path) as small, Client(homes[1].path) as large:
        shorter, longer = (
            list(actions(*each, inputs.texts)) for each in zip((small, large), listings, strict=True)
        )
        for (what, on_small), (_, on_large) in zip(shorter, longer, strict=True):
            yield compared(what, on_small, on_large)
        yield from tabs_beside_upload(large, inputs, folder)
        erase = f"/api/v1/admin/listing?id={listing_id(_USUAL)}"
        taken = [seconds(functools.partial(client.call, "DELETE"), [erase]) for client in (small, large)]
        yield f"Erasing a listing, which rewrites the file ({ms(taken[0])} with {SIZES[0]:,})", ms(taken[1])


def compared(what: str, on_small: Action, on_large: Action) -> Row:
    # Taking turns, so that whatever else the computer does falls on both.
    runs = [(seconds(on_small, [run]), seconds(on_large, [run])) for run in range(_RUNS)]
    small, large = map(median, zip(*runs, strict=True))
    figures = f"{large * 1000:,.1f} ms ({large / small:.1f}× the {small * 1000:,.1f} ms with {SIZES[0]:,})"
    return Row(what, figures, target=target(ms(_LIMIT_SECONDS), large <= _LIMIT_SECONDS))


def actions(client: Client, listings: int, texts: list[str]) -> Iterator[tuple[str, Action]]:
    def view(path: str, **query: object) -> Action:
        return lambda _: client.admin(f"{path}?{urlencode(query)}")

    def post(path: str, body: dict[str, Any]) -> None:
        client.call("POST", f"/api/v1/{path}", body)

    def show(listing: int, tag: str, shown: list[str]) -> None:
        blocks = [block(f"R{tag}X{place}", text) for place, text in enumerate(shown)]
        post("pages", {"url": _url(listing), "blocks": blocks})

    def show_new(listing: int, run: int) -> None:
        tag = f"{listing}X{run}"
        show(listing, tag, [f"{text} {tag}" for text in pages(texts, _RUNS)[run]])

    def correct(listing: int, run: int) -> None:
        post(
            "corrections",
            {"listing": listing_id(listing), "review": review_key(listing, run % 8), "fake": True},
        )

    for name in ("overview", "learning", "corrections"):
        yield name.title(), view(name)
    yield "Listings", view("listings")
    yield "Listings, last page", view("listings", page=listings // PAGE_SIZE)
    yield "Search that reads every name", view("listings", search="quokkas")

    urls = [_url(number) for number in range(0, 60 * 90, 90)]
    yield "Grades for 60 search results", lambda _: post("grades", {"urls": urls})
    yield f"Page of {PAGE} new reviews, new listing", lambda run: show_new(listings + run, run)
    yield "The same page again", lambda run: show(_USUAL + 1, "AGAIN", texts[-PAGE:])
    yield "Page with a text that recurs everywhere", lambda run: show(_USUAL + 2, "STOCK", [STOCK_TEXT])
    for number, size in ((_USUAL, "about 20"), (0, f"{LARGE_LISTINGS[0]:,}")):
        yield f"Listing of {size}: its view", view("listing", id=listing_id(number))
        yield f"Listing of {size}: a correction", functools.partial(correct, number)
        yield f"Listing of {size}: {PAGE} new reviews", functools.partial(show_new, number)


def tabs_beside_upload(client: Client, inputs: Inputs, folder: Path) -> Results:
    numbers, shown = count(), pages(inputs.texts, len(inputs.texts) // PAGE)

    def browse(tab: int) -> list[float]:
        """A new page every two seconds or so: far more than a shopper opens."""
        taken = []
        for _ in range(6):
            time.sleep(1.6 + tab / 10)
            number = next(numbers)
            texts = [f"{text} {number}" for text in shown[number % len(shown)]]
            taken.append(seconds(functools.partial(client.visit, number), [texts]))
        return taken

    def row(what: str) -> tuple[str, str]:
        with ThreadPoolExecutor(_TABS) as tabs:
            taken = [each for times in tabs.map(browse, range(_TABS)) for each in times]
        return what, f"{ms(median(taken))} (19 in 20 within {ms(quantiles(taken, n=20)[-1])})"

    yield row(f"{_TABS} tabs opening new pages")
    client.admin("upload?name=a.csv", write_table(inputs.rows(_UPLOAD_ROWS), folder / "a.csv").read_bytes())
    yield row(f"The same, beside an upload of {_UPLOAD_ROWS:,} rows")
    assert client.call("GET", "/api/v1/admin/upload")["state"] == "working", "the upload ended too soon"
    client.call("DELETE", "/api/v1/admin/upload")


def _url(listing: int) -> str:
    return f"https://www.amazon.com/dp/{asin(listing)}"
