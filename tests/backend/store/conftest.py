from tests.backend.web.conftest import backend

__all__ = ["backend"]
