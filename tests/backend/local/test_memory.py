from types import SimpleNamespace

import pytest

from unshill.local import memory


def test_memory_is_given_back_once_after_each_spell_of_work(monkeypatch):
    spells, clock, trimmed_after = iter([1, 1, 0, 0, 0, 1, 0, 0]), [], []
    fake_time = SimpleNamespace(sleep=lambda _: clock.append(next(spells)), process_time=lambda: sum(clock))
    monkeypatch.setattr(memory, "time", fake_time)
    with pytest.raises(StopIteration):
        memory._trim_after_work(SimpleNamespace(malloc_trim=lambda _: trimmed_after.append(len(clock))))
    assert trimmed_after == [3, 7]
