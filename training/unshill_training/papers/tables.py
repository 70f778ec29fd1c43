"""Lays the results out as tables, in full for the terminal and the report, in brief for docs/papers.md."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from unshill_training.markdown import table
from unshill_training.measures import Rate
from unshill_training.papers.results import Result

Columns = dict[str, Callable[[Result], object]]
_STUDY_TITLES = {"sweep": "The sweep", "preprocessing": "Preprocessing", "few-labels": "Few labels"}


class Table(NamedTuple):
    title: str
    note: str
    header: list[str]
    rows: list[list[str]]


def _accuracy(result: Result) -> str:
    low, high = result["accuracy_interval"]
    return str(Rate(result["accuracy"], low, high, 0))


def _auc(result: Result) -> str:
    low, high = result["auc_interval"]
    digits = 4 if result["auc"] > 0.99 else 3
    return f"{result['auc']:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def _by_class(name: str) -> Callable[[Result], str]:
    return lambda result: " ".join(f"{result[name][key]:.2f}" for key in ("precision", "recall", "f1"))


def _reported(result: Result) -> str:
    """The paper's figure on this data set, or else on its own, which is then named."""
    figures = result["reported"]
    if result["data"] in figures:
        return f"{figures[result['data']] * 100:g}%"
    return ", ".join(f"{accuracy * 100:g}% ({data})" for data, accuracy in figures.items())


def _model(result: Result) -> str:
    (rows, all_rows), (folds, all_folds) = result["train_rows"], result["folds"]
    limits = [
        rows < all_rows and f"{rows:,} rows",
        folds < all_folds and f"{folds} of {all_folds} folds",
        result["fewer_epochs"] and f"{result['fewer_epochs']} epoch",
        result.get("weights") and f"weights {result['weights']}",
    ]
    return f"{result['model']} ({', '.join(filter(None, limits))})".removesuffix(" ()")


def _training(result: Result) -> str:
    seconds = result["train_seconds"]
    return f"{seconds / 60:.0f} min" if seconds >= 120 else f"{seconds:.{0 if seconds >= 10 else 1}f} s"


def _speed(result: Result) -> str:
    two_digits = float(f"{result['reviews_per_second']:.2g}")
    return f"{two_digits:,g}"


_MAIN: Columns = {
    "Model": _model,
    "Paper's accuracy": _reported,
    "Accuracy": _accuracy,
    "AUC": _auc,
    "Fake: P R F1": _by_class("fake"),
    "Real: P R F1": _by_class("real"),
    "Training": _training,
    "Reviews a second": _speed,
}
_BEYOND: Columns = {
    "Trimmed test": lambda result: f"{result['trimmed_accuracy']:.1%}",
    "Caught, unseen": lambda result: Rate(**result["caught_unseen"]),
}
_STUDY: Columns = {
    "Model": _model,
    "Setting": lambda result: result["setting"],
    "Accuracy": _accuracy,
    "AUC": _auc,
    "Training": _training,
}

# The docs show each paper's main systems. The other variants and the studies stay in papers.json.
_IN_BRIEF = {
    *("nbsvm", "bilstm", "roberta", "gpt2-detector", "rules", "svm-tfidf", "bilstm-attention", "bert"),
    *("cnn-word2vec", "pca-svm", "forest-lexicon", "lstm", "shipped", "ours"),
}
_BRIEF_SETS = ("salminen", "ott", "yelp-filter")
_BRIEF_COLUMNS = {"Model", "Paper's accuracy", "Accuracy", "AUC", *_BEYOND}


def tables(results: Sequence[Result]) -> Iterator[Table]:
    for study, data in dict.fromkeys((result.get("study"), result["data"]) for result in results):
        rows = [result for result in results if (result.get("study"), result["data"]) == (study, data)]
        columns = _STUDY if study else _MAIN | (_BEYOND if "caught_unseen" in rows[0] else {})
        whole = max(rows, key=lambda result: result["folds"][0])
        fake, real = map(sum, whole["confusion"])
        yield Table(
            f"{_STUDY_TITLES[study]}, on {data}" if study else data,
            f"Scored on {fake:,} fake and {real:,} real reviews."
            f" Always naming the majority class gives {whole['majority_accuracy']:.1%}.",
            list(columns),
            [[str(cell(result)) for cell in columns.values()] for result in rows],
        )


def as_markdown(results: Sequence[Result]) -> str:
    return _markdown(tables(results))


def in_brief(results: Sequence[Result]) -> str:
    main = [
        result
        for result in results
        if result["model"] in _IN_BRIEF and result["data"] in _BRIEF_SETS and not result.get("study")
    ]
    return _markdown(map(_narrowed, tables(main)))


def _narrowed(wide: Table) -> Table:
    kept = [index for index, name in enumerate(wide.header) if name in _BRIEF_COLUMNS]
    header, *rows = ([line[index] for index in kept] for line in (wide.header, *wide.rows))
    return wide._replace(header=header, rows=rows)


def _markdown(laid_out: Iterable[Table]) -> str:
    return "\n\n".join(f"### {t.title}\n\n{t.note}\n\n{table(t.header, t.rows)}" for t in laid_out)
