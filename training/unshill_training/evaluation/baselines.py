"""The systems that the shipped detector is compared with."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.svm import LinearSVC
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from unshill.models.network import batches_by_length
from unshill.models.ngrams import Floats
from unshill_training.calibrate import calibration_rows, fit_scale
from unshill_training.corpus import Corpus, to_row
from unshill_training.evaluation.scoring import Scored
from unshill_training.files import read_rows
from unshill_training.finetune import mixed_precision
from unshill_training.linear import train_on_labels


def undistilled_svm(corpus: Corpus, texts: Sequence[str]) -> Scored:
    """The shipped SVM's features and threshold rule, without its teacher."""
    svm = train_on_labels(corpus.train)
    rows, strangers = calibration_rows(corpus)
    scale = fit_scale(rows, strangers, svm.margins(svm.vocabulary.read([row.text for row in rows])))
    return Scored(scale.log_odds(svm.margins(svm.vocabulary.read(texts))), scale.thresholds["standard"])


def salminen_nbsvm(data: Path, texts: Sequence[str]) -> Floats:
    """The papers' approach: NBSVM on word 1 to 3-grams, trained on Salminen's GPT-2 set alone."""
    rows = [row for row in read_rows(data / "salminen.jsonl.gz") if row["split"] == "train"]
    vectoriser = CountVectorizer(ngram_range=(1, 3), min_df=2, binary=True)
    counts = vectoriser.fit_transform(to_row(row).text for row in rows)
    machine = np.array([row["label"] == "machine" for row in rows])
    fake, real = (1 + np.asarray(counts[side].sum(axis=0)) for side in (machine, ~machine))
    ratio = np.log(fake / fake.sum()) - np.log(real / real.sum())
    model = LinearSVC(C=0.1, random_state=0).fit(counts.multiply(ratio), machine)
    margins: Floats = model.decision_function(vectoriser.transform(texts).multiply(ratio))
    return margins


@torch.inference_mode()
def pretrained_detector(name: str, texts: Sequence[str]) -> Floats:
    """A classifier from the hub whose first label is "fake"."""
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name).eval()
    windows = tokenizer(list(texts), truncation=True, max_length=384)["input_ids"]
    scores = np.empty(len(texts))
    for batch in batches_by_length(windows, 2048):
        with mixed_precision("cpu"):
            inputs = tokenizer.pad({"input_ids": [windows[index] for index in batch]}, return_tensors="pt")
            logits = model(**inputs).logits.float()
        scores[batch] = (logits[:, 0] - logits[:, 1]).numpy()
    return scores
