"""Refusals at the stated limits, and work that grows no faster than the input. Nothing here reads a clock."""

import io
import json
import random
import sys
import tracemalloc
from functools import partial

import pytest

from tests.backend.server.helpers import ASSISTANT, KETTLE, PLAIN, block, page, plain_blocks
from unshill.core import limits
from unshill.tables import TableError, open_table
from unshill_scraper import UnsupportedPage, read_blocks, read_page
from unshill_scraper.elements import BLOCK_DEPTH
from unshill_scraper.general.infer import PAGE_DEPTH

YELP = "https://www.yelp.com/biz/noodles"
WORDS = " ".join([*PLAIN, ASSISTANT]).split()


def calls(run):
    counted = 0

    def count(_frame, event, _argument):
        nonlocal counted
        counted += event.endswith("call")

    sys.setprofile(count)
    try:
        run()
    finally:
        sys.setprofile(None)
    return counted


def peak_bytes(run):
    tracemalloc.start()
    try:
        run()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def nested(levels):
    """A review whose deepest tag is at this level."""
    return block("RDEEP", "WORDS").replace("WORDS", "<b>" * (levels - 2) + PLAIN[0] + "</b>" * (levels - 2))


def text(seed, words=40):
    return " ".join(random.Random(seed).choices(WORDS, k=words))


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("pages", page([""] * (limits.BLOCKS_PER_PAGE + 1)), f"{limits.BLOCKS_PER_PAGE} items"),
        ("pages", page(["a" * limits.BODY_BYTES]), "16 MB"),
        ("grades", {"urls": [KETTLE] * (limits.URLS_PER_CALL + 1)}, f"{limits.URLS_PER_CALL} items"),
        ("admin/check", {"text": "a" * (limits.TEXT_CHARACTERS + 1)}, f"{limits.TEXT_CHARACTERS} characters"),
    ],
    ids=["blocks", "body", "addresses", "text"],
)
def test_too_much_is_refused_before_any_of_it_is_judged(quick, path, body, named):
    data, replies = json.dumps(body), []
    work = calls(
        lambda: replies.append(
            quick.admin.post(f"/api/v1/{path}", data=data, content_type="application/json")
        )
    )
    assert (replies[0].status_code, replies[0].json["error"]["code"]) == (413, "too_large")
    assert named in replies[0].json["error"]["message"]
    assert work < calls(lambda: quick.visit(plain_blocks()))


def test_a_review_beyond_a_limit_costs_the_others_nothing(quick):
    long = "word " * (limits.TEXT_CHARACTERS // 5 + 1)
    odd = [
        nested(BLOCK_DEPTH + 1),
        block("RTEXT", long),
        block("RTITLE", "Fine").replace("<i ", f'<a data-hook="review-title">{long}</a><i '),
        block("RHUGE", "Fine") + " " * limits.BLOCK_CHARACTERS,
    ]
    usual = quick.visit(plain_blocks(), private=True)["reviews"]
    assert quick.visit(odd + plain_blocks())["reviews"] == [None] * len(odd) + usual
    assert all(quick.visit([nested(BLOCK_DEPTH), block("RFULL", long[: limits.TEXT_CHARACTERS])])["reviews"])


def test_nesting_is_given_up_at_the_limit():
    work = [calls(lambda n=n: read_blocks(KETTLE, ["<div>a" * n])) for n in (BLOCK_DEPTH + 1, 50_000)]
    assert work[1] < 2 * work[0]


def test_nesting_in_a_saved_page():
    blocks = [nested(BLOCK_DEPTH + 1), nested(BLOCK_DEPTH), *plain_blocks()]
    assert [bool(review) for review in read_page("".join(blocks), KETTLE).reviews] == [False] + [True] * 8
    for levels in (PAGE_DEPTH, 100_000):
        with pytest.raises(UnsupportedPage, match="nested more than 900 deep"):
            read_page("<div>" * levels + "".join(blocks), KETTLE)


def test_nesting_in_a_json_file():
    deep = io.BytesIO(b'[{"text": "Fine"}, ' + b"[" * 5000)
    with pytest.raises(TableError, match="nested more than 200 deep"), open_table(deep):
        pass


def test_a_banner_of_slashes_is_no_puzzle():
    with open_table(io.BytesIO(f"{'/' * 200}\n{PLAIN[0]}\n".encode())) as table:
        assert table.row_count == 2


def yelp_card(icons):
    stats = '<i class="icon--16-review">a</i>' * icons
    return f'<div class="user-passport-stats">{stats}</div><p class="comment__">{PLAIN[0]}</p>'


def rows(count, **more):
    return {"reviews": [{"text": text(n), **more} for n in range(count)]}


# By the multiple of the usual size.
GROWING = {
    "reviews on a page": lambda n: (
        "pages",
        page([block(f"RA{i}", text(i)) for i in range(13 * n)], private=True),
    ),
    "copies on a page": lambda n: (
        "pages",
        page([block(f"RA{i}", PLAIN[1]) for i in range(13 * n)], private=True),
    ),
    "length of a review": lambda n: ("pages", page([block("RAA", text(0, 300 * n))], private=True)),
    "nesting": lambda n: ("pages", page([nested(10 * n)], private=True)),
    "tags in a card": lambda n: ("pages", page([yelp_card(50 * n)], YELP, private=True)),
    "rows": lambda n: ("score", rows(30 * n)),
    "rows of one listing": lambda n: ("score", rows(30 * n, item="a", rating=5, date="2025-03-03")),
}


@pytest.mark.parametrize("name", GROWING)
def test_work_and_memory_grow_linearly(quick, name):
    usual, tenfold = (partial(quick.ok, "POST", *GROWING[name](n)) for n in (1, 10))
    tenfold()  # imports and caches are no part of it
    # A large listing is searched for copies by pairs of words as well. Squared growth would be 100 times.
    for cost in (calls, peak_bytes):
        assert cost(tenfold) < 20 * cost(usual), cost.__name__


def test_the_work_of_a_saved_page_grows_linearly():
    usual, tenfold = (partial(read_page, "".join(plain_blocks()) * n, KETTLE) for n in (2, 20))
    usual()
    for cost in (calls, peak_bytes):
        assert cost(tenfold) < 12 * cost(usual), cost.__name__
