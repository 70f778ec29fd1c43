import pytest

from tests.backend.judging.test_other_languages import COPIES, STOCK
from tests.backend.server.helpers import ASSISTANT, block, plain_blocks

PITCH = f"{ASSISTANT} Buy the [product name]!"


def test_score_answers_in_english_unless_the_body_asks(backend):
    def first_reason(**more):
        body = {"reviews": [{"text": PITCH}]} | more
        answer = backend.anonymous.post("/api/v1/score", json=body, headers={"Accept-Language": "de"})
        return answer.json["reviews"][0]["reasons"][0]

    english, portuguese = first_reason(), first_reason(language="pt-BR")
    assert english["text"].startswith("It has a leftover")
    assert portuguese["text"].startswith("Contém um resquício")
    assert portuguese | {"text": english["text"]} == english == first_reason(language="tlh")


def test_a_pages_badges_and_summary_follow_its_language_and_the_dashboard_stays_english(backend):
    answer = backend.visit([block("RPITCH", PITCH), *plain_blocks()], language="fr")
    assert answer["reviews"][0]["reasons"][0]["text"].startswith("Il contient une trace")
    assert answer["summary"]["finding"]["text"] == "Un de ces avis semble fabriqué."
    assert answer["summary"]["main_reasons"][0]["text"].startswith("Traces")
    stored = backend.ok("GET", "admin/listing", query_string={"id": answer["listing"]["id"]})
    assert stored["summary"]["finding"]["text"] == "One of these reviews looks planted."


@pytest.mark.parametrize("language", ["de", "ja"])
def test_a_copy_is_found_in_the_history_and_a_stock_phrase_is_none(backend, language):
    for n in range(4):
        blocks = [block(f"RCOPY{n}", COPIES[language][0]), block(f"RSTOCK{n}", STOCK[language])]
        answer = backend.visit(blocks, f"https://www.amazon.com/dp/B0KETTLE0{n}")
    reposted = [any(told["code"] == "reposted" for told in review["reasons"]) for review in answer["reviews"]]
    assert reposted == [True, False]
