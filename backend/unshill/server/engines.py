"""The one place where the running backend makes its Detector."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from unshill.learning.personal import PersonalDetector, stamp
from unshill.models.detector import Detector, Engine

_LOADING_WAIT_SECONDS = 20


class Engines:
    def __init__(self, engine: Engine, layer_file: Path, on_new_layer: Callable[[], None]) -> None:
        self._layer_file, self._on_new_layer = layer_file, on_new_layer
        self._shipped = Detector(engine, background=True)
        self._in_use = (self._shipped, stamp(layer_file)), PersonalDetector(self._shipped, layer_file)
        self._alone: dict[Engine, Detector] = {}
        self._lock = threading.Lock()

    @property
    def detector(self) -> PersonalDetector:
        """Looks at the personal layer's file each time, because `unshill retrain` is another process."""
        made_from, detector = self._in_use
        if made_from != (now := (self._shipped, stamp(self._layer_file))):
            detector = PersonalDetector(now[0], self._layer_file)
            self._in_use = now, detector
            self._on_new_layer()
        return detector

    def settled(self) -> PersonalDetector:
        """The detector once it gives final answers, unless loading takes longer than a caller would wait."""
        detector, deadline = self.detector, time.monotonic() + _LOADING_WAIT_SECONDS
        while detector.shipped.loading and time.monotonic() < deadline:
            time.sleep(0.02)
        return detector

    def switch_to(self, engine: Engine) -> None:
        """Requests under way finish with the detector they began with."""
        with self._lock:
            self._shipped, self._alone = Detector(engine), {}

    def alone(self, engine: Engine) -> PersonalDetector:
        """One engine by itself, to compare with the others."""
        with self._lock:
            if engine not in self._alone:
                self._alone[engine] = self._shipped.with_engine(engine)
            return PersonalDetector(self._alone[engine], self._layer_file)

    def release_spares(self) -> None:
        self._alone = {}
