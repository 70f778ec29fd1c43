"""The evidence report: one HTML file that needs nothing else, to print or to send to a site."""

import datetime
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from unshill import __version__
from unshill.core.reviews import FLAGGED
from unshill.judging.words import spaced
from unshill.models import card
from unshill.tables.account import counted
from unshill.tables.cases import Case
from unshill.tables.report.timeline import timeline
from unshill.tables.scoring import Scoring
from unshill.tables.wording import VERDICTS, chance, percent, summary_sentences

Shown = dict[str, Any]

_MOST_ITEMS = 20
_MOST_REVIEWS = 300
_COPIES_SHOWN = 6
_WORD = re.compile(r"\w+(?:['’]\w+)?")


def report_on_cases(
    cases: Sequence[Case],
    source: str | None = None,
    copies: Mapping[str, list[Shown]] | None = None,
    more: int = 0,
) -> str:
    """`copies` has reviews by ring, where a ring reaches beyond its case. `more` cases are left out."""
    return _template().render(
        sections=[_section(case, copies or {}) for case in cases],
        source=source,
        more=more,
        today=datetime.date.today().isoformat(),
        version=__version__,
        verdict_rates=json.loads((files("unshill.judging") / "fitted/figures.json").read_bytes()),
        text_rates=card.figures()["levels"]["standard"],
    )


def report_on_table(scoring: Scoring, source: str, rank: int | None = None) -> str:
    """On the item of this rank, or else on the items and rows in which something was found."""
    ranks = [rank or 0]
    if rank is None:
        flagged = (item["likely_fake"] + item["suspicious"] for item in scoring.ranking())
        ranks = [number for number, count in enumerate(flagged) if count] or [0][: scoring.item_count]
    cases = [scoring.case(number) for number in ranks[:_MOST_ITEMS]]
    if rank is None and scoring.loose_count:
        cases.append(scoring.loose_case())
    rings = {review["ring"] for case in cases for review in case.reviews if review["ring"]}
    return report_on_cases(cases, source, scoring.copies(rings), max(len(ranks) - _MOST_ITEMS, 0))


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters.update(day=_day, chance=chance, percent=percent, counted=counted, rate=_rate)
    environment.tests["address"] = lambda link: bool(re.match("https?://", link or ""))
    return environment.get_template("report.html", globals={"VERDICTS": VERDICTS})


def _section(case: Case, copies: Mapping[str, list[Shown]]) -> dict[str, Any]:
    flagged = sorted(_once(r for r in case.reviews if r["verdict"] in FLAGGED), key=lambda r: r["date"] or "")
    shown = flagged[:_MOST_REVIEWS]
    rings: defaultdict[str, list[Shown]] = defaultdict(list)
    for review in case.reviews:
        if review["ring"]:
            rings[review["ring"]].append(review)
    members = (
        _once([*rings[ring][: _COPIES_SHOWN // 2], *copies.get(ring, []), *rings[ring]])
        for ring in dict.fromkeys(review["ring"] for review in shown if review["ring"])
    )
    if case.summary:
        finding, details = case.summary["finding"]["text"], summary_sentences(case.summary)
    else:
        finding = f"Signs of planting were found in {len(flagged):,} of {counted(case.total or 0, 'review')}."
        details = ["These rows name no product or business, so they were compared only for copies."]
    return {
        "case": case,
        "finding": finding,
        "details": details,
        "timeline": timeline(case.reviews),
        "flagged": shown,
        "unlisted": len(flagged) - len(shown),
        "numbers": {review["id"]: number for number, review in enumerate(shown, 1)},
        "rings": [_side_by_side(ring[:_COPIES_SHOWN]) for ring in members if len(ring) > 1],
    }


def _once(reviews: Iterable[Shown]) -> list[Shown]:
    return list({review["id"]: review for review in reviews}.values())


def _pieces(text: str) -> list[str]:
    """Words at the odd places, also in a script without spaces, and what lies between them at the even."""
    pieces, end = list[str](), 0
    for word in _WORD.findall(spaced(text)):
        start = text.index(word, end)
        pieces += text[end:start], word
        end = start + len(word)
    return [*pieces, text[end:]]


def _side_by_side(ring: Sequence[Shown]) -> list[tuple[Shown, list[tuple[str, bool]]]]:
    """Each review with its text in pieces, and whether another of the ring has that piece too."""
    pieces = [_pieces(review["text"]) for review in ring]
    triples = [
        list(zip(*(map(str.casefold, own[start::2]) for start in (1, 3, 5)), strict=False)) for own in pieces
    ]
    compared = []
    for number, (review, own) in enumerate(zip(ring, pieces, strict=True)):
        others = set().union(*triples[:number], *triples[number + 1 :])
        shared = {
            2 * at + step
            for at, triple in enumerate(triples[number])
            if triple in others
            for step in range(1, 6)
        }
        runs = groupby(enumerate(own), lambda piece, shared=shared: piece[0] in shared)  # type: ignore[misc]
        compared.append((review, [("".join(text for _, text in run), is_shared) for is_shared, run in runs]))
    return compared


def _day(iso: str) -> str:
    date = datetime.date.fromisoformat(iso)
    return f"{date.day} {date:%B %Y}"


def _rate(share: float) -> str:
    return f"{share:.2%}" if share < 0.01 else f"{share:.1%}"
