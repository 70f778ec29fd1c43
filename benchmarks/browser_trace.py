"""Reads the extension's work on a page's main thread from a Chrome trace."""

import json
from collections.abc import Callable
from typing import Any

from playwright.sync_api import Page

Event = dict[str, Any]

_CATEGORIES = ["devtools.timeline", "disabled-by-default-devtools.timeline", "v8", "v8.execute"]
_END = "end of the trace"


def main_thread(page: Page, action: Callable[[], object]) -> list[Event]:
    """What the page's main thread did during `action`, in order, with outer events first."""
    browser = page.context.browser
    assert browser
    browser.start_tracing(categories=_CATEGORIES)
    action()
    page.evaluate("message => console.timeStamp(message)", _END)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    [end] = [each for each in events if each["name"] == "TimeStamp" and _data(each).get("message") == _END]
    own = [
        each for each in events if (each["pid"], each["tid"]) == (end["pid"], end["tid"]) and "dur" in each
    ]
    return sorted(own, key=lambda event: (event["ts"], -event["dur"]))


def extension_seconds(events: list[Event]) -> float:
    """In the extension's scripts, apart from their promises, which carry no address."""
    return (
        sum(float(event["dur"]) for event in events if "-extension://" in _data(event).get("url", "")) / 1e6
    )


def _data(event: Event) -> Event:
    return dict(event["args"].get("data", {}))
