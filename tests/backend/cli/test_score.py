import json
import os
import re

import pytest
from click.testing import CliRunner

from tests.backend.tables.samples import FILES
from unshill.cli import main
from unshill.judging.summary import Summary

JUDGEMENT = {"fake_probability", "ai_probability", "ai_written", "verdict", "reasons", "engine"}


def score(content, *arguments):
    return CliRunner().invoke(
        main, ["score", "--engine", "svm", *arguments], input=content, catch_exceptions=False
    )


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_one_line_per_row_with_the_users_columns(tmp_path, monkeypatch):
    monkeypatch.setenv("UNSHILL_HOME", str(tmp_path / "home"))
    result = score("id,text,shop,reviewer_reviews,reviewer_friends\na,,x,,\nb,,y,1,0\n", "-", "--json")
    unknown, profile_only = lines(result)
    assert result.exit_code == 0
    assert "item from 'shop'" in result.stderr
    assert unknown.keys() >= JUDGEMENT
    assert (unknown["id"], unknown["shop"], unknown["verdict"]) == ("a", "x", "not_judged")
    assert profile_only["ai_probability"] is None
    assert 0 < profile_only["fake_probability"] < 1
    assert not list(tmp_path.iterdir())


def test_a_bad_row_is_named_and_the_others_are_judged():
    result = score("text,rating\nGood,5\nGood,4,too many\nGood,fifty\n", "--json")
    first, bad, last = lines(result)
    assert first.keys() & last.keys() >= JUDGEMENT
    assert (bad["row"], bad["rating"]) == (3, "4")
    assert "3 cells" in bad["error"]
    assert "Row 3: it has" in result.stderr
    assert "1 unreadable cell in 'rating', such as 'fifty' in row 4" in result.stderr
    assert result.exit_code == 1


def test_a_file_that_cannot_be_read_prints_no_rows():
    result = score("text,date\nGood,\nGood,3/4/2025\n", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "--date-order" in result.stderr


def test_review_text_is_never_markup_or_an_escape():
    result = score(json.dumps([{"text": "[/red] :smile: \x1b[2J \x9b1m \u202eok"}]))
    assert "[/red] :smile: [2J 1m ok" in result.stdout
    assert "1 not judged" in result.stdout


def test_options_reach_the_reader(tmp_path):
    output = tmp_path / "out.csv"
    result = score("Avis#Note\nBien#4\n", "--column", "text=Avis", "--delimiter", "#", "-o", str(output))
    assert result.exit_code == 0
    assert output.read_text("utf-8-sig").splitlines()[1].startswith("Bien,4,not_judged")


def test_the_input_is_never_overwritten(tmp_path):
    source = tmp_path / "reviews.csv"
    source.write_text("text\nGood\n")
    assert score(None, str(source), "-o", str(source)).exit_code == 2
    assert score(source.read_bytes(), "-o", str(source)).exit_code == 2
    assert source.read_text() == "text\nGood\n"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_a_file_that_is_replaced_keeps_its_mode_and_its_links(tmp_path):
    output, link = tmp_path / "out.csv", tmp_path / "link.csv"
    output.touch(0o600)
    link.symlink_to(output)
    assert score("text\nGood\n", "-o", str(link)).exit_code == 0
    assert (output.stat().st_mode & 0o777, "Good" in output.read_text("utf-8")) == (0o600, True)


def two_cafes():
    """The quiet one comes first in the file."""
    header, *rows = (FILES / "one-star-bomb.csv").read_text().splitlines()
    quiet = [f"Quiet,Visit number {n} was fine and the soup was hot,4,2019-0{n}-01" for n in range(1, 9)]
    return "\n".join([header, *quiet, *rows])


def test_items_are_ranked():
    attacked, quiet = lines(score(two_cafes(), "--by-item", "--json"))
    assert attacked.keys() == {"item", *Summary.__match_args__}
    assert (attacked["item"], attacked["grade"], attacked["direction"]) == ("cafe", "F", "attacked")
    assert (quiet["item"], quiet["seen"]) == ("Quiet", 8)
    for arguments in ([], ["--by-item"]):
        printed = score(two_cafes(), *arguments).stdout
        assert re.search(rf"F +12 of 20 +attacked +cafe\n +{attacked['finding']['text']}\n.* Quiet", printed)


def test_a_file_may_be_one_listing():
    content = (FILES / "one-star-bomb.csv").read_text().replace("item,", "x,", 1)
    assert "--one-item" in score(content, "--by-item").stderr
    rows = lines(score(content, "--one-item", "--json"))
    assert len({row["burst"] for row in rows[8:]} - {None}) == 1
    assert "looks attacked" in score(content, "--one-item").stdout


def test_a_report_on_the_file_or_on_one_item(tmp_path):
    report = tmp_path / "report.html"
    assert score(two_cafes(), "--report", str(report)).exit_code == 0
    assert "Worst food ever" in report.read_text("utf-8")
    score(two_cafes(), "--report", str(report), "--item", "quiet")
    assert "Worst food ever" not in report.read_text("utf-8")
    assert "no item 'other'" in score(two_cafes(), "--report", str(report), "--item", "other").stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["--column", "stars=Note"],
        ["--delimiter", ";;"],
        ["-o", "out.pdf"],
        ["--item", "a"],
        ["--report", "a.csv"],
        ["missing.csv"],
    ],
)
def test_wrong_arguments(arguments):
    result = score("text\nGood\n", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
