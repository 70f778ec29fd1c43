"""The HTTP server. It reads a whole body before the application can refuse it."""

import io
import logging
import socket
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any, Self

from flask import Flask
from waitress import server
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from unshill.core import limits
from unshill.local.access import ADMIN, Access
from unshill.server.context import ApiError


class _Body(io.RawIOBase):
    """In place of waitress's buffer. What it cannot keep it counts, so that the caller gets an answer."""

    def __init__(self, limit: int) -> None:
        self._file = SpooledTemporaryFile(limits.BODY_BYTES)  # noqa: SIM115, waitress closes it
        self._limit, self._length = limit, 0
        self._failure: OSError | None = None

    def append(self, data: bytes) -> None:
        self._length += len(data)
        if self._length <= self._limit and not self._failure:
            try:
                self._file.write(data)
                self._file.flush()
            except OSError as error:
                self._failure = error

    def __len__(self) -> int:
        return self._length

    def getfile(self) -> Self:
        if not self._failure:
            self._file.seek(0)
        return self

    def readinto(self, buffer: Any) -> int:
        if self._failure:
            raise ApiError(409, "file_unavailable", f"The file could not be received: {self._failure}.")
        return self._file.readinto(buffer)

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()


def create_server(app: Flask, listener: socket.socket, access: Access) -> server.BaseWSGIServer:
    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            """Only the admin's uploads may reach the disk: not a stranger's body, nor a private window's."""
            super().parse_header(header_plus)
            if self.body_rcv is not None:
                is_admin = access.bearer(self.headers.get("AUTHORIZATION", "")) == ADMIN
                self.body_rcv.buf = _Body(limits.UPLOAD_BYTES if is_admin else limits.BODY_BYTES)  # type: ignore[assignment]

    class Channel(HTTPChannel):
        parser_class = Parser

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    # Answers stay in memory too, so that an export works on a full disk.
    created = server.create_server(
        app, sockets=[listener], threads=12, ident="unshill", outbuf_overflow=2 * limits.BODY_BYTES
    )
    assert not isinstance(created, server.MultiSocketServer)
    created.channel_class = Channel
    return created
