"""Judges an uploaded table or saved page in the background. There is one upload at a time.

An upload and its result are in files without names, so there is nothing to delete, even after a kill.
"""

import logging
import shutil
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, BinaryIO, cast

from unshill.judging.analysis import Analyser
from unshill.models.detector import EngineError, Sensitivity
from unshill.server.engines import Engines
from unshill.server.tabs_first import InSlices, RightOfWay
from unshill.server.upload_results import UploadResult, judge_page, judge_table, preview
from unshill.tables import ReadOptions, TableError
from unshill_scraper import UnsupportedPage

log = logging.getLogger(__name__)

_PAGE_ENDINGS = (".html", ".htm", ".xhtml", ".mhtml", ".mht")
Status = dict[str, Any]


class _Cancelled(Exception):
    pass


class Uploads:
    def __init__(self, engines: Engines) -> None:
        self.right_of_way = RightOfWay()
        # The last that was finished. Only a new one that is finished too takes its place.
        self.result: UploadResult | None = None
        # Of the upload in hand. Replaced whole, never changed, so that any thread may read it.
        self._status: Status | None = None
        self._source: BinaryIO | None = None
        self._engines = engines
        self._lock = threading.RLock()
        self._cancelled = threading.Event()
        self._worker: threading.Thread | None = None

    @property
    def status(self) -> Status:
        in_hand, result = self._status, self.result
        if in_hand and result:
            return in_hand | {"earlier": result.status}
        return in_hand or (result.status if result else {"state": "none"})

    def start(
        self,
        name: str,
        content: IO[bytes],
        options: ReadOptions,
        sensitivity: Sensitivity,
        *,
        look_first: bool = False,
    ) -> None:
        with self._lock:
            self.cancel()
            self._source = cast(BinaryIO, tempfile.TemporaryFile())  # noqa: SIM115
            try:
                shutil.copyfileobj(content, self._source)
                self._source.flush()
            except Exception:
                self.cancel()  # half a file would keep the disk full
                raise
            self._begin(name, options, sensitivity, look_first)

    def resume(self, options: ReadOptions, sensitivity: Sensitivity, *, look_first: bool) -> bool:
        """Reads the upload in hand again. False if there is none."""
        with self._lock:
            self._stop()
            if self._source and self._status:
                self._begin(self._status["name"], options, sensitivity, look_first)
                return True
            return False

    def cancel(self) -> None:
        """Drops the upload in hand."""
        with self._lock:
            self._stop()
            self._close_source()
            self._status = None

    def discard_result(self) -> None:
        self._replace_result(None)

    def discard(self) -> None:
        with self._lock:
            self.cancel()
            self.discard_result()

    def _begin(self, name: str, options: ReadOptions, sensitivity: Sensitivity, look_first: bool) -> None:
        self._status = {"state": "working", "name": name, "step": "Reading", "done": 0, "total": None}
        arguments = self._source, name, options, sensitivity, look_first
        self._worker = threading.Thread(target=self._work, args=arguments, daemon=True)
        self._worker.start()

    def _stop(self) -> None:
        if self._worker:
            self._cancelled.set()
            self._worker.join()
            self._cancelled.clear()
            self._worker = None

    def _close_source(self) -> None:
        source, self._source = self._source, None
        if source:
            with suppress(OSError):
                source.close()

    def _replace_result(self, result: UploadResult | None) -> None:
        earlier, self.result = self.result, result
        if earlier:
            earlier.close()

    def _work(
        self, source: BinaryIO, name: str, options: ReadOptions, sensitivity: Sensitivity, look_first: bool
    ) -> None:
        is_page = name.lower().endswith(_PAGE_ENDINGS)
        failure = None
        try:
            source.seek(0)
            if look_first and not is_page:
                self._status = {"state": "preview", "name": name} | preview(source, name, options, self._step)
                return
            analyser = Analyser(InSlices(self._engines.settled(), self._between_steps), sensitivity)
            self._replace_result(
                judge_page(source, name, analyser)
                if is_page
                else judge_table(source, name, options, analyser, self._step)
            )
        except _Cancelled:
            return
        except TableError as error:
            advice = (
                " If it is a saved page with reviews, end its name in .html."
                if error.option == "page"
                else ""
            )
            failure = error.problem + advice
        except (UnsupportedPage, EngineError, OSError) as error:
            failure = str(error)
        except Exception as error:
            # The page would otherwise wait for ever. The error may quote the file: log only its type.
            log.warning("An upload could not be judged (%s).", type(error).__name__)
            failure = f"The file could not be judged: {error}"
        self._close_source()
        self._status = {"state": "failed", "name": name, "message": failure} if failure else None

    def _between_steps(self) -> None:
        self.right_of_way.give()
        if self._cancelled.is_set():
            raise _Cancelled

    def _step(self, step: str, total: int | None) -> Callable[[int], None]:
        def advance(rows: int) -> None:
            self._status = (self._status or {}) | {"step": step, "done": rows, "total": total}
            self._between_steps()

        return advance
