"""A tiny twin of `unshill-train evidence`, on made-up data with known patterns."""

import csv
import gzip
import json
import random

import pytest
from click.testing import CliRunner

from tests.backend.judging.listing import day
from unshill.core.languages import ENGLISH
from unshill.judging.weights import BACKGROUND, FITTED
from unshill_training.evidence.cli import evidence
from unshill_training.evidence.rewording import reword

WORDS = [word for word in ENGLISH.rarity if word.isalpha()][:1500]
rng = random.Random(0)


def prose(stars=3):
    words = rng.choices(WORDS, k=30)
    return " ".join(words) + {1: ". Dreadful.", 5: ". Splendid."}.get(stars, ".")


def write(folder, name, rows):
    path = folder / f"{name}.gz"
    path.parent.mkdir(exist_ok=True)
    with gzip.open(path, "wt", encoding="utf-8", newline="") as file:
        if name.endswith("csv"):
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        else:
            file.writelines(json.dumps(row) + "\n" for row in rows)


def authorship():
    people = [{"text": prose(stars), "rating": stars, "label": "human"} for stars in (1, 5) * 60]
    rewrites = [
        {"text": reword(row["text"], 0.3, prose(), rng), "label": "machine", "kind": "rewrite", "group": n}
        for n, row in enumerate(people[:5])
        for _ in range(4)
    ]
    fresh = [{"text": prose(), "label": "machine", "kind": "fresh"} for _ in range(15)]
    return people + rewrites + fresh


def yelp_row(n):
    """Yelp's filter here goes for new accounts and for one-star ratings."""
    new, stars = rng.random() < 0.3, rng.choice([1, 3, 4, 4, 5, 5])
    return {
        "item": n % 20,
        "reviewer": n if new else -rng.randrange(1, 30),
        "date": day(rng.choice([0, rng.randrange(365)])),
        "rating": stars,
        "reviewer_reviews": 1 if new else rng.randrange(2, 200),
        "reviewer_friends": rng.randrange(3 if new else 50),
        "label": "filtered" if rng.random() < 0.05 + 0.5 * new + 0.4 * (stars == 1) else "recommended",
    }


def product(bought):
    return {
        "label": "bought-reviews" if bought else "control",
        "n_of_reviews": rng.randrange(20, 900),
        "avg_review_rating": rng.uniform(3.5, 4.8),
        "share_1star": rng.uniform(0, 0.2),
        "share_5star": rng.uniform(0.4, 0.7) + 0.1 * bought,
    }


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    held_back = [{"text": prose() + " Zyzzyva.", "rating": 5, "label": "human"} for _ in range(20)]
    for split, extra in {
        "train": held_back,
        "dev": [],
        "test-unseen-2": [],
        "more-train": [],
        "test": held_back,
        "test-unseen": [],
    }.items():
        write(folder, f"authorship/{split}.jsonl", authorship() + extra)
    listings = [
        {"item": n % 6, "text": prose(), "rating": 4, "date": "2012-02-29", "verified": n % 8 != 0}
        for n in range(84)
    ]
    wild = [
        row | {"text": row["text"] if n % 4 else "Fine.", "date": "2023-05-01", "source": "made-up"}
        for n, row in enumerate(listings)
    ]
    write(folder, "wild.jsonl", wild)
    write(folder, "listings.jsonl", listings)
    for name in ("zip", "profiles-hotel", "profiles-restaurant"):
        write(folder, f"yelp-filter/{name}.csv", [yelp_row(n) for n in range(600)])
    write(folder, "amazon-products.csv", [product(n % 2) for n in range(200)])
    foreign = {"text": "Sehr gut.", "label": "human", "language": "de", "source": "made-up"}
    write(folder, "other-languages.jsonl", [foreign])
    german = (f"Kessel {prose()}" for _ in range(12))
    write(folder, "languages/train.jsonl", [foreign | {"text": text} for text in german])
    for name in ("li2014", "yelp-filter/text"):
        write(
            folder,
            f"{name}.jsonl",
            [{"text": prose(), "label": label} for label in ("deceptive", "truthful") * 5],
        )
    return folder


def run(*arguments):
    return CliRunner().invoke(evidence, list(map(str, arguments)), catch_exceptions=False)


def test_languages_fits_a_table_in_which_stock_words_are_common(data, tmp_path):
    result = run("languages", "--data", data, "--out", tmp_path, "--page", tmp_path / "none", "--trials", 2)
    rarity = json.loads((tmp_path / "de" / "rarity.json").read_text())
    assert (rarity["kessel"], rarity["liefer"]) == (0.1, 1.5)
    assert "| de | 13 | 0 | 0 | 0 | 0 | 0 |" in result.stdout


def test_fit_learns_the_patterns_and_nothing_from_test_texts(data, tmp_path):
    assert run("fit", "--data", data, "--out", tmp_path).exit_code == 0
    weights, rarity, sentiment = (
        json.loads((tmp_path / f"{name}.json").read_text())
        for name in ("weights", "en/rarity", "en/sentiment")
    )
    assert {name: set(part) for name, part in weights.items()} == {
        name: set(part) for name, part in FITTED.items()
    }
    assert weights["profile"]["reviews"]["reviews"] < 0
    assert weights["behaviour"]["stars_below"] > 0
    assert weights["rating_pattern"]["five_stars"] > 0
    assert sentiment["dreadful"] < 0 < sentiment["splendid"]
    assert "splend" in rarity
    assert "zyzzyv" not in rarity


def test_report_rewrites_only_the_table(data, tmp_path):
    page = tmp_path / "verdicts.md"
    page.write_text("Before\n<!-- figures -->\nstale\n<!-- /figures -->\nAfter\n")
    result = run(
        "report", "--data", data, "--engine", "svm", "--page", page, "--out", tmp_path, "--trials", 10
    )
    assert page.read_text() == f"Before\n<!-- figures -->\n{result.stdout}<!-- /figures -->\nAfter\n"
    figures = {row["Listing"]: row for row in json.loads((tmp_path / "figures.json").read_text())}
    assert figures["Eight short unverified five-stars in a day"]["Added reviews flagged"] == "100.0%"
    assert figures["As it is"]["C or worse"] == "0.0%"


def test_the_background_is_counted(data, tmp_path):
    run("background", "--data", data, "--pages", tmp_path, "--engine", "svm", "--out", tmp_path)
    found = json.loads((tmp_path / "background.json").read_text())
    assert set(found) == set(BACKGROUND)
    assert (found["brief"], found["stars"]["4"]) == ([0.25, 0], 1)
    assert found["unverified"] == pytest.approx(0.26, abs=0.01)


def test_a_missing_data_set_is_named(tmp_path):
    result = run("fit", "--data", tmp_path, "--out", tmp_path)
    assert result.exit_code == 1
    assert "train.jsonl.gz is missing" in result.stderr
