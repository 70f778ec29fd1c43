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


def extension_tasks(events: list[Event]) -> list[float]:
    """The seconds of the extension's script in each task, with any layout that it forced.

    Promises carry no address, so the page must run no script of its own.
    """
    tasks = [0.0]
    counted_until = parsing_until = 0
    after_ours = False
    for event in events:
        name, end = event["name"], event["ts"] + event["dur"]
        if event["ts"] < counted_until:
            continue
        if name == "RunTask":
            tasks.append(0.0)
        if name == "ParseHTML":
            parsing_until = end
        # The parser looks for promises to settle all the time, and finds none unless we have just run.
        is_promise = name == "RunMicrotasks" and (after_ours or event["ts"] >= parsing_until)
        is_call = name in ("EvaluateScript", "FunctionCall") and "-extension://" in _data(event).get(
            "url", ""
        )
        if is_promise or is_call or name in ("v8.compileModule", "v8.evaluateModule"):
            tasks[-1] += event["dur"] / 1e6
            counted_until, after_ours = end, is_call
    return tasks


def _data(event: Event) -> Event:
    return dict(event["args"].get("data", {}))
