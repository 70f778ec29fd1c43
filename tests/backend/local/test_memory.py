import tracemalloc
from types import SimpleNamespace

import chardet
import pytest

from unshill.local import memory


def test_memory_is_given_back_once_after_each_spell_of_work(monkeypatch):
    spells, clock, trimmed_after = iter([1, 1, 0, 0, 0, 1, 0, 0]), [], []
    fake_time = SimpleNamespace(sleep=lambda _: clock.append(next(spells)), process_time=lambda: sum(clock))
    monkeypatch.setattr(memory, "time", fake_time)
    with pytest.raises(StopIteration):
        memory._tidy_after_work(SimpleNamespace(malloc_trim=lambda _: trimmed_after.append(len(clock))))
    assert trimmed_after == [3, 7]


def test_encoding_models_are_dropped_and_come_back():
    def detect():
        return chardet.detect("It’s a good café.\n".encode("cp1252") * 9)

    memory._drop_encoding_models()
    tracemalloc.start()
    try:
        first, held = detect(), tracemalloc.get_traced_memory()[0]
        memory._drop_encoding_models()
        assert tracemalloc.get_traced_memory()[0] < held / 4
    finally:
        tracemalloc.stop()
    assert detect() == first
