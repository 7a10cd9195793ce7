import logging

import pytest

import verbale

NEW = {"name": "more"}
PATHS = ("/", "/api", "/api/status", "/api/openapi.json", "/nowhere")


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def test_a_foreign_host_is_refused_on_every_path(local_api):
    port = local_api.base_url.port
    for host in ("other.example", f"other.example:{port}", "127.0.0.1.other.example", "a@localhost", "0.0.0.0", ""):
        assert {local_api.get(path, headers={"host": host}).status_code for path in PATHS} == {403}, host
    for host in ("localhost", f"LOCALHOST:{port}", f"[::1]:{port}"):
        assert local_api.get("/", headers={"host": host}).status_code == 200


def test_cross_origin_writes_are_refused_and_nothing_is_shared(local_api, local):
    port = local_api.base_url.port
    origins = ["null", "", "http://other.example", "http://127.0.0.1", f"https://127.0.0.1:{port}"]
    origins += [f"http://localhost:{port}", f"http://127.0.0.1:{port + 1}", f"http://127.0.0.1:{port}.other.example"]
    foreign = [{"origin": origin} for origin in origins] + [{"sec-fetch-site": s} for s in ("cross-site", "same-site")]
    for headers in foreign:
        for method in ("POST", "PUT", "PATCH", "DELETE", "OPTIONS"):
            for path in ("/api/collections", "/api/sql", "/nowhere"):
                assert local_api.request(method, path, json=NEW, headers=headers).status_code == 403, headers
    assert local.collections.list().total == 1

    read = local_api.get("/api/status", headers=foreign[2])
    assert not any(name.startswith("access-control") for name in read.headers)
    own = {"origin": f"http://127.0.0.1:{port}", "sec-fetch-site": "same-origin"}
    assert local_api.post("/api/collections", json=NEW, headers=own).status_code == 201


def test_on_loopback_a_token_is_optional_checked_and_names_the_author(local_api, local):
    editor, reader = local.users.add("zoë", "editor"), local.users.add("rita", "reader")
    assert local_api.get("/api/me").json() == {"name": "anna", "role": "editor"}
    assert local_api.get("/api/me", headers=bearer("wrong")).status_code == 401
    assert local_api.post("/api/collections", json=NEW, headers=bearer(reader)).status_code == 403
    assert local_api.post("/api/collections", json=NEW, auth=("zoë", editor)).status_code == 201
    assert local.history.list().items[0].author == "zoë"


def test_an_undeclared_proxy_does_not_open_the_project(local_api):
    assert local_api.get("/api/status", headers={"x-forwarded-for": "127.0.0.1"}).status_code == 401


@pytest.mark.parametrize("options", [{"host": "0.0.0.0"}, {"allow_hosts": ["v.example"]}, {"require_users": True}])
def test_a_shared_server_needs_users_for_everything(local, connect, options):
    with pytest.raises(verbale.InputError, match="has none"):
        connect(local, **options)
    editor, reader = local.users.add("eva", "editor"), local.users.add("rita", "reader")
    api = connect(local, **options)

    for headers in ({}, bearer("wrong"), {"authorization": "Basic !"}, {"authorization": editor}):
        assert {api.get(path, headers=headers).status_code for path in PATHS} == {401}
    assert api.get("/").headers["www-authenticate"].startswith("Basic")
    assert api.get("/", auth=("rita", editor)).status_code == 401
    assert api.get("/", headers=bearer(editor) | {"host": "other.example"}).status_code == 403
    assert api.post("/api/collections", json=NEW, headers=bearer(editor)).status_code == 201
    assert api.head("/api/backup", headers=bearer(editor)).status_code == 200

    api.headers = bearer(reader)
    assert api.post("/api/search", json={"query": "bici"}).json()["total"] == 2
    assert api.post("/api/sql", json={"query": "SELECT 1"}).json()["rows"] == [[1]]
    paths = api.get("/api/openapi.json").json()["paths"]
    requests = [(method, path) for path in paths for method in paths[path] if method != "get"]
    allowed = {
        path for method, path in [*requests, ("post", "/nowhere")] if api.request(method, path).status_code != 403
    }
    reading = "search sql sql/download values ask statistics statistics/records statistics/download"
    assert allowed == {f"/api/{path}" for path in reading.split()}
    assert api.get("/api/backup").status_code == api.head("/api/backup").status_code == 403
    assert api.get("/api/%62ackup").status_code == api.get("/api/backup/").status_code == 404

    for name in ("rita", "eva"):
        local.users.remove(name)
    assert api.get("/api/status").status_code == 401


def test_behind_a_proxy_the_origin_is_the_public_one(local, connect):
    headers = bearer(local.users.add("eva", "editor")) | {"host": "v.example", "x-forwarded-proto": "https"}
    api = connect(local, allow_hosts=["V.example"])
    for origin, status in (("http://v.example", 403), ("https://v.example:8443", 403), ("https://v.example", 201)):
        assert api.post("/api/collections", json=NEW, headers=headers | {"origin": origin}).status_code == status


def test_the_log_has_routes_and_nothing_that_users_sent(local_api, local, caplog):
    caplog.set_level(logging.INFO, "verbale")
    local_api.headers = bearer(token := local.users.add("eva", "editor"))
    local_api.get("/api/search?query=secret")
    local_api.get("/api/collections/main/documents/secret")
    local_api.get("/secret")
    assert local_api.post("/api/collections/main/documents", json={"id": "secret", "text": ""}).json()["failures"]
    assert "GET /api/collections/{collection}/documents/{document} 404" in caplog.text
    assert "secret" not in caplog.text
    assert token not in caplog.text


def test_every_reply_has_the_security_headers_and_the_list_of_routes_loads_nothing(local_api):
    for reply in [*map(local_api.get, PATHS), local_api.get("/", headers={"host": "other.example"})]:
        assert (reply.headers["x-content-type-options"], reply.headers["cache-control"]) == ("nosniff", "no-store")
        assert reply.headers["content-security-policy"].startswith("default-src 'none'")
    page = local_api.get("/api").text
    assert "/api/collections/{collection}/files" in page
    assert not any(sign in page for sign in ("//", "src=", "<script", "<link"))
