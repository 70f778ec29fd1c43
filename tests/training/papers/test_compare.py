"""`unshill-train compare` and `ask`."""

import json
import re

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from tests.training.papers.helpers import compare, invoke, results, write_labelled_file
from unshill_training.markdown import DOCS
from unshill_training.papers import comparison, studies
from unshill_training.papers.catalogue import PAPER_OF
from unshill_training.papers.results import auc_with_interval
from unshill_training.papers.tables import as_markdown, in_brief

pytestmark = pytest.mark.usefixtures("tiny_catalogue")


def test_writing_the_docs_runs_every_set_and_study(data, tmp_path, monkeypatch):
    monkeypatch.setattr(
        comparison, "PAPER_OF", {name: PAPER_OF[name] for name in ("nbsvm", "roberta", "shipped")}
    )
    for name, variants in studies.STUDIES.items():
        monkeypatch.setitem(studies.STUDIES, name, lambda variants=variants: list(variants())[1:2])
    (tmp_path / "papers.md").write_text("Before\n<!-- figures -->\nold\n<!-- /figures -->\nAfter")
    printed = results(tmp_path, "--data", data, "--write", "--docs", tmp_path)

    assert json.loads((tmp_path / "papers.json").read_text()) == printed
    page = (tmp_path / "papers.md").read_text()
    assert in_brief(printed) in page
    assert "The sweep" in as_markdown(printed) and "The sweep" not in page
    assert "roberta (1 of 2 folds)" in page
    assert {result.get("study") for result in printed} == {None, *studies.STUDIES}
    nbsvm = printed[0]
    assert min(nbsvm["accuracy"], nbsvm["trimmed_accuracy"], nbsvm["caught_unseen"]["share"]) > 0.9
    assert (nbsvm["reported"], nbsvm["majority_accuracy"]) == ({"salminen": 0.95}, 0.5)

    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    for part in (
        "ROC curves:",
        "Said fake",
        "Learning curve: roberta",
        "Trigrams, real",
        "Commonest words, fake",
    ):
        assert part in report
    assert all(link.startswith(("data:", "#")) for link in re.findall(r'(?:src|href)="([^"]*)"', report))


def test_the_tables_in_the_docs_are_those_of_the_kept_results():
    kept = json.loads((DOCS / "papers.json").read_bytes())
    assert in_brief(kept) in (DOCS / "papers.md").read_text(encoding="utf-8")
    assert {result["model"] for result in kept} == set(PAPER_OF)


def test_a_run_is_reused_until_the_file_or_a_setting_changes(tmp_path):
    path = write_labelled_file(tmp_path / "a&b.csv")

    def trains(*more):
        return "Training nbsvm" in compare(tmp_path, "--on", path, "--model", "nbsvm", *more).stderr

    assert [trains(), trains(), trains("--preprocess", "stems")] == [True, False, True]
    write_labelled_file(path, count=62)
    assert [trains(), trains("--afresh")] == [True, True]
    assert "a&amp;b.csv" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_trained_models_give_their_opinion_and_a_broken_one_says_so(tmp_path):
    def ask(text):
        return json.loads(invoke("ask", "--work", tmp_path, "--json", text).stdout)

    assert "No such model is trained" in invoke("ask", "--work", tmp_path, "Hello").stderr
    results(
        tmp_path, "--on", write_labelled_file(tmp_path / "mine.csv"), "--model", "nbsvm", "--model", "ours"
    )
    assert [opinion["score"] > 0 for opinion in ask("sleek seamless exceptional delightful overall")] == [
        True
    ] * 2
    assert [opinion["score"] > 0 for opinion in ask("kinda junk dunno hubby broke it")] == [False] * 2

    next(tmp_path.glob("compare/nbsvm-*/model.skops")).write_bytes(b"")
    assert {opinion["model"]: "error" in opinion for opinion in ask("Hello")} == {
        "nbsvm": True,
        "ours": False,
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--model", "lstn"], "Models: nbsvm,"),
        (["--on", "ott"], "ott needs --data"),
        (["--on", "missing.csv"], "neither a file nor"),
        (["--study", "sleep"], "Studies: sweep,"),
        (["--preprocess", "stem"], "Use none, or some of"),
        (["--write", "--model", "nbsvm"], "whole comparison"),
        (["--report", "reviews.csv"], "Name an .html file"),
    ],
)
def test_a_wrong_request_is_refused_before_any_training(tmp_path, arguments, message):
    outcome = compare(tmp_path, *arguments)
    assert outcome.exit_code == 2
    assert message in outcome.stderr


def test_the_interval_of_the_auc_matches_a_bootstrap():
    chance = np.random.default_rng(0)
    fake = chance.random(600) < 0.2
    scores = np.round(chance.normal(fake), 1)
    resampled = [roc_auc_score(fake[rows], scores[rows]) for rows in chance.integers(600, size=(300, 600))]
    auc, *interval = auc_with_interval(scores, fake)
    assert auc == pytest.approx(roc_auc_score(fake, scores))
    assert interval == pytest.approx(np.percentile(resampled, [2.5, 97.5]), abs=0.01)
