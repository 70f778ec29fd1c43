import subprocess
from functools import partial
from unittest import mock

import pytest

from tests.backend.server.conftest import backend, quick
from tests.browser.backend import Backend

__all__ = ["backend", "quick"]


class Confined(Backend):
    def __init__(self, home, through):
        super().__init__(home)
        self._popen = partial(_prefixed, subprocess.Popen, through)

    def start(self):
        with mock.patch("subprocess.Popen", self._popen):
            super().start()

    def kill(self):
        with self._process:
            self._process.kill()


def _prefixed(popen, through, command, **options):
    return popen([*through, *command], **options)


@pytest.fixture
def serve():
    """Starts the real backend, if need be through a command that confines it."""
    started = []

    def start(home, through=()):
        started.append(Confined(home, through))
        started[-1].start()
        return started[-1]

    yield start
    for served in started:
        served.kill()
