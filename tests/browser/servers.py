"""The tests' own loopback servers."""

import ssl
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import trustme


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        # Browsers drop connections that they opened ahead of need.
        with suppress(OSError):
            super().handle()

    def log_message(self, *_):
        pass

    def reply(self, status, body=b"", headers=()):
        self.send_response(status)
        for name, value in ({"Content-Type": "text/html; charset=utf-8"} | dict(headers)).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, handler, port=0):
        super().__init__(("127.0.0.1", port), handler)
        self.port = self.server_address[1]
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Shop(_Server):
    """The browser's proxy. It serves given pages under their real URLs, and forwards nothing anywhere."""

    def __init__(self):
        super().__init__(_Tunnel)
        self.pages = {}
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        trustme.CA().issue_cert("shop.test").configure_cert(self.tls)

    def serve(self, url, html, headers=()):
        self.pages[url.partition("#")[0]] = (html.encode(), headers)


class _Tunnel(_Handler):
    def do_CONNECT(self):
        if self.path not in {f"{urlsplit(url).hostname}:443" for url in list(self.server.pages)}:
            return self.reply(403)
        self.send_response(200)
        self.end_headers()
        with self.server.tls.wrap_socket(self.connection, server_side=True) as secured:
            return _Page(secured, self.client_address, self.server)


class _Page(_Handler):
    def do_GET(self):
        url = f"https://{self.headers['Host']}{self.path}"
        self.server.requests.append(url)
        page = self.server.pages.get(url)
        self.reply(200, *page) if page else self.reply(404)


class Impostor(_Server):
    """Another local program. `answer` turns a request's path into a body."""

    def __init__(self, answer, port=0):
        super().__init__(_Recorder, port)
        self.answer = answer


class _Recorder(_Handler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.command, self.path, self.headers.get("Authorization"), body))
        self.reply(200, self.server.answer(self.path).encode())

    do_POST = do_GET
