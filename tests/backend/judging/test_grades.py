import pytest

from unshill.judging.grades import grade


@pytest.mark.parametrize(
    ("flagged", "clear", "doubtful", "unjudged", "letter"),
    [
        (0, 5, 0, 9, None),
        (5, 0, 0, 0, None),
        (0, 6, 0, 0, "A"),
        (0, 2, 9, 0, "B"),
        (1, 19, 0, 0, "A"),
        (1, 6, 0, 0, "B"),
        (1, 0, 0, 12, None),
        (2, 3, 8, 0, "C"),
        (3, 17, 0, 0, "B"),
        (3, 7, 0, 0, "C"),
        (5, 5, 0, 0, "D"),
        (4, 3, 0, 0, "F"),
        (4, 3, 9, 0, "F"),
        (3, 0, 500, 0, "B"),
        (3, 0, 0, 500, None),
    ],
)
def test_grades(flagged, clear, doubtful, unjudged, letter):
    assert grade(flagged, clear, doubtful, unjudged) == letter
