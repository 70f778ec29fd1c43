"""Fits a layer on some rows, and checks it on others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, get_args

import numpy as np
from numpy.typing import NDArray

from unshill.core.arrays import Floats
from unshill.learning.examples import Example
from unshill.learning.features import BUCKETS, Marks, marks, vectors
from unshill.learning.layer import Layer, LearningError
from unshill.learning.protected_people import Family, ProtectedPeople
from unshill.learning.report import FEWEST_EXAMPLES, Comparison, Outcome, Report
from unshill.models.detector import Detector, Sensitivity

_PENALTY = 0.05
# How hard the guard set pushes scores down, for each unit that the AI examples push them up.
_RESISTANCE = 0.75
_GUESS_WEIGHT = 0.25
_STRENGTHS = (1, 0.5, 0.25)
_SURELY_HUMAN_MARGIN = 2.0

_Thresholds = dict[Sensitivity, float]


@dataclass(frozen=True)
class _Rows:
    marks: Marks
    log_odds: Floats  # the shipped model's
    weight: Floats

    def __getitem__(self, chosen: NDArray[np.bool_] | slice) -> Self:
        return type(self)(self.marks[chosen], self.log_odds[chosen], self.weight[chosen])

    def __len__(self) -> int:
        return len(self.weight)

    def weighing(self, each: float) -> Self:
        return type(self)(self.marks, self.log_odds, np.full(len(self), each))


def learn(
    examples: Sequence[Example],
    log_odds: Mapping[str, float],
    shipped: Detector,
    family: Family,
    guard: ProtectedPeople,
) -> tuple[Layer, Report]:
    """Each text may occur once. `log_odds` has the shipped score of those that the model can judge."""
    if guard.model != shipped.calibration.version:
        raise LearningError("The guard set does not belong to this model. Reinstall Unshill.")
    thresholds = {level: shipped.threshold(level) for level in get_args(Sensitivity)}
    judged = [example for example in examples if example.text in log_odds]
    rows = _Rows(
        marks(shipped.svm.vocabulary, [example.text for example in judged]),
        np.array([log_odds[example.text] for example in judged]),
        np.array([example.weight(log_odds[example.text], thresholds) for example in judged], float),
    )
    facts = [(each.label is None, each.by_machine, each.predates_ai, each.held_out) for each in judged]
    stored, by_machine, predates_ai, held_out = np.array(facts, bool).reshape(-1, 4).T
    teaches, old = rows.weight > 0, stored & predates_ai
    guard_rows = _Rows(guard.marks, guard.log_odds[family], np.ones(len(guard.marks)))

    def fit(machines: list[_Rows], people: list[_Rows]) -> Layer:
        threshold = thresholds["standard"]
        # Reviews from before chatbots guard the very kinds of product that this user looks at.
        guarding = guard_rows[::2], rows[old & ~held_out]
        push_up = sum(part.weight @ _sigmoid(threshold - part.log_odds) for part in machines)
        push_down = sum(_sigmoid(part.log_odds - threshold).sum() for part in guarding)
        resisting = [part.weighing(float(_RESISTANCE * push_up / push_down)) for part in guarding]
        weights = _minimise(machines, people + resisting, threshold)
        return Layer(guard.model, family, shipped.calibration.settled_below, weights)

    machines, people = (rows[teaches & ~held_out & side] for side in (by_machine, ~by_machine))
    fitted = fit([machines], [people])
    likely_machines, likely_people = _guess(fitted, rows[stored & ~old], thresholds)
    if likely_machines or likely_people:
        fitted = fit(_joined(machines, likely_machines), _joined(people, likely_people))

    checks = {
        "People in the guard set": guard_rows[1::2],
        "Stored reviews from before chatbots": rows[old & held_out],
        "Your examples of people": rows[held_out & teaches & ~by_machine],
        "Your examples of AI text": rows[held_out & teaches & by_machine],
    }
    # Many labels make a bold layer, which one borderline person would veto. A milder one still helps.
    for layer in (replace(fitted, weights=fitted.weights * strength) for strength in _STRENGTHS):
        *of_people, caught = (_compare(name, part, layer, thresholds) for name, part in checks.items())
        if not any(group.rose for group in of_people):
            break
    guarded, stored_people, own_people = of_people
    taught, checked = len(machines) + len(people), own_people.reviews + caught.reviews
    outcome: Outcome = "accepted"
    if not taught + checked:
        outcome = "nothing_to_learn"
    elif taught + checked < FEWEST_EXAMPLES or not taught:
        outcome = "too_few"
    elif _look_swapped(rows[teaches & by_machine], rows[teaches & ~by_machine & ~predates_ai], shipped):
        outcome = "labels_look_wrong"
    elif any(group.rose for group in of_people):
        outcome = "more_false_flags"
    elif caught.change < 0 and own_people.change == 0:
        outcome = "no_better"
    compared = (caught, own_people, stored_people, guarded) if taught else ()
    return layer, Report(
        outcome=outcome,
        comparisons=[group for group in compared if group.reviews],
        taught=taught,
        held_out=checked,
        unused=sum(example.label is not None for example in examples) - taught - checked,
        stored=int(old.sum()) + len(likely_machines) + len(likely_people) if taught else 0,
    )


def _look_swapped(machines: _Rows, people: _Rows, shipped: Detector) -> bool:
    """The shipped model errs far less often than this, and no layer could move it so far."""
    flagged = (people.log_odds >= shipped.threshold()).sum()
    settled_as_human = (machines.log_odds < shipped.calibration.settled_below).sum()
    return bool(flagged > max(len(people) / 3, 1) or settled_as_human > max(len(machines) * 2 / 3, 1))


def _guess(layer: Layer, unlabelled: _Rows, thresholds: _Thresholds) -> tuple[_Rows, _Rows]:
    """Self-training. The shipped model must agree, or the layer would feed on its own accusations."""
    before, after = unlabelled.log_odds, layer.adjusted(unlabelled.log_odds, unlabelled.marks)
    return (
        unlabelled[(before >= thresholds["standard"]) & (after >= thresholds["cautious"])],
        unlabelled[np.maximum(before, after) < thresholds["keen"] - _SURELY_HUMAN_MARGIN],
    )


def _joined(labelled: _Rows, guessed: _Rows) -> list[_Rows]:
    """However long the history, guesses never outweigh the labels."""
    return [labelled, guessed.weighing(min(_GUESS_WEIGHT, labelled.weight.sum() / max(len(guessed), 1)))]


def _sigmoid(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -log_odds))


def _minimise(machines: list[_Rows], people: list[_Rows], threshold: float) -> Floats:
    """Logistic regression on top of the shipped scores, centred where flags are decided."""
    parts = machines + people
    sign = np.repeat([1.0] * len(machines) + [-1.0] * len(people), [len(part) for part in parts])
    features = vectors(np.concatenate([part.marks for part in parts]))
    start = np.concatenate([part.log_odds for part in parts]) - threshold
    weight = np.concatenate([part.weight for part in parts])

    def loss(weights: Floats) -> float:
        wrongness = -sign * (start + features @ weights)
        return float(weight @ np.logaddexp(0, wrongness) + _PENALTY / 2 * weights @ weights)

    # Newton's method. SciPy's optimiser would stay in the backend's memory, all 40 MB of it.
    weights = np.zeros(BUCKETS)
    while True:
        wrong = _sigmoid(-sign * (start + features @ weights))
        gradient = (-sign * weight * wrong) @ features + _PENALTY * weights
        curvature = (features.T * (weight * wrong * (1 - wrong))) @ features + _PENALTY * np.eye(BUCKETS)
        step = np.linalg.solve(curvature, gradient)
        if not gradient @ step > 1e-8:
            return weights
        while loss(weights - step) > loss(weights):
            step /= 2
        weights = weights - step


def _compare(name: str, rows: _Rows, layer: Layer, thresholds: _Thresholds) -> Comparison:
    after = layer.adjusted(rows.log_odds, rows.marks)
    flagged = {
        level: (int((rows.log_odds >= threshold).sum()), int((after >= threshold).sum()))
        for level, threshold in thresholds.items()
    }
    return Comparison(name=name, reviews=len(rows), flagged=flagged)
