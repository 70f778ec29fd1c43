"""The extension in Chromium."""

import html
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.browser_timing import GRADES, Tab, time_popup
from benchmarks.browser_trace import Event, busy_seconds, extension_tasks
from benchmarks.timing import PAGE, Results, Row, ms, pages, target, within
from tests.browser.backend import Backend
from tests.browser.servers import Shop
from tests.browser.shopper import BADGES, BLOCKS, DEMO, DEMO_URL, REAL, Shopper, launch, real_html
from unshill_scraper import SITES

_LIMITS = {"uncached": 0.150, "cached": 0.050}
_TASK_LIMIT = 0.016
_RESULTS = SITES["amazon"]["search_result"]
_EMPTY_LIST = "<!doctype html><ul></ul>"
_NO_SHOP = "https://shop.test/"  # where the extension does not run

Pages = list[tuple[str, str]]  # address and HTML
Stopwatch = Callable[[Tab, str, str, str, str], float]


def badges(texts: list[str], folder: Path) -> Results:
    with Shop() as shop, Backend(folder / "home") as backend, launch(folder / "profile", shop) as shopper:
        shopper.pair(backend)
        yield from _small_pages(shopper, texts)
        for site in SITES:
            if saved := _saved(lambda entry: entry["expected"]["count"] >= 8, site):
                yield from _real_pages(shopper, backend, site, saved)
        yield from _pages_without_reviews(shopper)
        yield from _search_results(shopper, backend, texts)
        yield from _popup(shopper)


def _small_pages(shopper: Shopper, texts: list[str]) -> Results:
    def arrive(listings: Iterable[tuple[int, list[str]]]) -> float:
        made = [(_url(number), f"<ul>{''.join(_blocks(shown, number))}</ul>") for number, shown in listings]
        return _median(shopper, Tab.time_arrival, made, SITES["amazon"]["block"], BADGES)

    for state, limit in _LIMITS.items():
        taken = arrive(enumerate(pages(texts, 11)))
        yield within(f"Badges, {PAGE} {state} reviews added to a small page", taken, limit)
    yield "Badges, 100 uncached reviews added to a small page", ms(arrive([(99, texts[-100:])]))
    hundred = [(_url(99), _EMPTY_LIST + "".join(_blocks(texts[-100:], 99)))]
    yield _longest_task(shopper, "a small page", [(DEMO_URL, DEMO)] * 3)
    yield _longest_task(shopper, "100 reviews", hundred * 3)


def _real_pages(shopper: Shopper, backend: Backend, site: str, saved: Pages) -> Results:
    name, blocks = f"real {site.title()} pages", SITES[site]["block"]
    bare = [(_NO_SHOP, page) for _, page in saved]
    for time, situation in (
        (Tab.time_arrival, f"added to {len(saved)} {name} that have loaded"),
        (Tab.time_load, f"while {len(saved)} {name} load"),
    ):
        backend.erase_history()
        alone = f"{ms(_median(shopper, time, bare, blocks, blocks))} for the page alone, with no extension"
        for state, limit in _LIMITS.items():
            taken = _median(shopper, time, saved, blocks, BADGES)
            yield within(f"Badges, {state} reviews {situation}", taken, limit)._replace(peer=alone)
    yield _longest_task(shopper, name, saved)


def _pages_without_reviews(shopper: Shopper) -> Results:
    def busy(url: str) -> float:
        return median(map(busy_seconds, _traces(shopper, [(url, _EMPTY_LIST)] * 7)))

    # Loading modules is no script time, so small pages are compared whole. Large ones vary too much for that.
    bare = f"{ms(busy(_NO_SHOP))}, where the extension does not run"
    for name, url in (
        ("a shop's small page that is no listing", "https://www.amazon.com/"),
        ("a small listing without reviews", _url(98)),
    ):
        yield f"Main thread's time, {name}", ms(busy(url)), bare
    if real := _saved(lambda entry: entry["kind"] in ("noreviews", "nocards", "loading")):
        spent = median(sum(extension_tasks(trace)) for trace in _traces(shopper, real))
        yield "All content-script time, real listings without reviews", ms(spent)


def _search_results(shopper: Shopper, backend: Backend, texts: list[str]) -> Results:
    cards = [f'<p {_RESULTS.strip("[]")}><a href="{_url(listing)}">Result</a></p>' for listing in range(11)]
    small = [("https://www.amazon.com/s?k=small", "".join(cards))] * 5
    real = _saved(lambda entry: entry["kind"] == "search")
    with shopper.recording("grades") as sent:
        for url, page in small[:1] + real:
            with Tab(shopper) as tab:
                tab.trace(url, page)
    for url in (url for body in sent for url in body["urls"]):
        backend.call("POST", "/api/v1/pages", {"url": url, "blocks": _blocks(texts[:PAGE], 0)})
    for name, visited in (("a small search page", small), ("real search pages", real * 2)):
        if visited:
            taken = _median(shopper, Tab.time_load, visited, f'{_RESULTS}:has([href*="/dp/"])', GRADES)
            yield f"Grades, every result seen before, while loading {name}", ms(taken)
    if real:
        yield _longest_task(shopper, "real search pages", real)


def _popup(shopper: Shopper) -> Results:
    with Tab(shopper) as tab:
        tab.time_load(DEMO_URL, DEMO, BLOCKS, BADGES)
        whole, own = zip(*(time_popup(shopper) for _ in range(7)), strict=True)
    yield "Popup, opening until its report shows", ms(median(whole))
    yield "… of which after the browser has made its window", ms(median(own))


def _longest_task(shopper: Shopper, name: str, visited: Pages) -> Row:
    """On few cores the browser's other processes interrupt a task, so its processor time is given too."""
    longest, on_processor = [], []
    for trace in _traces(shopper, visited):
        longest.append(max(extension_tasks(trace)))
        on_processor += extension_tasks(trace, clock="tdur")
    figures = (
        f"{ms(median(longest))}; at worst {ms(max(longest))}, or {ms(max(on_processor))} of processor time"
    )
    goal = target(ms(_TASK_LIMIT), max(longest) <= _TASK_LIMIT)
    return Row(f"Longest content-script task, {name}", figures, target=goal)


def _median(shopper: Shopper, time: Stopwatch, visited: Pages, parts: str, marks: str) -> float:
    times = []
    for url, page in visited:
        with Tab(shopper) as tab:
            times.append(time(tab, url, page, parts, marks))
    return median(times)


def _traces(shopper: Shopper, visited: Pages) -> Iterable[list[Event]]:
    for url, page in visited:
        with Tab(shopper) as tab:
            yield tab.trace(url, page)


def _saved(is_wanted: Callable[[dict[str, Any]], bool], site: str = "") -> Pages:
    return [(entry["url"], real_html(entry)) for entry in REAL if site in entry["url"] and is_wanted(entry)]


def _blocks(texts: list[str], listing: int) -> list[str]:
    return [
        f'<li data-hook="review" id="R{listing}X{index}"><span data-hook="review-date">May 3, 2026</span>'
        f'<p data-hook="review-body">{html.escape(text)}</p></li>'
        for index, text in enumerate(texts)
    ]


def _url(listing: int) -> str:
    return f"https://www.amazon.com/dp/B{listing:09}"
