import dataclasses
import json

import pytest

from tests.scraper.pages import INDEX, fixture
from unshill_scraper import read_page


def as_json(record):
    return json.loads(json.dumps(dataclasses.asdict(record), default=str))


@pytest.mark.parametrize("name", INDEX)
@pytest.mark.parametrize("with_url", [True, False])
def test_page_reads_as_its_index_entry(name, with_url):
    html, url = fixture(name)
    expected = INDEX[name]
    page = read_page(html.encode(), url if with_url else None)
    assert page.status == expected["status"]
    if expected["listing"]:
        assert as_json(page.listing).items() >= expected["listing"].items()
    else:
        assert page.listing is None
    for review, fields in zip(page.reviews, expected["reviews"], strict=True):
        assert review.model_dump(mode="json", include=set(fields)) == fields | {
            "id": fields["id"] or review.key
        }
