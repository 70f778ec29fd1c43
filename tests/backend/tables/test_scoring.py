import json

import pytest

from tests.backend.tables.samples import TEXTS
from unshill.core.reviews import Review
from unshill.judging import rows
from unshill.judging.across import survey
from unshill.judging.analysis import Analyser
from unshill.models.detector import Detector
from unshill.tables import open_table, spool, table
from unshill.tables.scoring import Scoring

RECORDS = [
    {"id": str(n), "text": TEXTS[n % 3], "item": ("a", "b", None, "c", None)[n % 5], "rating": n % 4 + 1}
    for n in range(30)
]


class Recording(Analyser):
    def __init__(self):
        super().__init__(Detector("svm"))
        self.batches = []

    def read(self, reviews):
        self.batches.append(reviews)
        return super().read(reviews)


@pytest.fixture
def source(tmp_path):
    (tmp_path / "reviews.json").write_text(json.dumps([*RECORDS, 7]))
    return tmp_path / "reviews.json"


def test_a_file_too_large_for_memory_gets_what_a_script_gets(source, monkeypatch):
    expected = rows.judge_rows(Recording(), [Review(**record) for record in RECORDS])
    monkeypatch.setattr(rows, "BATCH_ROWS", 4)
    monkeypatch.setattr(table, "_READY_ROWS", 3)
    monkeypatch.setattr(spool, "_IN_MEMORY_BYTES", 100)
    recording, progress = Recording(), []
    with open_table(source) as opened:
        *good, bad = Scoring(opened).results(recording, on_judged=progress.append)
    assert [judgement for _, judgement in good] == [judgement.as_dict() for judgement in expected]
    assert (bad.row.number, bad.judgement) == (31, None)
    assert max(map(len, recording.batches)) == 6
    assert progress == sorted(progress)
    assert progress[-1] == 31


def test_a_huge_listing_is_judged_in_periods_and_ranked_once(source, monkeypatch):
    monkeypatch.setattr(survey, "LARGEST_LISTING", 4)
    with open_table(source) as opened:
        scoring = Scoring(opened)
        assert sum(judgement is not None for _, judgement in scoring.results(Recording())) == 30
        assert sorted((item["item"], item["seen"]) for item in scoring.ranking()) == [
            ("a", 3),
            ("b", 3),
            ("c", 3),
        ]
        assert "judged in 2 periods" in opened.account.remarks()[0]
