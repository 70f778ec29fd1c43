"""What the backend costs to start and to keep running."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from urllib.error import URLError

from benchmarks.client import Client
from benchmarks.inputs import Inputs, write_table
from benchmarks.timing import PAGE, Results, Row, ms, pages, target, within

_START_SECONDS = 1.5
_IDLE_MEGABYTES, _IDLE_MEGABYTES_IN_ALL_LANGUAGES = 300, 450
_SETTLING_SECONDS = 6
_WATCHED_SECONDS = 10
_NO_CPU = 0.002  # the operating system counts in ticks of 10 ms, so one or two in ten seconds are rounding


def measure(inputs: Inputs, folder: Path) -> Results:
    with Client(folder / "home") as client:
        starts = [_restart(client, *each) for each in enumerate(pages(inputs.english[-100:], 5), 100)]
        answered, loaded = map(median, zip(*starts, strict=True))
        yield within(f"Start until a page of {PAGE} reviews is answered", answered, _START_SECONDS)
        yield "Start until the transformer is ready too", ms(loaded)
        yield _idle_memory("Idle memory after starting", client)

        for listing in enumerate(pages(inputs.english, 50)):
            client.visit(*listing)
        rows = [{"text": text} for text in inputs.english[:2000]]
        client.score(rows[:1000])
        for ending in ("csv", "xlsx"):
            client.upload(write_table(rows, folder / f"reviews.{ending}"))
        client.check(max(inputs.english, key=len))
        yield _idle_memory("Idle memory after 50 pages, 1,000 reviews, two uploads and a check", client)
        client.retrain(write_table(inputs.labelled(100), folder / "labels.csv"))
        yield _idle_memory("Idle memory after retraining as well", client)
        for listing in enumerate(pages(inputs.other_languages, 20), 200):
            client.visit(*listing)
        yield _idle_memory("Idle memory after other languages too", client, _IDLE_MEGABYTES_IN_ALL_LANGUAGES)

        before = sum(client.process.cpu_times()[:2])
        time.sleep(_WATCHED_SECONDS)
        share = (sum(client.process.cpu_times()[:2]) - before) / _WATCHED_SECONDS
        yield Row("Idle CPU, share of one core", f"{share:.1%}", target=target("none", share < _NO_CPU))


def _restart(client: Client, listing: int, texts: list[str]) -> tuple[float, float]:
    """Seconds until a tab that keeps asking has its badges, and until every engine has loaded."""
    tab = client.paired_browser()
    client.stop()
    started = time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        starting = pool.submit(client.start)
        while not _answers(tab, listing, texts):
            if starting.done():
                starting.result()  # raises, if it could not start
            time.sleep(0.01)
        answered = time.perf_counter() - started
    return answered, time.perf_counter() - started


def _answers(tab: Client, listing: int, texts: list[str]) -> bool:
    try:
        tab.visit(listing, texts)
    except URLError as error:
        if not isinstance(error.reason, ConnectionRefusedError):
            raise
        return False
    return True


def _idle_memory(what: str, client: Client, limit: int = _IDLE_MEGABYTES) -> Row:
    while client.call("GET", "/api/v1/admin/overview")[
        "outdated"
    ]:  # a new layer has the history judged again
        time.sleep(1)
    time.sleep(_SETTLING_SECONDS)
    megabytes = client.process.memory_info().rss / 2**20
    return Row(what, f"{megabytes:.0f} MB", target=target(f"{limit} MB", megabytes < limit))
