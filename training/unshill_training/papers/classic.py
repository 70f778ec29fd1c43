"""Features and a scikit-learn or XGBoost learner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import logit
from sklearn.calibration import CalibratedClassifierCV
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import FeatureUnion, Pipeline, make_pipeline
from sklearn.svm import SVC, LinearSVC

from unshill.core.arrays import Floats, Mask
from unshill_training.papers.features import FEATURES
from unshill_training.papers.system import Sample

_COMPONENTS = 100
_UNLABELLED = -1
_SELF_TRAINING_ROUNDS = 10


class _Components(PCA):  # type: ignore[misc]
    def fit_transform(self, columns: Any, fake: Mask | None = None) -> Any:
        """A small file may have fewer rows or words than the components asked for."""
        self.n_components = min(_COMPONENTS, min(columns.shape) - 1)
        return super().fit_transform(columns)


def _xgboost() -> Any:
    from xgboost import XGBClassifier

    # The usual 256 bins are slow on 5,000 sparse columns.
    return XGBClassifier(max_bin=32, random_state=0)


LEARNERS: dict[str, Callable[[], Any]] = {
    "svm": lambda: LinearSVC(random_state=0),
    "soft-svm": lambda: LinearSVC(C=0.1, random_state=0),
    "calibrated-svm": lambda: CalibratedClassifierCV(LinearSVC(random_state=0), cv=3, ensemble=False),
    "pca-svm": lambda: make_pipeline(_Components(random_state=0), SVC(cache_size=1000)),
    "xgboost": _xgboost,
    "forest": lambda: RandomForestClassifier(random_state=0),
    "logistic": lambda: LogisticRegression(max_iter=1000),
}


@dataclass
class Classic:
    features: tuple[str, ...]
    learner: str
    fitted: Any = field(default=None, repr=False)

    def columns(self) -> FeatureUnion:
        return FeatureUnion([(name, FEATURES[name]()) for name in self.features])

    def fit(self, samples: Sequence[Sample], fake: Mask, checkpoint: Path) -> None:
        self.fitted = make_pipeline(self.columns(), LEARNERS[self.learner]()).fit(samples, fake)

    def score(self, samples: Sequence[Sample]) -> Floats:
        return margins(self.fitted, samples)


def margins(fitted: Pipeline, samples: Sequence[Sample]) -> Floats:
    if hasattr(fitted, "decision_function"):
        return np.asarray(fitted.decision_function(samples))
    return np.asarray(logit(np.clip(fitted.predict_proba(samples)[:, 1].astype(float), 1e-9, 1 - 1e-9)))


@dataclass(kw_only=True)
class FewLabels(Classic):
    """Sees only `labels` labels, half of each class. Self-training adds its surest guesses on the rest."""

    labels: int
    self_training: bool

    def fit(self, samples: Sequence[Sample], fake: Mask, checkpoint: Path) -> None:
        known = np.full(len(samples), _UNLABELLED)
        for side in (False, True):
            rows = np.random.default_rng(0).permutation(np.flatnonzero(fake == side))
            known[rows[: self.labels // 2]] = side
        columns, learner = self.columns(), LEARNERS[self.learner]()
        vectors = columns.fit_transform(samples)
        learner.fit(vectors[known != _UNLABELLED], known[known != _UNLABELLED])
        # As many of each class: scikit-learn's self-training takes the surest, and drifts to one class.
        for _ in range(_SELF_TRAINING_ROUNDS if self.self_training else 0):
            rest = np.flatnonzero(known == _UNLABELLED)
            if not (count := min(self.labels // _SELF_TRAINING_ROUNDS, len(rest) // 2)):
                break
            ranked = rest[np.argsort(learner.decision_function(vectors[rest]))]
            known[ranked[:count]], known[ranked[-count:]] = False, True
            learner.fit(vectors[known != _UNLABELLED], known[known != _UNLABELLED])
        self.fitted = make_pipeline(columns, learner)
