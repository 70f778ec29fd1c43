import random

import numpy as np
import pytest

from unshill.judging.copying.shared_keys import Usage


def usage_of(texts):
    owners = np.arange(len(texts)).repeat([len(keys) for keys in texts])
    return Usage(owners, np.array([key for keys in texts for key in keys], np.int64), len(texts))


@pytest.mark.parametrize(("size", "keys"), [(2, 10**4), (5, 8), (300, 500)])
def test_keys_in_common_are_those_that_sets_give(size, keys):
    rng = random.Random(size)
    texts = [rng.choices(range(keys), k=rng.randrange(30)) for _ in range(size)]
    weights = np.array([rng.random() for _ in range(keys)])
    ones, others = np.triu_indices(size, 1)
    common = [list(set(texts[one]) & set(texts[other])) for one, other in zip(ones, others, strict=True)]
    usage = usage_of(texts)
    assert usage.in_common(ones, others).tolist() == list(map(len, common))
    assert np.allclose(usage.in_common(ones, others, weights), [weights[both].sum() for both in common])


def test_texts_that_share_nothing_have_no_closest():
    ones, others = usage_of([[0, 0, 1], [], [2]]).closest()
    assert len(ones) == len(others) == 0


def test_rare_keys_lead_a_text_to_its_twin_among_many():
    texts = [[0, 1, 2 + number % 500, 600 + number % 500, 1200 + number % 500] for number in range(1000)]
    ones, others = usage_of(texts).closest()
    assert {(one, (one + 500) % 1000) for one in range(1000)} <= set(zip(ones, others, strict=True))
    assert not any(ones == others)
    assert np.bincount(ones).max() == 6
