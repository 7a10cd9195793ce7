import io
import zipfile
from urllib.parse import quote

import pyarrow.parquet

import verbale

DOCUMENT = "/api/collections/main/documents/a1"
SET = f"{DOCUMENT}/sets/main"
ENTITIES = "/api/knowledge-bases/main/entities"
NEGA = {"text": "nega", "start": 50, "end": 54, "type": "ACT"}


def test_the_path_of_a_thing_is_the_path_of_its_uri(api, filled, ok):
    odd = ["a/b", "a%2Fb", "x#1?y=2 &+", "🚲 è", "/", "a1/versions"]
    for name in odd:
        step = quote(name, safe="")
        mention = {"text": "Bath", "start": 0, "end": 4, "type": "LOC", "id": name, "entity": name}
        record = {"id": name, "text": "Bath", "mentions": [mention]}
        assert ok(api.post(f"/api/collections/{step}/documents", params={"set": name}, json=record))["added"] == 1
        [link] = ok(api.get(f"/api/knowledge-bases/{step}/entities/{step}/mentions"))["items"]
        steps = link["uri"].removeprefix(filled.uri).split("/")
        for length in (3, 5, 7, 9):  # the collection, the document, the set and the annotation
            path = "/".join(steps[:length])
            found = ok(api.get(f"/api{path}"))
            assert found["uri"] == filled.uri + path
            assert ok(api.get("/api/resolve", params={"uri": found["uri"]})) == found
        assert found["mention"] == mention
    page = ok(api.get("/api/documents?offset=4&limit=2"))
    assert ([item["id"] for item in page["items"]], page["total"]) == (odd[1:3], 9)


def test_editing_comparing_and_rolling_back(api, ok):
    first = ok(api.get(SET))
    edits = [{"op": "retype", "id": "town", "type": "CITY"}, {"op": "delete", "id": "man"}]
    second = ok(api.post(f"{SET}/edits", json={"version": 1, "edits": edits, "message": "Tidy"}))
    assert [mention["type"] for mention in second["mentions"]] == ["CITY"]

    stale = api.post(f"{SET}/edits", json={"version": 1, "edits": [{"op": "delete", "id": "town"}]})
    assert (stale.status_code, ok(api.get(SET))) == (409, second)
    assert ok(api.get(f"{SET}?version=1")) == first
    assert {each["id"]: bool(each["after"]) for each in ok(api.get(f"{SET}/compare?old=1&new=2"))} == {
        "town": True,
        "man": False,
    }
    change = ok(api.get(f"{SET}/versions"))["items"][0]["change"]
    assert (change["author"], change["message"]) == ("anna", "Tidy")
    assert ok(api.get(f"/api/history/{change['id']}")) == ok(api.get("/api/history?limit=1"))["items"][0] == change
    assert ok(api.get(f"/api/history/{change['id']}/touched"))["items"] == [first["uri"]]
    assert ok(api.post(f"{SET}/rollback", json={"version": 2, "to": 1})) == first | {"version": 3}


def test_single_annotations_and_whole_sets(api, ok):
    other = f"{DOCUMENT}/sets/other"
    [made] = ok(api.post(f"{other}/annotations", json={"version": 0, "mention": NEGA}))["mentions"]
    path = f"{other}/annotations/{made['id']}"
    ok(api.put(path, json={"version": 1, "mention": NEGA | {"type": "VERB"}}))
    assert ok(api.get(path))["mention"] == made | {"type": "VERB"}
    assert ok(api.delete(f"{path}?version=2"))["mentions"] == []
    assert len(ok(api.put(other, json={"version": 3, "sections": [NEGA]}))["sections"]) == 1
    ok(api.delete(f"{other}?version=4"))
    assert api.get(other).status_code == 404


def test_entities_are_merged_split_deleted_and_brought_back(api, ok):
    def linked():
        return [mention.get("entity") for mention in ok(api.get(SET))["mentions"]]

    ok(api.post(ENTITIES, json={"name": "I. Lamb", "id": "lamb", "type": "PER"}))
    renamed = ok(api.patch(f"{ENTITIES}/lamb", json={"version": 1, "name": "Ivan Lamb"}))
    assert (renamed["name"], renamed["type"]) == ("Ivan Lamb", "PER")
    assert ok(api.get(ENTITIES, params={"query": "ivan"}))["items"] == [renamed]
    ok(api.post(f"{ENTITIES}/lamb/merge", json={"ids": ["ivo"]}))
    assert linked() == ["carpi", "lamb"]
    assert ok(api.get(f"{ENTITIES}/lamb/versions"))["total"] == 3

    [mention] = ok(api.get(f"{ENTITIES}/lamb/mentions"))["items"]
    ok(api.post(f"{ENTITIES}/lamb/split", json={"mentions": [mention["uri"]]}))
    assert linked() == ["carpi", "new:1"]
    assert api.delete(f"{ENTITIES}/new:1?version=1&reasign_to=lamb").status_code == 400
    deleted = ok(api.delete(f"{ENTITIES}/new:1?version=1&reassign_to=lamb"))
    assert (linked(), mention["uri"] in deleted["uris"]) == (["carpi", "lamb"], True)
    ok(api.post(f"/api/history/{deleted['change']}/undo"))
    assert linked() == ["carpi", "new:1"]


def test_collections_and_metadata(api, ok):
    assert api.post("/api/collections", json={"name": "more", "knowledge_base": "main"}).status_code == 201
    assert api.post("/api/collections", json={"name": "more"}).status_code == 409
    assert [each["documents"] for each in ok(api.get("/api/collections"))["items"]] == [3, 0]
    assert ok(api.get("/api/knowledge-bases"))["total"] == 1
    for path in ("/api/collections/more", "/api/knowledge-bases/main", DOCUMENT):
        ok(api.put(f"{path}/meta", json={"version": 1, "meta": {"desk": "nera"}}))
        assert api.put(f"{path}/meta", json={"version": 1, "meta": {}}).status_code == 409
        found = ok(api.get(path))
        assert found.get("document", found)["meta"] == {"desk": "nera"}
    assert ok(api.get(f"{DOCUMENT}/versions"))["total"] == 2


def test_a_schema_is_given_as_an_object_as_yaml_or_by_name_and_never_as_a_path(local_api, ok, tmp_path):
    def put(schema, **more):
        version = ok(local_api.get("/api/schema"))["version"]
        return local_api.put("/api/schema", json={"version": version, "schema": schema, **more})

    schema = ok(local_api.get("/api/schema"))["schema"]
    roles = schema["events"]["theft"]["roles"]
    roles["STOLEN"] = roles.pop("OBJ")
    assert ok(put(schema, rename={"OBJ": "STOLEN"}))["schema"] == schema
    assert list(ok(local_api.get(SET))["events"][0]["roles"]) == ["STOLEN"]
    assert ok(put("entities:\n  PER: A person"))["schema"]["entities"] == {"PER": {"definition": "A person"}}
    assert ok(put("theft"))["schema"]["name"] == ok(local_api.get("/api/built-in-schemas"))["theft"]["name"] == "theft"
    assert "did you mean `entities`" in put({"entitys": {}}).json()["cause"]
    (tmp_path / "own.yaml").write_text("entities: [SECRET]")
    assert put(str(tmp_path / "own.yaml")).status_code == 400
    assert local_api.put("/api/schema", json={"version": 1, "schema": "theft"}).status_code == 409


def test_search_and_sql(api, ok):
    found = ok(api.post("/api/search", json={"query": "bici", "facets": True, "where": {"date": "2024"}}))
    assert [hit["id"] for hit in found["hits"]] == ["a1"]
    assert {value["value"] for value in found["facets"]["entity"]} == {"carpi", "ivo"}
    assert ok(api.get("/api/search?query=bici&limit=1"))["total"] == 2
    assert ok(api.get(f"{DOCUMENT}/similar"))["hits"][0]["id"] == "a2"

    query = {"query": "SELECT id FROM documents ORDER BY id"}
    assert "documents" in [view["name"] for view in ok(api.get("/api/sql/views"))]
    assert ok(api.post("/api/sql", json=query)) == {"columns": ["id"], "rows": [["a1"], ["a2"], ["a3"]]}
    assert api.post("/api/sql", json=query | {"max_rows": 2}).status_code == 400
    assert api.post("/api/sql", json={"query": "DELETE FROM documents"}).status_code == 400
    csv, xlsx, parquet = (
        io.BytesIO(api.post("/api/sql/download", json=query | {"format": format}).content)
        for format in ("csv", "xlsx", "parquet")
    )
    assert csv.read().decode("utf-8-sig").split() == ["id", "a1", "a2", "a3"]
    assert zipfile.ZipFile(xlsx).read("xl/worksheets/sheet1.xml").count(b"<row ") == 4
    assert pyarrow.parquet.read_table(parquet).to_pydict() == {"id": ["a1", "a2", "a3"]}


def test_downloads_hold_the_project_and_change_nothing(api, filled, tmp_path):
    before = filled.history.list()
    (tmp_path / "out.jsonl").write_bytes(api.get("/api/export").content)
    assert next(verbale.read(tmp_path / "out.jsonl")).mentions == filled.documents.get("a1").document.mentions
    for format, sign in {"csv": "bici", "html": "bici", "gatenlp": "annotation_sets", "conll": "Carpi\tB-"}.items():
        assert sign in api.get("/api/export", params={"format": format}).text

    with zipfile.ZipFile(io.BytesIO(api.get("/api/dataset?title=Furti&author=Quill, Ada&author=Ufficio").content)) as z:
        citation = z.read("dataset/CITATION.cff").decode()
    assert all(part in citation for part in ("Furti", "Quill", "Ufficio"))

    (tmp_path / "backup").write_bytes(api.get("/api/backup").content)
    verbale.restore(tmp_path / "backup", tmp_path / "copy")
    assert verbale.history(tmp_path / "copy") == before == filled.history.list()


def test_erasing_names_its_target(api, ok):
    for vague in ({}, {"collection": "main", "documents": []}, {"collection": "main", "document": "a1"}):
        assert api.post("/api/erase", json=vague).status_code == 400
    assert ok(api.post("/api/erase", json={"entities": ["ivo"]}))["entities"] == 1
    assert ok(api.post("/api/erase", json={"documents": ["a1"]}))["documents"] == 1
    assert api.get(DOCUMENT).status_code == api.post("/api/erase", json={"model": "none"}).status_code == 404
    assert ok(api.get("/api/search?query=Carpi"))["total"] == 0
    assert ok(api.post("/api/erase", json={"collection": "main"}))["documents"] == 2
    assert ok(api.get("/api/status"))["documents"] == 0
