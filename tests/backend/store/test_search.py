import pytest

from tests.backend.server.helpers import block

NAMES = ["Café Größe", "Clyde’s Smørrebrød", "Joe's 12\" pan (2)", "电热水壶", "ＡＢＣ İzmir 100%"]


@pytest.fixture
def search(quick):
    for number, name in enumerate(NAMES):
        quick.visit([block("RONE", "Fine")], f"https://www.amazon.com/dp/B0ITEM000{number}", name=name)

    def found(words):
        listings = quick.ok("GET", "admin/listings", query_string={"search": words})["listings"]
        return sorted(NAMES.index(listing["name"]) for listing in listings)

    return found


def test_a_search_ignores_accents_case_and_the_kind_of_apostrophe(search):
    wanted = {
        0: ["cafe", "CAFÉ", "cafe\u0301", "grosse caf", "b0item0000"],
        1: ["clyde's", "Clyde’s", "clyde´s", "clydes", "smorrebrod"],
        2: ["joe’s", '12"', "(2)"],
        3: ["热水", "壶"],
        4: ["abc", "izmir", "%"],
    }
    for number, searches in wanted.items():
        assert {words: search(words) for words in searches} == {words: [number] for words in searches}
    assert search("cafe pan") == search("_") == search("hu") == []
    assert search("\0") == [0, 1, 2, 3, 4]
