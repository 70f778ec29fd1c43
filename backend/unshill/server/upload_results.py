"""What is made of an upload: a preview of how it is read, and then its result."""

import dataclasses
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import islice
from typing import Any, BinaryIO, cast

from unshill.judging.analysis import Analyser
from unshill.judging.saved_page import PROBLEMS, read_saved, remarks
from unshill.tables import ReadOptions, Row, TableError, open_table
from unshill.tables.account import Account
from unshill.tables.cases import Case, case_of_listing
from unshill.tables.output import own_ending, write_results
from unshill.tables.scoring import Outcome, Result, Scoring
from unshill.tables.table import Progress
from unshill_scraper import UnsupportedPage

# Given a step's name and its number of rows, what to call as they are done.
Step = Callable[[str, int | None], Progress]

_PREVIEW_ROWS = 5
_PREVIEW_CHARACTERS = 200
_ITEMS_SHOWN = 500
_CHUNK = 2**20
_PAGE_COLUMNS = (
    "id",
    "title",
    "text",
    "rating",
    "date",
    "verified",
    "vine",
    "reviewer_reviews",
    "reviewer_friends",
)


@dataclasses.dataclass
class UploadResult:
    status: dict[str, Any]
    # By an item's rank. None stands for the rows without an item, or for the whole upload in a report.
    case: Callable[[int | None], Case]
    report: Callable[[int | None], str]
    file: BinaryIO
    held: ExitStack

    def __post_init__(self) -> None:
        self.size = self.file.seek(0, 2)
        self._lock = threading.Lock()

    def chunks(self) -> Iterator[bytes]:
        for start in range(0, self.size, _CHUNK):
            with self._lock:
                self.file.seek(start)
                chunk = self.file.read(_CHUNK)
            yield chunk

    def close(self) -> None:
        self.held.close()


def preview(source: BinaryIO, name: str, options: ReadOptions, step: Step) -> dict[str, Any]:
    """A fault that a choice would settle is part of the preview. Any other raises TableError."""
    account, shown = Account(), dict[str, Any](rows=[], problem=None, option=None)
    try:
        with open_table(source, options, step("Reading", None), name=name, account=account) as table:
            table.read_through(step("Reading", table.row_count))
            shown["rows"] = [
                _previewed(row, table.fields.shown(row.cells)) for row in islice(table.rows(), _PREVIEW_ROWS)
            ]
    except TableError as error:
        if error.option == "page" or not (error.option or options != ReadOptions()):
            raise
        shown |= {"problem": error.problem, "option": error.option, "likely": error.likely}
    return shown | {
        "form": account.describe_form() if account.rows else None,
        "remarks": account.remarks(),
        "choices": _choices(options),
        **{key: getattr(account, key) for key in ("format", "examples", "columns", "sheets")},
    }


def _choices(options: ReadOptions) -> dict[str, str]:
    """As a request names them."""
    given = {
        name: str(value) for name, value in dataclasses.asdict(options).items() if value and name != "columns"
    }
    return given | {f"column_{field}": name for field, name in options.columns.items()}


def _previewed(row: Row, shown: dict[str, str | None]) -> dict[str, Any]:
    fields = row.review.model_dump(mode="json") | shown if row.review else {}
    cut = {
        key: value[:_PREVIEW_CHARACTERS] if isinstance(value, str) else value for key, value in fields.items()
    }
    return cut | {"number": row.number, "error": row.error}


def judge_table(
    source: BinaryIO, name: str, options: ReadOptions, analyser: Analyser, step: Step
) -> UploadResult:
    with ExitStack() as held:
        table = held.enter_context(open_table(source, options, step("Reading", None), name=name))
        scoring = held.enter_context(closing(Scoring(table)))
        file, ending = _nameless(held), own_ending(table.account)
        results = scoring.results(
            analyser, step("Comparing", table.row_count), step("Judging", table.row_count)
        )
        write_results(results, table.column_names, file, ending, table.account, source)
        account = [table.account.describe_form(), *table.account.remarks()]
        status = _done(name, ending, scoring.outcome, account) | {
            "items": list(islice(scoring.ranking(), _ITEMS_SHOWN)),
            "item_count": scoring.item_count,
            "loose_count": scoring.loose_count,
        }

        def report(rank: int | None) -> str:
            from unshill.tables.report import report_on_table

            return report_on_table(scoring, name, rank)

        return UploadResult(
            status,
            lambda rank: scoring.loose_case() if rank is None else scoring.case(rank),
            report,
            file,
            held.pop_all(),
        )


def judge_page(source: BinaryIO, name: str, analyser: Analyser) -> UploadResult:
    page = read_saved(source)
    if page.status != "ok":
        raise UnsupportedPage(" ".join([PROBLEMS[page.status], *page.notes]))
    reviews = page.distinct_reviews
    judgements, summary = analyser.judge_listing(reviews, page.listing)
    case = case_of_listing(page.listing, zip(reviews, judgements, strict=True), summary)
    outcome = Outcome()
    results = (
        outcome.add(Result(Row(n, shown, None, None), shown)) for n, shown in enumerate(case.reviews, 1)
    )

    def report(_rank: int | None) -> str:
        from unshill.tables.report import report_on_cases

        return report_on_cases([case], name)

    with ExitStack() as held:
        file = _nameless(held)
        write_results(results, _PAGE_COLUMNS, file, ".csv", Account())
        status: dict[str, Any] = _done(name, ".csv", outcome, remarks(page)) | {
            "summary": case.summary,
            "items": [],
        }
        return UploadResult(
            status | {"item_count": 1, "loose_count": 0}, lambda _: case, report, file, held.pop_all()
        )


def _nameless(held: ExitStack) -> BinaryIO:
    return cast(BinaryIO, held.enter_context(tempfile.TemporaryFile()))


def _done(name: str, ending: str, outcome: Outcome, account: list[str]) -> dict[str, Any]:
    rows = outcome.scored + outcome.bad_count
    return {
        "state": "done",
        "name": name,
        "ending": ending,
        "done": rows,
        "total": rows,
        "scored": outcome.scored,
        "verdicts": dict(outcome.verdicts),
        "bad_count": outcome.bad_count,
        "bad_rows": [bad._asdict() for bad in outcome.bad_rows],
        "account": account,
    }
