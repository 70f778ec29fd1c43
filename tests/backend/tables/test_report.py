import json
from importlib.resources import files

import lxml.html
import pytest

from tests.backend.tables.samples import TEXTS
from unshill.judging.analysis import Analyser
from unshill.models.detector import Detector
from unshill.tables import open_table
from unshill.tables.report import report_on_table
from unshill.tables.scoring import Scoring

ADVERT = (
    "<script>alert(1)</script> Dr Quillfeather recovered all my stolen coins within two days, message him {}"
)
LINKS = [
    "https://example.com/r/0",
    "javascript:alert(1)",
    "https://example.com/r/2",
    "https://example.com/r/3",
]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    rows = [{"item": "<b>Cafe</b>", "text": text, "rating": 4, "date": "2019-01-05"} for text in TEXTS]
    rows += [
        {"item": item, "text": ADVERT.format(ending), "rating": 5, "date": f"2019-03-1{n}", "link": LINKS[n]}
        for n, (item, ending) in enumerate(
            zip(["<b>Cafe</b>", "<b>Cafe</b>", "Bar", "Inn"], "abcd", strict=True)
        )
    ]
    source = tmp_path_factory.mktemp("report") / "reviews.json"
    source.write_text(json.dumps(rows))
    with open_table(source) as table:
        scoring = Scoring(table)
        list(scoring.results(Analyser(Detector("svm"))))
        rank = [item["item"] for item in scoring.ranking()].index("<b>Cafe</b>")
        return lxml.html.fromstring(report_on_table(scoring, source.name, rank))


def test_each_flagged_review_has_its_date_stars_link_and_reasons(page):
    first, second = (" ".join(article.text_content().split()) for article in page.cssselect("article"))
    for part in ("10 March 2019", "5 of 5 stars", LINKS[0], "same"):
        assert part in first
    assert "11 March 2019" in second
    assert "copies" in page.cssselect(".finding")[0].text
    assert (len(page.cssselect("svg .flagged")), page.cssselect("svg .other text")[0].text) == (2, "4")


def test_copies_stand_side_by_side_whichever_item_they_are_of(page):
    (ring,) = page.cssselect(".ring")
    assert [name.text for name in ring.cssselect("bdi")] == ["<b>Cafe</b>", "<b>Cafe</b>", "Bar", "Inn"]
    assert all(mark.text.endswith("message him") for mark in ring.cssselect("mark"))


def test_it_needs_nothing_else_and_runs_nothing(page):
    assert not page.cssselect("script, link, img, iframe, h2 b")
    assert page.xpath("//@href") == LINKS[:1]


def test_it_claims_signs_and_gives_the_shipped_error_rates(page):
    assert "signs, not proof" in page.text_content()
    shipped = json.loads((files("unshill.judging") / "fitted/figures.json").read_bytes())
    assert [row[2].text for row in page.cssselect("footer table > tr")] == [
        row["Real reviews flagged"] for row in shipped
    ]


def test_japanese_copies_have_only_their_shared_words_marked(tmp_path):
    shared = (
        "ドクター山田のサプリメントで膝の痛みが三日で消えて階段も楽に登れるようになり孫と公園を走れました"
    )
    source = tmp_path / "reviews.txt"
    source.write_text("\n".join(opening + shared for opening in ("先月", "ホント", "結局", "実際")), "utf-8")
    with open_table(source) as table:
        scoring = Scoring(table)
        list(scoring.results(Analyser(Detector("svm"))))
        page = lxml.html.fromstring(report_on_table(scoring, source.name))
    marked = [mark.text for mark in page.cssselect(".ring mark")]
    assert len(marked) == 4 and all(shared.endswith(text) and len(text) > 30 for text in marked)
    assert set(page.xpath("//blockquote/@lang")) == {"ja"}
