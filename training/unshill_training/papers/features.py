"""Turns samples into columns of numbers. Sentiment and word classes read the text before cleaning."""

import json
import zlib
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from scipy.sparse import diags_array
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, MaxAbsScaler, StandardScaler

from unshill.core.arrays import Floats, Mask
from unshill_training.papers.lexicon import categories, polarity
from unshill_training.papers.preprocess import pieces, words
from unshill_training.papers.system import Sample

DIMENSIONS = 100
_MOST_TERMS = 5000
_NO_STARS = 3
_WORD2VEC_READS = 4_000_000


def cleaned(sample: Sample) -> str:
    return sample.cleaned


def lowered(sample: Sample) -> str:
    return sample.cleaned.lower()


def with_ends(sample: Sample) -> str:
    return f"^{sample.cleaned}$"


def lowered_with_ends(sample: Sample) -> str:
    return with_ends(sample).lower()


class Ngrams(TfidfVectorizer):  # type: ignore[misc]
    """Keeps its vocabulary as one string, which saves and loads a hundred times faster."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"vocabulary_": json.dumps(getattr(self, "vocabulary_", None), default=int)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = dict(state, vocabulary_=json.loads(state["vocabulary_"]))


class BayesWeights(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Scales each column by its log-count ratio between the classes (Wang and Manning 2012)."""

    def fit(self, counts: Any, fake: Mask) -> Self:
        among_fakes, among_real = (1 + np.ravel(counts[side].sum(axis=0)) for side in (fake, ~fake))
        self.ratio_ = np.log(among_fakes / among_fakes.sum()) - np.log(among_real / among_real.sum())
        return self

    def transform(self, counts: Any) -> Any:
        return counts @ diags_array(self.ratio_)


def _stable_hash(word: str) -> int:
    return zlib.crc32(word.encode())


def word2vec(sentences: Sequence[list[str]], most_words: int) -> tuple[list[str], Any]:
    """The commonest words and their vectors, learnt from these sentences alone."""
    from gensim.models import Word2Vec

    # A small set needs many more passes than gensim's five.
    passes = int(np.clip(_WORD2VEC_READS / max(1, sum(map(len, sentences))), 5, 30))
    vectors = Word2Vec(
        sentences, vector_size=DIMENSIONS, min_count=2, epochs=passes, workers=1, hashfxn=_stable_hash
    ).wv
    return vectors.index_to_key[:most_words], vectors.vectors[:most_words]


class MeanWordVector(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    def fit(self, samples: Sequence[Sample], fake: Mask | None = None) -> Self:
        known, self.vectors_ = word2vec([pieces(sample.cleaned) for sample in samples], 40_000)
        self.counter_ = _counts(vocabulary=known, norm="l1").fit(samples[:1])
        return self

    def transform(self, samples: Sequence[Sample]) -> Any:
        return self.counter_.transform(samples) @ self.vectors_


def _terms(**options: Any) -> Ngrams:
    return Ngrams(preprocessor=cleaned, tokenizer=pieces, token_pattern=None, **options)


def _counts(norm: str | None = None, **options: Any) -> Ngrams:
    return _terms(use_idf=False, norm=norm, **options)


def category_shares(samples: Sequence[Sample]) -> Floats:
    """The share of the words in each category, then the log of the word count and of the exclamations."""
    names, columns = categories()
    table = np.zeros((len(samples), len(names) + 2))
    for row, sample in zip(table, samples, strict=True):
        found = words(sample.text)
        np.add.at(row, [column for word in found for column in columns.get(word, ())], 1 / max(1, len(found)))
        row[-2:] = np.log1p([len(found), sample.text.count("!")])
    return table


def lexicon_and_pronouns(samples: Sequence[Sample]) -> Floats:
    names = categories()[0]
    wanted = [names.index(name) for name in ("i", "we", "positive", "negative")]
    return category_shares(samples)[:, [*wanted, -2, -1]]


def sentiment(samples: Sequence[Sample]) -> Floats:
    scores = np.array([polarity(sample.text) for sample in samples])
    return np.column_stack([scores, scores > 0])


def length_and_stars(samples: Sequence[Sample]) -> Floats:
    return np.array([(np.log1p(len(sample.text.split())), sample.rating or _NO_STARS) for sample in samples])


def _scaled(columns: Callable[[Sequence[Sample]], Floats]) -> Pipeline:
    return make_pipeline(FunctionTransformer(columns), MaxAbsScaler())


FEATURES: dict[str, Callable[[], Any]] = {
    "words": lambda: _counts(max_features=_MOST_TERMS),
    "tfidf": lambda: _terms(ngram_range=(1, 3), max_features=_MOST_TERMS),
    "word2vec": lambda: make_pipeline(MeanWordVector(), StandardScaler()),
    "bayes": lambda: make_pipeline(
        Ngrams(preprocessor=lowered, ngram_range=(1, 3), min_df=2, binary=True, use_idf=False, norm=None),
        BayesWeights(),
    ),
    "phrases": lambda: Ngrams(
        preprocessor=lowered_with_ends,
        token_pattern=r"\w+|\S",
        ngram_range=(1, 3),
        min_df=2,
        sublinear_tf=True,
    ),
    "characters": lambda: Ngrams(
        preprocessor=with_ends, analyzer="char", ngram_range=(1, 4), min_df=2, sublinear_tf=True
    ),
    "categories": lambda: make_pipeline(FunctionTransformer(category_shares), StandardScaler()),
    "lexicon": lambda: _scaled(lexicon_and_pronouns),
    "sentiment": lambda: _scaled(sentiment),
    "length-stars": lambda: _scaled(length_and_stars),
}
