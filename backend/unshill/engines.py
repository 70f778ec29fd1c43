"""The one place where the running backend makes its Detector."""

import threading
import time

from unshill.models.detector import Detector, Engine

_LOADING_WAIT_SECONDS = 20


class Engines:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.detector = self._build(engine, background=True)
        self._alone: dict[Engine, Detector] = {}
        self._lock = threading.Lock()

    def settled(self) -> Detector:
        """The detector once it gives final answers, unless loading takes longer than a caller would wait."""
        detector, deadline = self.detector, time.monotonic() + _LOADING_WAIT_SECONDS
        while detector.loading and time.monotonic() < deadline:
            time.sleep(0.02)
        return detector

    def reload(self, engine: Engine | None = None) -> None:
        """Reads the weights again. Requests under way finish with the detector they began with."""
        with self._lock:
            self.detector = self._build(engine or self._engine, background=False)
            self._engine, self._alone = engine or self._engine, {}

    def alone(self, engine: Engine) -> Detector:
        """One engine by itself, to compare with the others."""
        with self._lock:
            if engine not in self._alone:
                self._alone[engine] = self._build(engine, background=False)
            return self._alone[engine]

    def release_spares(self) -> None:
        self._alone = {}

    def _build(self, engine: Engine, background: bool) -> Detector:
        return Detector(engine=engine, background=background)
