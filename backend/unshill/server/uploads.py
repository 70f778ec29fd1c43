"""Judges an uploaded table or saved page in the background. There is one upload at a time."""

import logging
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from unshill.core import limits
from unshill.judging.analysis import Analyser
from unshill.judging.saved_page import PROBLEMS, judge_page
from unshill.models.detector import EngineError, Sensitivity
from unshill.server.engines import Engines
from unshill.server.tabs_first import InSlices, RightOfWay
from unshill.tables import Outcome, ReadOptions, Row, TableError, open_table, score_file
from unshill.tables.output import write_csv
from unshill_scraper import UnsupportedPage, read_page

log = logging.getLogger(__name__)

_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht")
_PAGE_COLUMNS = "id title text rating date verified vine reviewer_reviews reviewer_friends"


class _Cancelled(Exception):
    pass


class Uploads:
    def __init__(self, folder: Path, engines: Engines) -> None:
        self.result = folder / "result.csv"
        # Replaced whole, never changed, so that any thread may read it.
        self.status: dict[str, Any] = {"state": "none"}
        self.right_of_way = RightOfWay()
        self._folder = folder
        self._engines = engines
        self._lock = threading.RLock()
        self._cancelled = threading.Event()
        self._worker: threading.Thread | None = None
        self.discard()  # what a backend that was killed left behind

    def start(self, name: str, content: IO[bytes], options: ReadOptions, sensitivity: Sensitivity) -> None:
        with self._lock:
            self.discard()
            self._folder.mkdir(mode=0o700, exist_ok=True)
            # The endings help to tell the format. Nothing else of the user's name reaches the disk.
            endings = [ending for ending in name.lower().split(".")[1:][-2:] if ending.isalnum()]
            source = self._folder / ".".join(["upload", *(ending[:10] for ending in endings)])
            try:
                with source.open("wb") as file:
                    shutil.copyfileobj(content, file)
            except Exception:
                self.discard()  # half a file would keep the disk full
                raise
            self.status = {"state": "working", "name": name, "done": 0, "total": None}
            self._worker = threading.Thread(
                target=self._work, args=(source, options, sensitivity), daemon=True
            )
            self._worker.start()

    def discard(self) -> None:
        with self._lock:
            if self._worker:
                self._cancelled.set()
                self._worker.join()
                self._cancelled.clear()
            shutil.rmtree(self._folder, ignore_errors=True)
            self._worker, self.status = None, {"state": "none"}

    def _work(self, source: Path, options: ReadOptions, sensitivity: Sensitivity) -> None:
        try:
            analyser = Analyser(InSlices(self._engines.settled(), self._between_steps), sensitivity)
            if source.suffix in _PAGE_SUFFIXES:
                outcome = self._judge_page(source, analyser)
            else:
                outcome = self._judge_table(source, analyser, options)
            ending = {
                "state": "done",
                "scored": outcome.scored,
                "verdicts": dict(outcome.verdicts),
                "bad_count": outcome.bad_count,
                "bad_rows": [bad._asdict() for bad in outcome.bad_rows],
            }
        except _Cancelled:
            return
        except (TableError, UnsupportedPage, EngineError, OSError) as error:
            ending = {"state": "failed", "message": str(error)}
        except Exception as error:
            # The page would otherwise wait for ever. The error may quote the file: log only its type.
            log.warning("An upload could not be judged (%s).", type(error).__name__)
            ending = {"state": "failed", "message": f"The file could not be judged: {error}"}
        finally:
            with suppress(OSError):
                source.unlink()
        self.status = self.status | ending

    def _between_steps(self) -> None:
        self.right_of_way.give()
        if self._cancelled.is_set():
            raise _Cancelled

    def _advance(self, rows: int) -> None:
        self._between_steps()
        self.status = self.status | {"done": rows}

    def _judge_table(self, source: Path, analyser: Analyser, options: ReadOptions) -> Outcome:
        # Counting the rows first is what lets the progress bar show a fraction.
        with open_table(source, options, self._advance) as table:
            self.status = self.status | {"done": 0, "total": table.row_count}
        return score_file(source, self.result, analyser, options, self._advance)

    def _judge_page(self, source: Path, analyser: Analyser) -> Outcome:
        if source.stat().st_size > limits.PAGE_BYTES:
            raise UnsupportedPage(f"A saved page may be at most {limits.PAGE_BYTES // 2**20} MB.")
        page = read_page(source.read_bytes())
        if page.status != "ok":
            raise UnsupportedPage(PROBLEMS[page.status])
        reviews, judgements, summary = judge_page(page, analyser)
        rows = [Row(n, review.model_dump(), None, None) for n, review in enumerate(reviews, 1)]
        outcome = Outcome(bad_count=page.reviews.count(None))
        write_csv(outcome.tally(zip(rows, judgements, strict=True)), _PAGE_COLUMNS.split(), self.result)
        self.status = self.status | {"summary": summary.as_dict()}
        return outcome
