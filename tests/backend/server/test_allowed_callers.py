import hmac
import json
import os
import re

import pytest

from tests.backend.server.helpers import PORT
from unshill.local import access

OPEN_PATHS = {"/api/v1/health", "/api/v1/score"}


def mac(key, message):
    return hmac.new(key.encode(), message.encode(), "sha256").hexdigest()


def calls(backend, prefix):
    return [
        (method, re.sub("<[^>]+>", "x", rule.rule))
        for rule in backend.app.url_map.iter_rules()
        if rule.rule.startswith(prefix) and rule.rule not in OPEN_PATHS
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]


def paired(backend):
    offer = backend.ok("POST", "admin/browsers", {"name": "Firefox"})
    return offer, f"{offer['client']}.{offer['token']}"


def new_code(backend):
    return backend.ok("POST", "admin-link", {})["url"].removeprefix(f"http://127.0.0.1:{PORT}/#login=")


@pytest.mark.parametrize("credential", [None, "admin.", "admin.é", "null", "nobody.0123"])
def test_every_other_call_needs_a_token(backend, credential):
    for method, path in [*calls(backend, "/api/"), ("GET", "/api/v1/no-such-call")]:
        response = backend.client(credential).open(path, method=method, json={})
        assert (response.status_code, response.json["error"]["code"]) == (401, "not_paired"), path


def test_a_browsers_token_does_not_reach_admin_calls(backend):
    browser = backend.client(paired(backend)[1])
    assert {browser.open(p, method=m, json={}).status_code for m, p in calls(backend, "/api/v1/admin/")} == {
        403
    }


@pytest.mark.parametrize(
    "origin",
    [
        "https://www.amazon.com",
        "null",
        "",
        "http://localhost:9",
        "https://localhost",
        "moz-extension://a.example",
    ],
)
def test_other_origins_are_refused_even_with_a_token(backend, origin):
    for method, path in [
        ("GET", "/api/v1/health"),
        ("OPTIONS", "/api/v1/pages"),
        ("POST", "/api/v1/admin-link"),
    ]:
        response = backend.admin.open(path, method=method, headers={"Origin": origin})
        assert response.status_code == 403
        assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize("origin", ["chrome-extension://abcdefghijklmnop", "moz-extension://0a1b-2c3d"])
def test_extensions_pass_the_preflight(backend, origin):
    headers = {
        "Origin": origin,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }
    response = backend.anonymous.options("/api/v1/pages", headers=headers)
    assert response.headers["Access-Control-Allow-Origin"] == origin


@pytest.mark.parametrize("path", ["/", "/api/v1/health", "/api/v1/sites"])
def test_a_rebound_host_is_refused(backend, path):
    response = backend.admin.get(path, headers={"Host": "shop.example:8742"})
    assert (response.status_code, response.json["error"]["code"]) == (400, "host_refused")


def test_a_link_logs_in_once_and_sets_no_cookie(backend):
    code = new_code(backend)
    first = backend.anonymous.post("/login", json={"code": code})
    assert "Set-Cookie" not in first.headers
    assert backend.client(first.json["credential"]).get("/api/v1/admin/browsers").status_code == 200
    assert backend.anonymous.post("/login", json={"code": code}).status_code == 401


def test_a_link_expires(backend, monkeypatch):
    monkeypatch.setattr(access, "LINK_MINUTES", -1)
    assert backend.anonymous.post("/login", json={"code": new_code(backend)}).status_code == 401


def test_a_login_ends_with_the_backend_but_a_pairing_does_not(backend):
    login = backend.anonymous.post("/login", json={"code": new_code(backend)}).json["credential"]
    _, browser = paired(backend)
    backend.restart()
    assert backend.client(login).get("/api/v1/sites").status_code == 401
    assert backend.client(browser).get("/api/v1/sites").json["amazon"]["block"]


def test_the_offer_is_signed_and_the_proof_names_the_port(backend):
    offer, _ = paired(backend)
    key = json.loads((backend.extension / "install-key.json").read_text())["key"]
    assert offer["signature"] == mac(key, f"pair:{PORT}:{offer['client']}:{offer['token']}")
    health = backend.anonymous.get(
        f"/api/v1/health?client={offer['client']}&nonce=ab12", headers={"Host": "127.0.0.1:1234"}
    )
    assert health.json["proof"] == mac(offer["token"], f"proof:{PORT}:ab12")
    assert offer["token"] not in health.text


def test_revoking_shuts_out_one_browser_for_good(backend):
    (offer, revoked), (_, kept) = paired(backend), paired(backend)
    backend.ok("DELETE", f"admin/browsers/{offer['client']}")
    for _ in range(2):
        assert backend.client(revoked).get("/api/v1/sites").status_code == 401
        assert backend.client(kept).get("/api/v1/sites").status_code == 200
        backend.restart()


def test_the_page_has_a_strict_policy_and_the_key_is_not_served(backend):
    with backend.anonymous.get("/") as page:
        policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    with backend.anonymous.get("/look/theme.css") as theme:
        assert theme.mimetype == "text/css"
    with backend.anonymous.get("/extension/shared/dom.js") as module:
        assert module.mimetype == "text/javascript"
    for path in ("look/", "extension/", "extension/shared/../"):
        assert backend.anonymous.get(f"/{path}install-key.json").status_code == 404


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps the profile folder private by itself")
def test_the_data_folder_is_private(backend):
    paired(backend)
    paths = [backend.home.path, *backend.home.path.iterdir(), backend.extension / "install-key.json"]
    assert [path.name for path in paths if path.stat().st_mode & 0o077] == []
