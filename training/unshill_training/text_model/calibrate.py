"""Fits the probabilities, thresholds and the SVM's hand-over point on rows that no model learnt from."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from unshill.core.arrays import Floats
from unshill.models.calibration import Calibration, Scale, Sensitivity
from unshill_training.measures import threshold_for
from unshill_training.text_model.corpus import Corpus, Row
from unshill_training.text_model.linear import concerns

LIVE_RATE = 0.05
_LIVE_SHARES = (0.9 * LIVE_RATE, 0.1 * LIVE_RATE)  # by output: few fakers still use GPT-2
FALSE_FLAGS: dict[Sensitivity, float] = {"cautious": 0.0005, "standard": 0.002, "keen": 0.01}
# Half of the one point that the hand-over may cost any kind of text; the rest is margin for strangers.
_RECALL_GIVEN_UP = 0.005
_FAMILIAR_PEOPLE = 4000


def calibration_rows(corpus: Corpus) -> tuple[list[Row], NDArray[np.bool_]]:
    """The rows, and which of them are people from sources outside training."""
    people = [row for row in corpus.dev if row.human]
    people = random.Random(0).sample(people, min(_FAMILIAR_PEOPLE, len(people)))
    familiar = people + [row for row in corpus.dev if not row.human]
    return familiar + corpus.held_out, np.array(
        [False] * len(familiar) + [row.human for row in corpus.held_out]
    )


def fit_scale(rows: Sequence[Row], strangers: NDArray[np.bool_], *raw_scores: Floats) -> Scale:
    """The strangers alone set the thresholds."""
    machine = np.array([not row.human for row in rows])
    sizes = Counter((row.source, row.kind) for row in rows)
    # Large sources count for more, but not in proportion.
    weight = np.array([sizes[row.source, row.kind] ** -0.5 for row in rows])
    scale = Scale(weights=[], offsets=[])
    for output, (used, live_share) in enumerate(zip(concerns(rows).T, _LIVE_SHARES, strict=True)):
        share = np.where(machine, live_share, 1 - LIVE_RATE)
        total = np.where(machine, weight[used & machine].sum(), weight[~machine].sum())
        model = LogisticRegression(C=100, max_iter=1000).fit(
            np.stack([scores[used, output] for scores in raw_scores], axis=1),
            machine[used],
            (weight * share / total * len(rows))[used],
        )
        scale.weights.append(model.coef_[0].tolist())
        scale.offsets.append(float(model.intercept_[0]))
    people = scale.log_odds(*raw_scores)[strangers]
    scale.thresholds = {level: threshold_for(people, share) for level, share in FALSE_FLAGS.items()}
    return scale


def calibrate(
    rows: Sequence[Row], strangers: NDArray[np.bool_], margins: Floats, logits: Floats, version: str
) -> Calibration:
    svm, combined = fit_scale(rows, strangers, margins), fit_scale(rows, strangers, margins, logits)
    by_svm = svm.log_odds(margins)
    caught = combined.log_odds(margins, logits) >= combined.thresholds["standard"]
    kinds = np.array([row.kind for row in rows])
    limits = [min(combined.thresholds.values())]  # so that the SVM never accuses alone
    for kind in set(kinds[caught]) - {"human"}:
        may_lose = int(_RECALL_GIVEN_UP * (kinds == kind).sum())
        limits.append(float(np.sort(by_svm[caught & (kinds == kind)])[: may_lose + 1].max()))
    return Calibration(
        version=version, live_rate=LIVE_RATE, svm=svm, combined=combined, settled_below=min(limits)
    )
