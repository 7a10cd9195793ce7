"""Uploads, limits and requests that cannot be answered."""

import json
import socket
import tempfile

import sqlalchemy as sa
from hypothesis import given, settings
from hypothesis import strategies as st

from verbale.server import bodies
from verbale.store import tables

FILES, DOCUMENTS = "/api/collections/up/files", "/api/collections/up/documents"
PAGE = b"<html><body><script>alert(1)</script><p>A bicycle was stolen in Leeds on Monday.</p></body></html>"


def test_an_upload_is_added_once_under_its_bare_name(api, ok, tmp_path):
    files = [
        ("files", (f"{tmp_path}/../città.txt", "Furto in città.".encode())),
        ("files", ("C:\\pages\\page.html", PAGE)),
        ("files", ("json.py", b"raise SystemExit")),
        ("files", ("rows.csv", b"note,what\nfirst,A van was taken\n")),
    ]
    first = api.post(FILES, files=files, params={"text_column": "what", "message": "Dropped in"})
    assert (ok(first)["added"], [failure["id"] for failure in ok(first)["failures"]]) == (3, ["json.py"])
    assert ok(api.get("/api/history"))["items"][0]["message"] == "Dropped in"
    again = api.post(FILES, files=[("files", ("città.txt", b"Other words.")), files[1]])
    assert (ok(again)["added"], ok(again)["unchanged"]) == (0, 1)
    assert "another text with this id" in ok(again)["failures"][0]["cause"]

    stored = ok(api.get(f"{DOCUMENTS}/città.txt"))
    assert (stored["document"]["text"], stored["document"]["meta"]["source"]) == ("Furto in città.", "città.txt")
    for reply in (first, again, api.get("/api/failures"), api.get("/api/export")):
        assert tempfile.gettempdir() not in reply.text
    assert not (tmp_path.parent / "città.txt").exists()

    original = api.get(f"{DOCUMENTS}/page.html/original")
    assert (original.content, original.headers["content-type"]) == (PAGE, "application/octet-stream")
    assert original.headers["content-disposition"].startswith('attachment; filename="page.html"')
    assert "sandbox" in original.headers["content-security-policy"]
    assert "''citt%C3%A0.txt" in api.get(f"{DOCUMENTS}/città.txt/original").headers["content-disposition"]


def test_a_wrong_upload_says_why(local_api):
    def cause(**request):
        reply = local_api.post(FILES, **request)
        assert reply.status_code == 400
        return reply.json()["cause"]

    assert "Two of the files" in cause(files=[("files", (name, b"x")) for name in ("a/x.txt", "b/x.txt")])
    for name in ("..", "a/", "è" * 200):
        assert "name" in cause(files={"files": (name, b"x")})
    assert "multipart/form-data" in cause(json={})
    assert "options in the query" in cause(files={"files": ("x.txt", b"x")}, data={"set": "other"})
    assert cause(files={"files": ("x.csv", b"a,b\n1,2\n")}, params={"text_column": "c"}).startswith("x.csv")


def test_a_wrong_request_gets_json_with_its_cause(local_api):
    for method, path, body, status, cause in [
        ("GET", "/api/nothing", None, 404, "no such route"),
        ("GET", "/api/collections/none", None, 404, "no collection 'none'"),
        ("GET", "/api/collections/%FF", None, 400, "utf-8"),
        ("GET", "/api/history?limit=0", None, 400, "limit"),
        ("GET", "/api/history?limit=1&limit=2", None, 400, "more than once"),
        ("GET", "/api/history/first", None, 400, "Expected `int`"),
        ("DELETE", "/api/status", None, 405, "Method"),
        ("POST", "/api/search", b"{", 400, "truncated"),
        ("POST", "/api/search", b'{"qeury": "x"}', 400, "qeury"),
        ("POST", "/api/search", b'{"query": "\xff"}', 400, "cannot be used"),
        ("POST", DOCUMENTS, b'{"id": "x", "text": "x", "meta": {"a": ' + b"[" * 100_000, 400, "nested more than 64"),
    ]:
        reply = local_api.request(method, path, content=body)
        assert (reply.status_code, cause in reply.json()["cause"]) == (status, True), reply.text
    assert local_api.post("/api/search", content=b'\xef\xbb\xbf{"query": "bici"}').json()["total"] == 2


def test_a_body_past_the_limit_is_refused_without_being_read(local_api, monkeypatch):
    for path in (DOCUMENTS, FILES):
        with socket.create_connection(("127.0.0.1", local_api.base_url.port), timeout=30) as connection:
            connection.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {2**31}\r\n\r\n".encode())
            assert connection.recv(100).startswith(b"HTTP/1.1 413")
    monkeypatch.setattr(bodies, "JSON_MIB", 1)
    chunked = local_api.post(DOCUMENTS, content=iter([b" " * 2**19] * 3))
    assert (chunked.status_code, "1 MiB" in chunked.json()["cause"]) == (413, True)


def test_a_broken_database_is_503_and_its_place_is_not_told(local_api, local):
    local.database.execute(sa.schema.DropTable(tables.unread))
    reply = local_api.get("/api/status")
    assert (reply.status_code, local.name in reply.text) == (503, False)


def depth(value):
    items = list(value.values()) if isinstance(value, dict) else value
    return 1 + max(map(depth, items), default=0) if isinstance(items, list) else 0


STRINGS = st.text('[]{}"\\a')


@settings(derandomize=True, database=None, deadline=None)
@given(st.recursive(STRINGS, lambda inner: st.lists(inner) | st.dictionaries(STRINGS, inner), max_leaves=10))
def test_nesting_is_measured_outside_strings(value):
    assert bodies._depth(json.dumps(value).encode()) == depth(value)
