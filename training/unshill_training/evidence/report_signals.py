"""How well single signals rank, and how often the patterns fire on people."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from unshill.core.text import normalise
from unshill.judging.signals.chatbot_leftovers import leftover
from unshill.judging.signals.contradiction import contradicts
from unshill.judging.signals.incentive import disclosure
from unshill.judging.weights import FITTED
from unshill_training.evidence.bench import Bench, Figure
from unshill_training.evidence.data import Data, matrix, regression
from unshill_training.evidence.fit_behaviour import products
from unshill_training.measures import rate, threshold_for


def _auc(labels: Sequence[bool], scores: ArrayLike) -> str:
    return f"{roc_auc_score(labels, scores):.3f}"


def profile(data: Data, bench: Bench) -> Iterator[Figure]:
    reviews, filtered = data.profiles("restaurant")
    alone = [review.model_copy(update={"item": None, "date": None}) for review in reviews]
    aucs = [
        _auc(filtered, [result.fake_probability or 0 for result in bench.judge_rows(rows)])
        for rows in (reviews, alone)
    ]
    yield "AUC on Yelp restaurant profiles: as listings; each row alone", "; ".join(aucs)


def rating_pattern(data: Data, _: Bench) -> Iterator[Figure]:
    rows, bought = products(data)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    scores = cross_val_predict(regression(), matrix(rows), bought, cv=folds, method="decision_function")
    noted = scores > FITTED["rating_pattern"]["threshold"]
    sellers = np.array(bought)
    yield "AUC of the rating pattern on Amazon products, five folds", _auc(bought, scores)
    yield (
        "Pattern noted: sellers who bought reviews; controls",
        f"{noted[sellers].mean():.1%}; {noted[~sellers].mean():.1%}",
    )


def patterns(data: Data, _: Bench) -> Iterator[Figure]:
    people = [row["text"] for row in data.authorship("train") if row["label"] == "human"]
    for name, pattern in (("a chatbot leftover", leftover), ("a disclosed incentive", disclosure)):
        yield (
            f"People's training reviews with {name}",
            f"{sum(bool(pattern(text)) for text in people)} of {len(people):,}",
        )
    rated = [
        row for row in data.authorship("test") if row["label"] == "human" and row.get("rating") in (1, 5)
    ]
    given = rate([contradicts(row["text"], row["rating"]) for row in rated])
    swapped = rate([contradicts(row["text"], 6 - row["rating"]) for row in rated])
    yield (
        "Stars contradict the text: as given; with 1 and 5 swapped",
        f"{given.share:.2%}; {swapped.share:.1%}",
    )


def deceptive_wording(data: Data, _: Bench) -> Iterator[Figure]:
    """Why no signal looks for it: what is learnt on one source has to hold on real reviews from another."""
    paid, real = (
        [
            (normalise(row["text"]), row["label"] in ("deceptive", "filtered"))
            for row in data.rows(f"{name}.jsonl")
        ]
        for name in ("li2014", "yelp-filter/text")
    )
    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), LinearSVC(random_state=0))
    model.fit(*zip(*(row for row in paid if data.may_fit(row[0])), strict=True))
    texts, labels = zip(*real, strict=True)
    scores, fake = model.decision_function(texts), np.array(labels)
    caught = np.mean(scores[fake] >= threshold_for(scores[~fake], 0.01))
    name = "Deceptive wording, learnt on paid fakes and tried on Yelp's filter: AUC; caught at 1% false flags"
    yield name, f"{_auc(labels, scores)}; {caught:.1%}"
