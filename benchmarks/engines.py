"""The text models, beside the stock ways to do the same job."""

from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from transformers import pipeline

from benchmarks.timing import PAGE, Results, ms, pages, seconds
from tests.browser.backend import Backend
from unshill.models.detector import Detector
from unshill.text import normalise


def over_http(texts: list[str], home: Path) -> Results:
    stock = pipeline("text-classification", "openai-community/roberta-base-openai-detector", device="cpu")
    theirs = seconds(lambda page: stock(page, truncation=True), pages(texts, 21))
    with Backend(home) as backend:

        def post(page: list[str]) -> None:
            backend.call("POST", "/api/v1/score", {"reviews": [{"text": text} for text in page]})

        ours, bulk = seconds(post, pages(texts, 21)), seconds(post, [texts[:1000]])
    yield f"HTTP, {PAGE} uncached reviews", ms(ours), f"{ms(theirs)}, RoBERTa-base ({theirs / ours:.0f}×)"
    yield "HTTP, 1,000 uncached reviews", ms(bulk), ""


def svm_in_bulk(texts: list[str], _: Path) -> Results:
    stock = make_pipeline(TfidfVectorizer(ngram_range=(1, 3)), LinearSVC())
    stock.fit(texts, [index % 2 for index in range(len(texts))])  # labels do not affect its speed
    svm = Detector("svm")
    ours = seconds(lambda batch: svm.score([normalise(text) for text in batch]), [texts] * 5)
    theirs = seconds(stock.decision_function, [texts] * 5)
    yield (
        "SVM in bulk, reviews a second",
        f"{len(texts) / ours:,.0f}",
        f"{len(texts) / theirs:,.0f}, TF-IDF and LinearSVC ({theirs / ours:.1f}×)",
    )
