"""What the benchmarks share."""

import time
from collections.abc import Callable, Iterable, Iterator
from statistics import median
from typing import TypeVar

Input = TypeVar("Input")
Results = Iterator[tuple[str, str, str]]  # what, Unshill, the stock approach
PAGE = 13


def seconds(run: Callable[[Input], object], inputs: Iterable[Input]) -> float:
    """The median."""
    taken = []
    for each in inputs:
        started = time.perf_counter()
        run(each)
        taken.append(time.perf_counter() - started)
    return median(taken)


def ms(taken: float) -> str:
    return f"{taken * 1000:,.0f} ms"


def pages(texts: list[str], count: int) -> list[list[str]]:
    return [texts[start : start + PAGE] for start in range(0, count * PAGE, PAGE)]
