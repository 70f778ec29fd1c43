"""Calls to a backend in a process of its own."""

import json
import urllib.error
import urllib.request

from tests.backend.server.helpers import KETTLE, page

SVM_ONLY = '{"engine": "svm"}'
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def visit(served, blocks, url=KETTLE):
    answer = served.call("POST", "/api/v1/pages", page(blocks, url))
    assert all(answer["reviews"]), "a review got no badge"
    return answer


def correct(served, review, fake, listing="amazon.com:B0KETTLE01"):
    served.call("POST", "/api/v1/corrections", {"listing": listing, "review": review, "fake": fake})


def admin(served, path):
    return served.call("GET", f"/api/v1/admin/{path}")


def upload(served, name, content):
    headers = {"Authorization": f"Bearer {served._token}"}
    request = urllib.request.Request(f"{served.origin}/api/v1/admin/upload?name={name}", content, headers)
    _DIRECT.open(request, timeout=60).close()


def refusal(call, *arguments):
    try:
        call(*arguments)
    except urllib.error.HTTPError as error:
        with error:
            assert error.code < 500
            return json.load(error)["error"]
    raise AssertionError("it was not refused")
