"""The web app's files, and the routes that exist for its sake."""

from readers.test_documents import pdf, signed

import verbale

DOCUMENTS = "/api/collections/main/documents"


def test_the_app_has_a_strict_policy_and_serves_only_its_own_files(local_api):
    policy = local_api.get("/").headers["content-security-policy"]
    assert "require-trusted-types-for 'script'" in policy
    assert not any(sign in policy for sign in ("unsafe", "*", "http"))
    script = local_api.get("/web/main.js")
    assert script.headers["content-type"].startswith("text/javascript")
    assert local_api.get("/web/main.js", headers={"if-none-match": script.headers["etag"]}).status_code == 304
    for path in ("/web/", "/web/core", "/web/%2e%2e/pages.py", "/web/..%2Fpages.py", "/web/%00"):
        assert local_api.get(path).status_code == 404


def test_a_documents_entities_are_named_and_values_are_read(api, filled, ok):
    filled.entities.update("ivo", name="Ivo K. Lamb", version=1)
    assert ok(api.get(f"{DOCUMENTS}/a1/entities")) == {"carpi": "Carpi", "ivo": "Ivo K. Lamb"}
    assert ok(api.get(f"{DOCUMENTS}/a2/entities")) == {}

    assert ok(api.get("/api/schema/ready")) is False
    ok(api.put("/api/schema", json={"schema": "incident", "version": filled.schema.get().version}))
    assert ok(api.get("/api/schema/ready")) is True
    assert {"incident", "theft"} & set(ok(api.get("/api/built-in-schemas/ready"))) == {"incident"}
    assert "killed:" in ok(api.get("/api/schema/yaml"))
    entered = ok(api.post("/api/values", json={"type": "attack", "name": "killed", "typed": "tra 5 e 7"}))
    assert (entered["value"], entered["detail"]["high"], entered["detail"]["by"]) == (5, 7, filled.author)


def test_a_page_of_a_signed_pdf_is_drawn(local, local_api, tmp_path):
    (tmp_path / "a.pdf.p7m").write_bytes(signed(pdf("Furto a Carpi")))
    (tmp_path / "b.txt").write_text("No PDF")
    verbale.add(local, [tmp_path / "a.pdf.p7m", tmp_path / "b.txt"])
    first, second = (each.id for each in local.documents.list(offset=3).items)
    assert local_api.get(f"{DOCUMENTS}/{first}/original/pages/1").content.startswith(b"\x89PNG")
    for path in (f"{first}/original/pages/2", f"{first}/original/pages/0", f"{second}/original/pages/1"):
        assert local_api.get(f"{DOCUMENTS}/{path}").status_code == 400
