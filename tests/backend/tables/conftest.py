import pytest

from unshill.tables import ReadOptions, open_table


@pytest.fixture
def read(tmp_path):
    """Saves the content as a file and returns its rows."""

    def read(content, name="reviews.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with open_table(path, ReadOptions(**options)) as table:
            return list(table.rows())

    return read
