import pytest

from tests.backend.tables.samples import told
from unshill.tables import ReadOptions, open_table


class Rows(list):
    @property
    def told(self):
        return told(self.account)


@pytest.fixture
def read(tmp_path):
    """Saves the content as a file and returns its rows, with the account of what was read."""

    def read(content, name="reviews.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with open_table(path, ReadOptions(**options)) as table:
            rows = Rows(table.rows())
            rows.account = table.account
            return rows

    return read
