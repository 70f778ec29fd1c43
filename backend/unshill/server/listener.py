"""The HTTP server. It reads a whole body before the application can refuse it."""

import io
import logging
import socket

from flask import Flask
from waitress import server
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from unshill.core import limits
from unshill.local.access import ADMIN, Access


class _InMemory(io.BytesIO):
    """In place of waitress's buffer. Past the limit it only counts, and is refused for its length."""

    length = 0

    def append(self, data: bytes) -> None:
        self.length += len(data)
        if self.length <= limits.BODY_BYTES:
            self.write(data)

    def __len__(self) -> int:
        return self.length

    def getfile(self) -> io.BytesIO:
        return io.BytesIO(self.getvalue())


def create_server(app: Flask, listener: socket.socket, access: Access) -> server.BaseWSGIServer:
    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            """Only the admin's uploads may reach the disk: not a stranger's body, nor a private window's."""
            super().parse_header(header_plus)
            if self.body_rcv is not None and access.bearer(self.headers.get("AUTHORIZATION", "")) != ADMIN:
                self.body_rcv.buf = _InMemory()  # type: ignore[assignment]

    class Channel(HTTPChannel):
        parser_class = Parser

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    created = server.create_server(app, sockets=[listener], threads=12, ident="unshill")
    assert not isinstance(created, server.MultiSocketServer)
    created.channel_class = Channel
    return created
