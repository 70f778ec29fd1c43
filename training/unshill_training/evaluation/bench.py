"""The test rows, the groups they are reported in, and every system's scores on them."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from unshill.core.arrays import Floats, Mask
from unshill.models.detector import Detector
from unshill_training.evaluation import baselines
from unshill_training.evaluation.scoring import Column, Scored, score
from unshill_training.measures import FALSE_FLAGS, REPORTED_WORDS, threshold_for
from unshill_training.text_model.corpus import TEST_SPLITS, Row, load_corpus, read_split

UNSEEN_PEOPLE = "People flagged, test-unseen"
UNSEEN_FRESH = "Caught, test-unseen, fresh"


class Bench:
    def __init__(self, data: Path, weights: Path) -> None:
        self.data, self.weights = data, weights
        seen, unseen = (
            [row for row in read_split(data, split) if row.words >= REPORTED_WORDS] for split in TEST_SPLITS
        )
        self.rows = seen + unseen
        self.texts = [row.text for row in self.rows]
        self.unseen = np.arange(len(self.rows)) >= len(seen)
        self.human = self.where(lambda row: row.human)
        fresh = self.where(lambda row: row.kind == "fresh")
        commissioned = self.where(lambda row: row.source == "commissioned")
        self.groups: dict[str, Mask] = {
            UNSEEN_PEOPLE: self.human & self.unseen,
            "People flagged, test": self.human & ~self.unseen,
            UNSEEN_FRESH: fresh & self.unseen,
            "Caught, test, fresh": fresh & ~self.unseen,
            "Caught, test, commissioned fresh": fresh & commissioned,
            "Caught, test, disguised": self.where(lambda row: row.kind == "disguised"),
            "Caught, test, GPT-2": self.where(lambda row: row.kind == "gpt2"),
        }
        self.detector = Detector("auto", weights=weights)
        log_odds, self.handed_over = score(self.detector, self.texts)
        self.default = Scored(log_odds, self.detector.threshold())

    def where(self, test: Callable[[Row], bool]) -> Mask:
        return np.array([test(row) for row in self.rows])

    def engines(self) -> dict[str, Column]:
        svm = Detector("svm", weights=self.weights)
        # What the default engine handed over is scored already. Familiar people are left out, for time.
        wanted = ~self.groups["People flagged, test"]
        transformer = Detector("transformer", weights=self.weights)
        everything = self._on(wanted & ~self.handed_over, lambda texts: score(transformer, texts)[0])
        everything[wanted & self.handed_over] = self.default.scores[wanted & self.handed_over]
        systems = {
            "Default": self.default,
            "Transformer on everything": Scored(everything, transformer.threshold()),
            "Distilled SVM": Scored(score(svm, self.texts)[0], svm.threshold()),
            "SVM on labels alone": baselines.undistilled_svm(load_corpus(self.data), self.texts),
        }
        return {name: system.rates(self.groups) for name, system in systems.items()}

    def rivals(self, pretrained: str, sample: int) -> dict[str, Column]:
        """They have no thresholds for this job, so each gets one set on test-unseen's own people."""
        samples = {}
        for name, group in self.groups.items():
            order = np.random.default_rng(0).permutation(np.flatnonzero(group))
            samples[name] = np.isin(range(len(group)), order[: sample * (5 if name == UNSEEN_PEOPLE else 1)])
        sampled = np.any(list(samples.values()), axis=0)
        nbsvm = baselines.salminen_nbsvm(self.data, self.texts)
        hub = self._on(sampled, lambda texts: baselines.pretrained_detector(pretrained, texts))

        def column(scores: Floats, groups: dict[str, Mask]) -> Column:
            threshold = threshold_for(scores[groups[UNSEEN_PEOPLE]], FALSE_FLAGS)
            return Scored(scores, threshold).rates(groups)

        return {"NBSVM on Salminen": column(nbsvm, self.groups), Path(pretrained).name: column(hub, samples)}

    def _on(self, chosen: Mask, run: Callable[[list[str]], Floats]) -> Floats:
        scores = np.full(len(self.rows), np.nan)
        scores[chosen] = run([self.texts[index] for index in np.flatnonzero(chosen)])
        return scores
