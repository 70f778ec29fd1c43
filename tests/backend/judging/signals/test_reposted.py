from tests.backend.judging.listing import TEXTS, codes, judge, ordinary, verdicts
from unshill.core.reviews import Review
from unshill.judging.evidence import Copies, Elsewhere


def copied(index, others=1):
    return Elsewhere({index: Copies("ring", others)})


def test_text_seen_on_another_listing_is_suspicious():
    results = judge(ordinary(), elsewhere=copied(1, 2))
    assert verdicts(results)[:3] == ["no_signs", "suspicious", "no_signs"]
    assert codes(results[1])[0] == "reposted"


def test_one_repost_is_suspicious_only_if_it_is_known_to_be_by_someone_else():
    unknown, known = (
        judge([Review(text=TEXTS[1], reviewer=who)], elsewhere=copied(0))[0] for who in (None, "a")
    )
    assert (unknown.verdict, known.verdict, codes(unknown)[0]) == ("no_signs", "suspicious", "reposted")


def test_a_stock_phrase_is_not():
    assert verdicts(judge([Review(text="Great product, works as described.")], elsewhere=copied(0))) == [
        "no_signs"
    ]


def test_two_sorts_of_copying_are_one_kind_of_evidence():
    pair = [Review(text=TEXTS[5], id=name) for name in "ab"]
    result = judge(pair, elsewhere=copied(0))[0]
    assert {"near_copy", "reposted"} <= set(codes(result))
    assert result.verdict == "suspicious"
