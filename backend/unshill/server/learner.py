"""Retrains in the running backend, and remembers how it went for whoever looks next."""

import threading

from unshill.learning import retrain
from unshill.learning.labels import Labels
from unshill.learning.layer import LearningError
from unshill.learning.personal import stamp
from unshill.learning.report import Report
from unshill.local.home import Home
from unshill.server.engines import Engines
from unshill.store.database import Database


class Learner:
    def __init__(self, home: Home, database: Database, engines: Engines) -> None:
        self._home, self._database, self._engines = home, database, engines
        self._working = threading.Lock()
        # A refused layer's report is in no file. It holds until the layer changes.
        self._latest: tuple[object, Report | None] = ((), None)

    @property
    def working(self) -> bool:
        return self._working.locked()

    @property
    def report(self) -> Report | None:
        layer, report = self._latest
        return report if layer == stamp(self._home.layer) else retrain.kept_report(self._home)

    def learn(self, labels: Labels | None) -> None:
        if not self._working.acquire(blocking=False):
            raise LearningError("Another retraining is still under way. Try again when it is done.")
        try:
            shipped = self._engines.detector.shipped
            report = retrain.retrain(self._home, self._database, shipped.with_engine(shipped.engine), labels)
            self._latest = stamp(self._home.layer), report
        finally:
            self._working.release()

    def renew(self) -> None:
        """Fits a layer again that was made for earlier weights."""
        if self._engines.detector.is_outdated:
            with self._working:
                retrain.renew(self._home, self._database, self._engines.detector.shipped)

    def reset(self) -> None:
        retrain.reset(self._home)
        self._latest = ((), None)
