import numpy as np

from unshill.models.ngrams import Features, Vocabulary


def features_of(vocabulary, *phrases):
    keys = [vocabulary.read([phrase]).ngrams(len(phrase.split()))[0][0] for phrase in phrases]
    assert keys == sorted(keys)
    return Features(np.array(keys), np.arange(1.0, len(keys) + 1))


def dense(features, batch):
    rows, columns, values = features.matrix(batch)
    matrix = np.zeros((batch.text_count, len(features.keys)))
    matrix[rows, columns] = values
    return matrix


def test_vectors_are_presence_times_idf_at_unit_length():
    vocabulary = Vocabulary(["very", "good", "tea"])
    features = features_of(vocabulary, "very", "very good", "very good tea")
    matrix = dense(features, vocabulary.read(["Very very good", "", "very good tea", "tea"]))
    assert np.allclose(matrix[0], np.array([1, 2, 0]) / 5**0.5)
    assert np.allclose(matrix[2], np.array([1, 2, 3]) / 14**0.5)
    assert not matrix[[1, 3]].any()


def test_an_ngram_never_spans_two_texts():
    vocabulary = Vocabulary(["very", "good"])
    assert not dense(features_of(vocabulary, "very good"), vocabulary.read(["very", "good"])).any()
