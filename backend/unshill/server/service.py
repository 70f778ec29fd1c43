"""The parts of a running backend, and the upkeep that spans them."""

import datetime
import logging
import threading
from pathlib import Path

from unshill.learning import retrain
from unshill.local.access import Access
from unshill.local.home import Home
from unshill.local.settings import Settings
from unshill.server.activity import Activity
from unshill.server.engines import Engines
from unshill.server.listings import Listings
from unshill.server.uploads import Uploads
from unshill.store import erasure, history
from unshill.store.database import Database, StoreError

log = logging.getLogger(__name__)

_UPKEEP_SECONDS = 3600
# After a change of model or sensitivity, older listings than these are judged again when they are opened.
_RECENT_LISTINGS = 500


class Service:
    def __init__(self, home: Home, port: int, extension_folder: Path) -> None:
        self.home = home
        self.extension_folder = extension_folder
        self.database = Database(home.database)
        self.settings = Settings.load(home)
        self.access = Access(home, port)
        self._upkeep_due = threading.Event()
        self.engines = Engines(self.settings.engine, home.layer, on_new_layer=self._upkeep_due.set)
        self.listings = Listings(self.database, self.engines, self.settings.sensitivity)
        self.uploads = Uploads(home.uploads, self.engines)
        self.activity = Activity()
        self._changing_settings = threading.Lock()

    def close(self) -> None:
        self.home.remove_login_page()
        self.uploads.discard()
        self.database.close()

    def change_settings(self, changes: dict[str, object]) -> None:
        with self._changing_settings:
            settings = Settings.model_validate(self.settings.model_dump() | changes)
            if settings.engine != self.settings.engine:
                self.engines.switch_to(settings.engine)  # first, so that one that cannot run is not saved
            settings.save(self.home)
            self.settings, self.listings.sensitivity = settings, settings.sensitivity
        if "history_days" in changes:
            self.expire_history()
        self._upkeep_due.set()

    def erase_listing(self, listing_id: str) -> None:
        with self.listings.erasing() as connection:
            erasure.erase_listing(connection, listing_id)

    def erase_everything(self) -> None:
        retrain.reset(self.home)
        self.uploads.discard()
        with self.listings.erasing() as connection:
            erasure.erase_everything(connection)
        self.activity = Activity()

    def expire_history(self) -> None:
        if self.settings.history_days is None:
            return
        # By whole days, so that the file is rewritten at most once a day.
        first_kept = datetime.date.today() - datetime.timedelta(days=self.settings.history_days)
        midnight = datetime.datetime.combine(first_kept, datetime.time()).timestamp()
        with self.database.reading() as connection:
            if not erasure.any_expired(connection, int(midnight)):
                return
        with self.listings.erasing() as connection:
            erasure.expire(connection, int(midnight))

    def keep_up(self) -> None:
        """Runs for as long as the backend does, in a thread of its own."""
        while True:
            self._upkeep_due.clear()
            self.engines.release_spares()
            for chore in (self.expire_history, self.rejudge_outdated):
                try:
                    chore()
                except StoreError:
                    pass  # the overview shows it
                except Exception:
                    log.exception("Upkeep failed, and will be tried again.")  # history must go on expiring
            self._upkeep_due.wait(_UPKEEP_SECONDS)

    def rejudge_outdated(self) -> None:
        self.engines.detector.shipped.wait_until_loaded()
        with self.database.reading() as connection:
            outdated = history.outdated(connection, self.listings.judged_with, _RECENT_LISTINGS)
        for listing_id in outdated:
            self.listings.rejudge(listing_id)
