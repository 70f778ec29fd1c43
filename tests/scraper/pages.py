import json
from pathlib import Path

from unshill_scraper.addresses import locate
from unshill_scraper.saved import parse_document
from unshill_scraper.trim import trim

FOLDER = Path(__file__).parents[1] / "fixtures" / "pages"
INDEX = {entry["file"]: entry for entry in json.loads((FOLDER / "index.json").read_bytes())}


def fixture(name):
    """The page's HTML and URL."""
    return (FOLDER / name).read_text(encoding="utf-8"), INDEX[name]["url"]


def as_sent(name):
    """The arguments of read_blocks."""
    html, url = fixture(name)
    return url, *trim(parse_document(html), locate(url).site)
