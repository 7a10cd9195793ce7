import csv
import io
import random

import httpx2
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

import verbale
from verbale import Event
from verbale.api import incidents as stage
from verbale.cli import main
from verbale.core.errors import ConflictError, InputError, NotFoundError
from verbale.core.records import Layer
from verbale.server.serving import running
from verbale.store import tables
from verbale.store.incidents.records import Report

STORIES = [["crash-1"], ["fire-1", "fire-2", "fire-3"], ["theft-1", "theft-2"]]


def run(project, *documents, schema=None, **options):
    if documents:
        verbale.add(project, documents, schema=schema)
    return verbale.run(project, embedder="none", link=False, **options)


def of(project, document):
    return project.incidents.get(project.documents.get(document).document.incidents[0])


def rows(project, query):
    return verbale.sql(project, query).rows


def set_events(project, id, *events):
    stored = project.documents.get(id)
    return project.annotations.write(id, Layer(events=list(events)), version=stored.sets["main"])


def last_change(project):
    return project.history.list(limit=1).items[0].id


@pytest.fixture
def grouped(project, extracted, schema):
    run(project, *extracted, schema=schema)
    return project


@pytest.fixture
def local(tmp_path):
    """On SQLite alone, for what does not depend on the database."""
    with verbale.Project(tmp_path / "project", create=True, author="anna") as project:
        yield project


def test_documents_arrive_one_by_one_and_ids_stay(local, extracted, schema, sets):
    ids = {}
    for document in extracted:
        assert run(local, document, schema=schema).stages["group"].pending == 0
        now = {each.id: each.incidents for each in local.documents.stream()}
        assert now.items() >= ids.items()
        ids = now
    assert sets(local.documents.stream()) == STORIES
    assert ids == {each.id: each.incidents for each in verbale.group(extracted, meaning=False)}
    before = last_change(local)
    run(local)
    assert last_change(local) == before
    local.history.undo(before)
    assert local.documents.get("fire-3").document.incidents == []
    run(local)
    assert sets(local.documents.stream()) == STORIES


def test_bare_documents_are_grouped_when_asked_and_keep_their_incident(local, news, sets):
    assert "group" not in run(local, *news).stages
    verbale.run(local, group=True, embedder="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    assert sets(local.documents.stream()) == STORIES
    fire = of(local, "fire-2")
    assert fire.type is None and fire.members[1].event is None and fire.members[1].probability > 0.9
    set_events(local, "fire-2", Event("crime", "first"), Event("crime", "second"))
    assert [member.event for member in of(local, "fire-2").members] == [None, "first", None]
    run(local)
    first, second = local.documents.get("fire-2").document.incidents
    assert first == fire.id != second


def test_values_are_coded_and_follow_corrections(grouped, extracted, schema):
    fire = of(grouped, "fire-1")
    assert (fire.values, fire.date, fire.conflicts) == ({"hurt": 3, "witness": "Ines Marrable"}, "2024-03-04", 2)
    wide = 'SELECT hurt, hurt_quotes, hurt_sources, hurt_conflict, "where" FROM crime_incidents WHERE documents = 3'
    assert rows(grouped, wide) == [[3, "Three", "fire-2; fire-3", "2 (fire-1)", "Kettlewick"]]
    claims = "SELECT document, value, picked, quote FROM incident_claims WHERE name = 'hurt' ORDER BY document"
    assert rows(grouped, claims)[:2] == [["fire-1", "2", 0, "two"], ["fire-2", "3", 1, "Three"]]
    assert rows(grouped, "SELECT hurt, incident FROM crime WHERE document = 'fire-1'") == [[2, fire.id]]
    assert grouped.search("", where={"incident": fire.id}).total == 3
    assert [each.id for each in grouped.incidents.list(query="marra", conflicts=True).items] == [fire.id]

    set_events(grouped, "fire-3", replace(extracted[5].events[0], values={"hurt": 4}, evidence={}, modality="alleged"))
    assert rows(grouped, "SELECT sum(hurt) FROM incidents") == [[4]]
    assert rows(grouped, "SELECT document FROM events WHERE modality = 'alleged'") == [["fire-3"]]
    grouped.documents.describe("fire-1", {"date": "2024-04-01"}, version=1)
    assert of(grouped, "fire-1").values["hurt"] == 2
    schema.events["crime"].values["hurt"].pick = "highest"
    grouped.schema.set(schema)
    assert rows(grouped, "SELECT number, rule FROM incident_values WHERE name = 'hurt'") == [[4, "highest"]]


def test_people_overrule_move_merge_and_split_for_good(grouped, extracted, sets):
    incidents, fire, crash = grouped.incidents, of(grouped, "fire-1"), of(grouped, "crash-1")
    incidents.overrule(fire.id, "hurt", "at least 5", version=fire.version, message="The hospital says so")
    assert rows(grouped, "SELECT hurt_low, hurt_high, hurt_rule FROM incidents WHERE hurt = 5") == [
        [5, None, "overruled by anna"]
    ]
    with pytest.raises(ConflictError, match="version"):
        incidents.split(fire.id, ["fire-3"], version=fire.version)
    for name, value in ("hurt", "many-ish"), ("colour", "red"):
        with pytest.raises(InputError):
            incidents.overrule(fire.id, name, value, version=fire.version + 1)
    with pytest.raises(InputError, match="all the reports"):
        incidents.split(crash.id, ["crash-1"], version=crash.version)

    split = incidents.split(fire.id, [Report("fire-3", "e")], version=fire.version + 1)
    assert grouped.resolve(split.uris[0]).members[0].placed_by == "anna"
    incidents.merge([fire.id], into=crash.id)
    assert incidents.get(fire.id).id == crash.id and incidents.get(fire.id).values["hurt"] == 5
    with pytest.raises(ConflictError, match=f"merged into {crash.id}"):
        incidents.reset(fire.id, "hurt", version=fire.version + 3)
    with pytest.raises(ConflictError, match="merged into another since"):
        grouped.history.undo(split.change)

    theft = of(grouped, "theft-1")
    incidents.move(theft.id, ["theft-2"], to=crash.id, version=theft.version)
    decided = sets(grouped.documents.stream())
    run(grouped, group=True)  # another recipe, so every document is read again
    assert (
        sets(grouped.documents.stream())
        == decided
        == [["crash-1", "fire-1", "fire-2", "theft-2"], ["fire-3"], ["theft-1"]]
    )


def test_any_edits_undone_in_reverse_give_back_every_row(local, extracted, schema):
    run(local, *extracted, schema=schema)
    rng, incidents, done = random.Random(0), local.incidents, []

    def snapshot():
        derived = tables.members, tables.incident_summaries, tables.incident_values, tables.claims, tables.placements
        return [set(local.database.rows(table.select())) for table in derived]

    for _ in range(12):
        found = incidents.list().items
        one, *others = (incidents.get(each.id) for each in rng.sample(found, len(found)))
        some, before = [rng.choice(one.members).document], snapshot()
        edits = [lambda one=one: incidents.overrule(one.id, "hurt", rng.randrange(999), version=one.version)]
        edits += (
            [lambda one=one, some=some: incidents.split(one.id, some, version=one.version)] * 2 * (one.documents > 1)
        )
        for other in others[:1]:
            edits += [lambda one=one, other=other: incidents.merge([one.id], into=other.id)]
            edits += [lambda one=one, o=other, some=some: incidents.move(one.id, some, to=o.id, version=one.version)]
        done.append((rng.choice(edits)().change, before))
        assert sum(each.documents for each in incidents.list().items) == len(extracted)
    for change, before in reversed(done):
        local.history.undo(change)
        assert snapshot() == before


def test_doubts_wait_for_a_person_and_are_asked_once(project, extracted, schema):
    for number, document in enumerate(extracted[0:3:2]):
        document.events[0].incident = f"given-{number}"
    run(project, *extracted[:4], schema=schema)
    run(project, extracted[5])
    (doubt,) = project.incidents.doubts().items
    assert {doubt.one.id, doubt.other.id} == {"given-0", "given-1"} and doubt.reasons["wording"] > 0
    change = project.incidents.decide(doubt.id, False).change
    run(project, replace(extracted[5], id="fire-4", text=f"{extracted[5].text} It is the 3rd in 2 years."))
    assert project.incidents.doubts().total == 0
    project.history.undo(change)
    project.incidents.decide((doubt := project.incidents.doubts(incident="given-1").items[0]).id, True)
    assert project.incidents.get("given-1").documents == 4
    with pytest.raises(ConflictError, match="settled"):
        project.incidents.decide(doubt.id, False)


def test_copies_count_once_and_what_is_set_aside_not_at_all(grouped, extracted):
    run(grouped, replace(extracted[0], id="copy"))
    fire = of(grouped, "copy")
    assert (fire.documents, fire.reports, fire.members[-1].copy_of) == (4, 3, "fire-1")
    with pytest.raises(InputError, match="is a copy"):
        grouped.incidents.split(fire.id, ["copy"], version=fire.version)
    grouped.incidents.split(fire.id, ["fire-1"], version=fire.version)
    assert of(grouped, "copy").id == of(grouped, "fire-1").id != fire.id
    change = grouped.triage.decide("fire-2", relevant=False).change
    assert grouped.incidents.get(fire.id).documents == 1
    assert run(grouped).pending == 0 and grouped.documents.get("fire-2").document.incidents == []
    grouped.history.undo(change)
    assert of(grouped, "fire-2").id == fire.id


def test_erasing_leaves_nothing_of_a_document(grouped, tmp_path):
    fire, crash = of(grouped, "fire-1"), of(grouped, "crash-1")
    grouped.incidents.overrule(fire.id, "witness", "Quentin Oddy", version=1, message="Quentin saw it")
    grouped.incidents.overrule(fire.id, "hurt", 7, version=2)
    grouped.incidents.move(fire.id, ["fire-2"], to=crash.id, version=3)
    grouped.erase.documents(["fire-2", "crash-1"])
    assert grouped.incidents.get(fire.id).values == {"hurt": 7, "witness": "Ines Marrable"}
    with pytest.raises(NotFoundError):
        grouped.incidents.get(crash.id)
    verbale.backup(grouped, tmp_path / "backup")
    kept = (tmp_path / "backup").read_bytes().lower()
    assert not [word for word in (b"quentin", b"fenby", b"fire-2") if word in kept]
    verbale.restore(tmp_path / "backup", tmp_path / "restored")
    assert verbale.incidents(tmp_path / "restored") == verbale.incidents(grouped)


def test_an_edit_during_a_run_does_not_wait_and_is_not_lost(local, extracted, schema, monkeypatch):
    weights = stage._weights

    def edit_meanwhile(*given):
        with verbale.Project(local.name) as other:
            set_events(other, "fire-3", Event("crime", "new"))
            other.erase.documents(["theft-1"])
        return weights(*given)

    with monkeypatch.context() as patched:
        patched.setattr(stage, "_weights", edit_meanwhile)
        assert run(local, *extracted, schema=schema).stages["group"].pending == 1
    run(local)
    assert [member.event for member in of(local, "fire-3").members] == ["e", "e", "new"]


def test_the_command_and_the_routes(local, extracted, schema, tmp_path):
    run(local, *extracted, schema=schema)
    assert CliRunner().invoke(main, ["incidents", local.name, "-o", str(tmp_path / "out.csv")]).exit_code == 0
    table = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))))
    assert [(row["documents"], row["hurt"]) for row in table] == [("3", "3"), ("2", ""), ("1", "")]
    assert "The project has: crime" in CliRunner().invoke(main, ["incidents", local.name, "--type", "war"]).output

    with running(local, port=0) as url, httpx2.Client(base_url=f"{url.rstrip('/')}/api", trust_env=False) as api:
        fire, theft, _ = (each["id"] for each in api.get("incidents", params={"order": "documents"}).json()["items"])
        assert api.put(f"incidents/{fire}/values/hurt", json={"value": None, "version": 1}).status_code == 200
        assert api.get(f"incidents/{fire}").json()["coded"]["hurt"]["rule"] == "overruled"
        assert api.delete(f"incidents/{fire}/values/hurt", params={"version": 1}).status_code == 409
        assert api.delete(f"incidents/{fire}/values/hurt", params={"version": 2}).status_code == 200
        api.post(f"incidents/{fire}/move", json={"reports": [{"document": "fire-1"}], "to": theft, "version": 3})
        api.post(f"incidents/{fire}/split", json={"reports": [{"document": "fire-2"}], "version": 4})
        assert api.post(f"incidents/{theft}/merge", json={"ids": [fire], "versions": {fire: 4}}).status_code == 409
        api.post(f"incidents/{theft}/merge", json={"ids": [fire]})
        assert api.get(f"incidents/{fire}/versions").json()["total"] == 6
        assert api.get("incidents", params={"document": "fire-3"}).json()["items"][0]["documents"] == 4
        assert api.get("incident-doubts").json()["total"] == 0
        assert api.post("incident-doubts/9", json={"same": True}).status_code == 404
        assert len(api.get("incident-table", params={"format": "jsonl"}).text.splitlines()) == 3
