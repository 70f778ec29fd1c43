import pytest

from tests.backend.web.helpers import Backend


@pytest.fixture
def backend(tmp_path):
    started = Backend(tmp_path)
    yield started
    started.service.close()
