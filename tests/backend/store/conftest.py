from tests.backend.server.conftest import backend, quick

__all__ = ["backend", "quick"]
