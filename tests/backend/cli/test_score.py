import json

import pytest
from click.testing import CliRunner

from unshill.cli import main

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
    assert (result.exit_code, result.stderr) == (0, "")
    assert unknown.keys() >= JUDGEMENT
    assert (unknown["id"], unknown["shop"], unknown["verdict"]) == ("a", "x", "not_judged")
    assert profile_only["ai_probability"] is None
    assert 0 < profile_only["fake_probability"] < 1
    assert not list(tmp_path.iterdir())


def test_a_bad_row_is_named_and_the_others_are_judged():
    result = score("text,rating\nGood,5\nGood,fifty\nGood,1\n", "--json")
    first, bad, last = lines(result)
    assert first.keys() & last.keys() >= JUDGEMENT
    assert (bad["row"], bad["rating"]) == (3, "fifty")
    assert "1 to 5" in bad["error"]
    assert "Row 3: rating 'fifty'" in result.stderr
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
    assert source.read_text() == "text\nGood\n"


@pytest.mark.parametrize(
    "arguments", [["--column", "stars=Note"], ["--delimiter", ";;"], ["-o", "out.xlsx"], ["missing.csv"]]
)
def test_wrong_arguments(arguments):
    result = score("text\nGood\n", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
