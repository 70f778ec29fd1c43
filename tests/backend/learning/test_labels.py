import io

import pytest

from unshill.learning.labels import read_labels
from unshill.tables import TableError


def read(content, encoding="utf-8", **options):
    labels = read_labels(io.BytesIO(content.encode(encoding)), **options)
    return {example.text: example.label for example in labels.examples}, labels.warnings


@pytest.mark.parametrize(
    "content",
    [
        "text,label\nfirst,ai\nsecond,human\n",
        "category,rating,label,text_\nHome,9/10,CG,first\nHome,5,OR,second\n",
        "My labels\n\nReview Text;Class\r\nfirst; AI-Generated \r\n\r\nsecond;Not AI\r\n",
        "body\tis_ai\nfirst\t1\nsecond\t0\n",
        "review,Human?\nfirst,no\nsecond,YES\n",
        '{"text": "first", "aiWritten": true}\n{"text": "second", "aiWritten": false}\n',
        "text,ai_written,verdict,label\nfirst,false,no_signs,machine\nsecond,true,suspicious,person\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_labels_as_people_spell_them(content, encoding):
    assert read(content, encoding) == ({"first": "ai", "second": "human"}, [])


def test_fake_is_not_taken_for_ai_written():
    assert read("text,is_fake\na,true\nb,false\n")[0] == {"a": "fake", "b": "not_fake"}


def test_unknown_labels_are_named_and_lose_no_other_row():
    labels, (unknown, missing) = read("text,label\na,ai\nb,maybe\nc,\nd,maybe\n")
    assert labels == {"a": "ai"}
    assert unknown.startswith("Left out row 3 and 1 like it: the label 'maybe' is not known")
    assert missing == "Left out row 4: it has no label."


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,label\na,1\nb,0\n", "'1' could mean either; rename the column to is_ai"),
        ("text,who\na,ai\n", "no column with labels; the file has 'text', 'who'.*--label-column"),
        ("text,is_ai,is_fake\na,1,0\n", "could be in 'is_ai', 'is_fake'.*--label-column"),
    ],
)
def test_nothing_is_guessed(content, message):
    with pytest.raises(TableError, match=message):
        read(content)


def test_the_column_can_be_named():
    assert read("text,label,Who\na,5,ai\n", column="who")[0] == {"a": "ai"}


def test_a_long_sorted_file_is_sampled_from_end_to_end(monkeypatch):
    monkeypatch.setattr("unshill.learning.labels.MOST_LABELS", 20)
    rows = (f"review {n},{'ai' if n < 100 else 'human'}\n" for n in range(200))
    labels, warnings = read("text,label\n" + "".join(rows))
    assert (len(labels), set(labels.values())) == (20, {"ai", "human"})
    assert warnings == ["20 of the file's 200 labelled rows were drawn, for speed."]
