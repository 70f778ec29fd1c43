import csv
import json

import pytest

from unshill.core.reviews import Review
from unshill.judging.analysis import Analyser
from unshill.judging.rows import judge_rows
from unshill.models.detector import Detector
from unshill.tables import TableError, csv_cell, open_table, score_file, scoring

TEXTS = [
    "The left hinge squeaks so badly that my neighbour knocked to ask if we had bought a parrot, no joke",
    "Arrived tuesday, box was crushed but the thing inside was ok. Took me an hour to put together on my own",
    "Fine.",
]


@pytest.fixture(scope="module")
def analyser():
    return Analyser(Detector("svm"))


class Recording(Analyser):
    def __init__(self):
        super().__init__(Detector("svm"))
        self.batches = []

    def read(self, reviews):
        self.batches.append(reviews)
        return super().read(reviews)


def test_scattered_listings_are_judged_whole_and_come_out_in_order(tmp_path, analyser, monkeypatch):
    monkeypatch.setattr(scoring, "BATCH_ROWS", 4)
    records = [
        {"id": str(n), "text": TEXTS[n % 3], "item": ("a", "b", None, "c", None)[n % 5], "rating": n % 4 + 1}
        for n in range(30)
    ]
    source = tmp_path / "reviews.json"
    source.write_text(json.dumps(records))
    recording, progress = Recording(), []
    with open_table(source) as table:
        judged = [judgement for _, judgement in scoring.judge_table(table, recording, progress.append)]
    assert judged == judge_rows(analyser, [Review(**record) for record in records])
    assert max(map(len, recording.batches)) == 6
    assert progress == sorted(progress)
    assert progress[-1] == 30


def test_the_result_keeps_the_users_columns_and_bad_rows(tmp_path, analyser):
    source, destination = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text(f"=Shop;Body;Stars;verdict\nCafé;=1+1;5;mine\n@b;Fine;11;\nc;{TEXTS[1]};4;\n", "utf-8")
    outcome = score_file(source, destination, analyser)
    assert (outcome.scored, outcome.bad_count, outcome.bad_rows[0].number) == (2, 1, 3)
    header, first, bad, last = csv.reader(destination.read_text("utf-8-sig").splitlines())
    assert header[:5] == ["'=Shop", "Body", "Stars", "input_verdict", "verdict"]
    assert first[:5] == ["Café", "'=1+1", "5", "mine", "not_judged"]
    assert bad[:3] == ["'@b", "Fine", "11"]
    assert bad[-1].startswith("Row 3: Stars '11'")
    assert 0 < float(last[header.index("fake_probability")]) < 1


def test_a_failure_leaves_an_earlier_result_alone(tmp_path, analyser):
    source, destination = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text("text\nFine\n")
    destination.write_text("earlier")

    def interrupt(_rows):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        score_file(source, destination, analyser, on_progress=interrupt)
    assert destination.read_text() == "earlier"
    assert set(tmp_path.iterdir()) == {source, destination}
    with pytest.raises(TableError, match="cannot be written"):
        score_file(source, tmp_path / "missing" / "out.csv", analyser)


@pytest.mark.parametrize("text", ["=A1", "+1+1", "-1+1", "@SUM(A1)", "\t=A1", "\r=A1", " =A1", "＝A1"])
def test_no_cell_is_a_formula(text):
    assert csv_cell(text) == f"'{text}"


def test_other_cells_are_left_as_they_are():
    assert list(map(csv_cell, ["a=b", -2.5, "-3", None, True, ["é"]])) == [
        "a=b",
        "-2.5",
        "-3",
        "",
        "true",
        '["é"]',
    ]
