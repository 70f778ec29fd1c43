"""Seeded property tests: whatever comes in, the answer is a result or a clear refusal."""

import gzip
import json
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.backend.server.helpers import ASSISTANT, KETTLE, PLAIN, Backend, block, plain_blocks
from tests.scraper.pages import INDEX, as_sent, fixture
from unshill.core.reviews import Review
from unshill.core.text import normalise
from unshill.store.reports import Order
from unshill.tables.options import Format
from unshill_scraper import UnsupportedPage, read_page

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

KETTLE_ID = "amazon.com:B0KETTLE01"
AWKWARD = [
    "\0",
    "\ud83d",
    '"',
    "%",
    "*",
    "<br>",
    "&amp;",
    "&#x110000;",
    "\u202e",
    "İß",
    "\r\n",
    " ",
    "-",
    "../",
]
PIECES = st.text(st.characters(exclude_categories=()), max_size=12) | st.sampled_from(AWKWARD + PLAIN[:2])
TEXT = st.lists(PIECES, max_size=4).map("".join) | st.sampled_from([KETTLE, ASSISTANT])
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=4,
)
DATE = st.dates().map(str) | st.sampled_from(["0001-01-01", "9999-12-31"])
COUNT = st.sampled_from([0, 1, 10**9])
ROW = st.fixed_dictionaries(
    {"text": TEXT},
    optional={"date": DATE, "item": st.just("a"), "rating": st.floats(1, 5), "reviewer_reviews": COUNT},
) | st.dictionaries(st.sampled_from(list(Review.model_fields)), ANYTHING, max_size=3)
ROWS = st.lists(ROW, max_size=5)
BLOCK = st.builds(block, st.just("RPLAIN1") | TEXT, TEXT, st.integers(0, 6), DATE | TEXT)
PAGE = {
    "url": st.just(KETTLE) | TEXT.map("https://www.yelp.com/biz/{}".format),
    "blocks": st.lists(TEXT | BLOCK | st.sampled_from(as_sent("yelp-2025.html")[1]), max_size=4),
    "facts": st.lists(TEXT.map('<h1 id="productTitle">{}</h1>'.format), max_size=2),
    "state": st.dictionaries(st.sampled_from(["User:1", "Review:1"]), ANYTHING),
}
BODIES = {
    "api.score": {"reviews": ROWS},
    "api.page": PAGE,
    "api.grades": {"urls": st.lists(TEXT, max_size=3)},
    "api.correct": {"listing": st.just(KETTLE_ID), "review": st.just("RPLAIN1"), "fake": st.booleans()},
    "check.check": {"text": TEXT, "date": DATE},
    "browsers.offer": {"name": TEXT},
    "settings.change": {"history_days": st.integers(0, 36501), "sensitivity": st.just("keen")},
    "shell.login": {"code": TEXT},
}
QUERY_TEXT = TEXT.map(lambda text: text.encode(errors="surrogatepass"))
FILE_OPTIONS = {
    "format": st.sampled_from(get_args(Format)),
    "encoding": st.sampled_from(["utf-16", "cp1252", "idna", "rot13", "undefined", "unicode_escape", "\0"]),
    "delimiter": st.sampled_from([",", "\0", "\\", "é"]),
    "column_text": QUERY_TEXT,
    "label_column": QUERY_TEXT,
}
QUERY = st.fixed_dictionaries(
    {"name": st.sampled_from(["a.csv", "a.json", "a.xlsx", "a.html", "a.csv.gz"]) | QUERY_TEXT},
    optional={
        "id": st.just(KETTLE_ID) | QUERY_TEXT,
        "search": QUERY_TEXT,
        "order": st.sampled_from(get_args(Order)),
        "page": st.sampled_from([0, 1, 10**9, 10**30]),
        "client": QUERY_TEXT,
        "nonce": QUERY_TEXT,
    },
)
FILE = (
    ROWS.map(json.dumps)
    | st.lists(TEXT, max_size=4).map(lambda cells: "text,label\n" + ",maybe\n".join(cells))
    | BLOCK
).map(lambda content: content.encode(errors="surrogatepass"))
BYTES = (
    FILE | FILE.map(gzip.compress) | st.builds(bytes.__add__, st.sampled_from([b"", b"PK\3\4"]), st.binary())
)


@pytest.fixture(scope="module")
def backend(tmp_path_factory):
    started = Backend(tmp_path_factory.mktemp("any"), engine="svm")
    yield started
    started.service.close()


def check(response):
    with response:
        assert response.status_code < 500
        if response.status_code >= 400:
            assert response.json["error"]["message"]


def test_no_request_to_any_route_gives_a_5xx(backend):
    for rule in backend.app.url_map.iter_rules():
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            backend.visit(plain_blocks())
            try_route(backend, rule, method)


def try_route(backend, rule, method):
    fields = BODIES.get(rule.endpoint, {})
    takes_input = (
        fields or rule.arguments or rule.endpoint in ("listings.find", "listings.show", "api.health")
    )
    spoiled = st.dictionaries(st.sampled_from(list(fields) or [""]), ANYTHING, max_size=1)
    bodies = st.builds(dict.__or__, st.fixed_dictionaries(fields), spoiled)

    @settings(seeded, max_examples=30 if takes_input else 3)
    @given(bodies.map(json.dumps) | bodies.map(json.dumps) | BYTES, QUERY, st.text(max_size=9), PIECES)
    def sent(data, query, last_step, token):
        path = rule.rule.partition("<")[0] + (last_step if rule.arguments else "")
        options = {"method": method, "data": data, "content_type": "application/json"}
        check(backend.admin.open(path.replace("?", ""), query_string=query, **options))
        forged = f"Bearer admin.{token.encode(errors='replace').decode('latin-1')}"
        check(backend.client(forged).open(rule.rule.partition("<")[0], method=method))

    sent()


@settings(seeded, max_examples=80)
@given(BYTES, QUERY, st.lists(st.sampled_from(list(FILE_OPTIONS)), max_size=2), st.data())
def test_any_file_is_judged_or_its_fault_named(backend, content, query, options, data):
    query |= {option: data.draw(FILE_OPTIONS[option]) for option in options}
    check(backend.admin.post("/api/v1/admin/learning", data=content, query_string=query))
    check(backend.admin.post("/api/v1/admin/upload", data=content, query_string=query))
    if worker := backend.service.uploads._worker:
        worker.join()
    # Those are the words for a failure that nobody foresaw.
    assert "could not be judged" not in backend.ok("GET", "admin/upload").get("message", "")


@pytest.mark.parametrize("odd", ["<b {{ {}></b>", "<b a\1></b>", "<img>\1", "\1<img>a"])
def test_odd_markup_in_a_saved_page_costs_no_review(odd):
    blocks = "".join(plain_blocks()).replace("<i ", f"{odd}<i ", 1)
    assert [review.text for review in read_page(blocks, KETTLE).reviews] == PLAIN


def test_an_endless_character_reference_costs_no_badges(backend):
    endless = "&#" + "9" * 5000
    assert normalise(endless).isascii()
    assert all(backend.visit([block("RENDLESS", endless), *plain_blocks()])["reviews"])


@seeded
@given(TEXT)
def test_any_mix_of_markup_and_odd_characters_becomes_tidy_ascii(text):
    result = normalise(text)
    assert result.isascii() and result.isprintable()
    assert result == " ".join(result.split())


@settings(seeded, max_examples=60)
@given(
    st.sampled_from(list(INDEX)), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 300), TEXT), max_size=4)
)
def test_a_damaged_saved_page_gives_valid_reviews_or_a_refusal(name, damage):
    html, _ = fixture(name)
    for place, length, noise in damage:
        start = int(place * len(html))
        html = html[:start] + noise + html[start + length :]
    try:
        found = read_page(html.encode(errors="surrogatepass"))
    except UnsupportedPage as refusal:
        assert str(refusal)
    else:
        assert (found.status == "ok") == bool(found.distinct_reviews)
