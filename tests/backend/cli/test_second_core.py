from tests.backend.tables.samples import TEXTS
from unshill.cli import terminal
from unshill.cli.second_core import SecondCore
from unshill.core.reviews import Review


def test_the_readings_are_the_same_and_in_order_whichever_process_made_them(monkeypatch):
    analyser = terminal.load_analyser("svm", "standard")
    batches = [[Review(text=f"{text} {n}") for text in TEXTS] for n in range(30)]
    expected, read_here = list(map(analyser.read, batches)), []
    monkeypatch.setattr(
        analyser, "read", lambda batch: read_here.append(batch) or expected[batches.index(batch)]
    )
    with (second_core := SecondCore()) as read:
        second_core._started.result()
        assert list(read(analyser, batches)) == expected
    assert len(read_here) < len(batches)
