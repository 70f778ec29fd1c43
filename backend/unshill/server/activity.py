"""How the backend has been doing since it started. Kept in memory only."""

import statistics
import threading
from collections import deque


class Activity:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pages = self._hits = self._misses = 0
        self._milliseconds: deque[float] = deque(maxlen=1000)

    def count_page(self, seconds: float, hits: int, misses: int) -> None:
        with self._lock:
            self._pages += 1
            self._hits += hits
            self._misses += misses
            self._milliseconds.append(seconds * 1000)

    def report(self) -> dict[str, float | None]:
        with self._lock:
            times = sorted(self._milliseconds)
            return {
                "pages": self._pages,
                "cache_hits": self._hits,
                "cache_misses": self._misses,
                "median_ms": statistics.median(times) if times else None,
                "p95_ms": times[int(len(times) * 0.95)] if times else None,
            }
