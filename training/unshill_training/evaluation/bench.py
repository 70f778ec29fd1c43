"""The test rows, the groups they are reported in, and every system's scores on them."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from unshill.core.arrays import Floats, Mask
from unshill.core.text import digest
from unshill.models.detector import Detector
from unshill.models.readable import MIN_WORDS
from unshill_training.evaluation import baselines
from unshill_training.measures import FALSE_FLAGS, REPORTED_WORDS, threshold_for
from unshill_training.saved_scores import saved
from unshill_training.text_model.corpus import TEST_SPLITS, Row, at_most, load_corpus, read_split
from unshill_training.text_model.scoring import Column, Scored, score

UNSEEN_PEOPLE = "People flagged, test-unseen"
# Of each source, kind and length in `test`. It is large, and says the least about strangers.
_MOST_FAMILIAR = 400


class Bench:
    def __init__(self, data: Path, weights: Path, work: Path) -> None:
        self.data, self.weights, self._work = data, weights, work
        splits = {
            split: [
                row for row in read_split(data, split) if row.words >= MIN_WORDS and row.kind != "polished"
            ]
            for split in TEST_SPLITS
        }
        splits["test"] = at_most(_MOST_FAMILIAR, splits["test"])
        self.rows = [row for rows in splits.values() for row in rows]
        self.texts = [row.text for row in self.rows]
        self.split = np.repeat(list(splits), list(map(len, splits.values())))
        self.unseen = self.split != "test"
        self.human = self.where(lambda row: row.human)
        self.long = self.where(lambda row: row.words >= REPORTED_WORDS)
        self.fresh = self.where(lambda row: row.kind == "fresh")
        commissioned = self.where(lambda row: row.source == "commissioned")
        order = (*TEST_SPLITS[1:], "test")
        groups = {
            **{f"People flagged, {split}": self.human & (self.split == split) for split in order},
            **{f"Caught, {split}, fresh": self.fresh & (self.split == split) for split in order},
            "Caught, test, commissioned fresh": self.fresh & commissioned,
            "Caught, test, disguised": self.where(lambda row: row.kind == "disguised") & ~self.unseen,
            "Caught, test, GPT-2": self.where(lambda row: row.kind == "gpt2"),
        }
        self.groups: dict[str, Mask] = {name: group & self.long for name, group in groups.items()}
        self.detector = Detector("auto", weights=weights)
        log_odds, handed_over = self._score_once(self.detector, self.texts).T
        self.default, self.handed_over = Scored(log_odds, self.detector.threshold()), handed_over > 0
        self.by_svm = score(self.detector.with_engine("svm"), self.texts)[0]

    def where(self, test: Callable[[Row], bool]) -> Mask:
        return np.array([test(row) for row in self.rows])

    def engines(self) -> dict[str, Column]:
        transformer = self.detector.with_engine("transformer")
        # What the default engine handed over is scored already. People are left out, for time.
        wanted = ~self.human & np.any(list(self.groups.values()), axis=0)
        everything = self._on(wanted & ~self.handed_over, lambda texts: score(transformer, texts)[0])
        everything[wanted & self.handed_over] = self.default.scores[wanted & self.handed_over]
        thresholds = self.detector.calibration.thresholds
        systems = {
            "Default": self.default,
            "Transformer on everything": Scored(everything, transformer.threshold()),
            "Distilled SVM": Scored(self.by_svm, self.default.threshold),
            "SVM on labels alone": baselines.undistilled_svm(load_corpus(self.data), self.texts, thresholds),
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

    def _score_once(self, detector: Detector, texts: list[str]) -> Floats:
        folder = self._work / "evaluate" / digest(detector.version + detector.calibration.model_dump_json())
        return saved(lambda batch: np.column_stack(score(detector, batch)), folder)(texts)

    def _on(self, chosen: Mask, run: Callable[[list[str]], Floats]) -> Floats:
        scores = np.full(len(self.rows), np.nan)
        scores[chosen] = run([self.texts[index] for index in np.flatnonzero(chosen)])
        return scores
