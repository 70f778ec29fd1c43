import pytest

from tests.backend.server.helpers import Backend


@pytest.fixture
def backend(tmp_path):
    started = Backend(tmp_path)
    yield started
    started.service.close()


@pytest.fixture
def quick(tmp_path):
    """With the SVM alone, for tests that start often or send much."""
    started = Backend(tmp_path, engine="svm")
    yield started
    started.service.close()
