import random
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
import sqlalchemy as sa

import verbale
from verbale import Entry
from verbale.api import project_linking
from verbale.core.schema import EventType, Role
from verbale.server.serving import running
from verbale.store import tables
from verbale.store.entities import linking

KB = [Entry("rossi", "Mario Rossi", type="PER"), Entry("carpi", "Carpi", type="LOC")]
PARTNERS = "[Ugo Neri] e [Ada Neri] sono soci. [Neri] firma, e [Neri] paga."


def everything(project):
    """All that the tables hold, in lower case."""
    return repr([project.database.rows(sa.select(table)) for table in tables.metadata.sorted_tables]).lower()


def test_a_run_links_and_a_second_does_nothing(case):
    verbale.import_entities(case.project, KB)
    case.add(a="[Rossi Mario] e [Ugo Neri] a [Carpi|LOC].")
    assert verbale.status(case.project).stages["link"].pending == 1
    assert case.run(b="[Ugo Neri] torna.").stages["link"].done == 2
    assert case.links("a", "b") == ["rossi", 1, "carpi", 1]
    before = everything(case.project)
    case.run()
    assert everything(case.project) == before


def test_linking_can_be_left_out(case):
    case.add(a="[Ugo Neri]")
    verbale.run(case.project, link=False, embedder="none")
    assert ("link" in case.run().stages, case.ids("a")) == (False, [None])


def test_stopped_runs_give_what_one_pass_over_files_gives(case, marked, monkeypatch):
    rng = random.Random(0)
    names = ["Ugo Neri", "Neri", "Ada Neri", "U. Neri", "Ugo Neri], nato nel 1950 [Ada", "Ugo Neri], nato nel 1990 [Bo"]
    sources = {f"d{n}": f"[{rng.choice(names)}] {rng.choice(['banca mutuo', 'calcio partita'])}" for n in range(24)}
    case.add(**sources)
    save, saves = linking.Linking.save, iter([True, False, True, False, True, True, True])

    def failing(*arguments):
        save(*arguments)
        if not next(saves):
            raise KeyboardInterrupt

    monkeypatch.setattr(linking, "_BATCH", 5)
    monkeypatch.setattr(linking.Linking, "save", failing)
    for done in 5, 10:
        with pytest.raises(KeyboardInterrupt):
            case.run()
        assert verbale.status(case.project).stages["link"].done == done
    case.run()
    whole = verbale.link([marked(*each) for each in sources.items()])
    assert case.ids(*sources) == [mention.entity for document in whole for mention in document.mentions]


def test_overlapping_runs_take_turns(case, monkeypatch):
    sources = {f"d{n}": "[Ugo Neri] a [Novi|LOC]." for n in range(12)}
    case.add(**sources)
    monkeypatch.setattr(linking, "_BATCH", 2)
    with ThreadPoolExecutor() as pool:
        assert [status.pending for status in pool.map(lambda _: case.run(), range(3))] == [0] * 3
    assert case.links(*sources) == [1, 2] * 12


def test_an_erasure_during_a_run_is_heeded(case, monkeypatch):
    case.add(a="[Zxq Vortle], detto [Tino]", b="[Tino] torna.")
    batches = linking.Linking.batches

    def interrupted(task):
        for keys in batches(task):
            yield keys
            if keys == [1]:
                verbale.erase(case.project, documents=["a"])

    monkeypatch.setattr(linking, "_BATCH", 1)
    monkeypatch.setattr(linking.Linking, "batches", interrupted)
    case.run()
    assert [entity.name for entity in case.project.entities.list().items] == ["Tino"]


def test_peoples_links_outlive_runs_and_teach_them(case):
    verbale.import_entities(case.project, KB)
    case.run(a="[Tino] a [Carpi|LOC] con [Ugo Neri].")
    case.relink("a", 0, "rossi")
    case.relink("a", 1, None)
    case.project.entities.delete(case.ids("a")[2], version=1)
    verbale.import_entities(case.project, [Entry("tino", "Tino Bo"), Entry("neri", "Ugo Neri")])
    case.run(b="Ecco [Tino].")
    assert case.ids("a", "b") == ["rossi", None, None, "rossi"]


def test_a_merge_binds_later_runs_until_it_is_undone(case):
    case.run(a="[Ugo Neri] e [Nerone].")
    ugo, nerone = case.ids("a")
    merge = case.project.entities.merge([nerone], into=ugo).change
    [verdict] = case.project.doubts.decided(entity=ugo).items
    assert (verdict.same, verdict.change) == (True, merge)
    verbale.undo(case.project, merge)
    case.run(b="[Nerone]")
    assert (case.project.doubts.decided().total, case.ids("b")) == (0, [nerone])
    case.project.entities.merge([nerone], into=ugo)
    case.run(c="[Nerone]")
    assert case.ids("a", "b", "c") == [ugo] * 4


def test_after_a_split_context_tells_the_namesakes_apart(case):
    case.run(a="[Ugo Neri] para un rigore nella partita.", b="Il notaio [Ugo Neri] redige il testamento.")
    [keeper] = set(case.ids("a", "b"))
    case.project.entities.split(keeper, [case.project.entities.mentions(keeper).items[1].uri])
    case.run(c="Un testamento dal notaio [Ugo Neri].", d="Che partita, che rigore: [Ugo Neri].")
    assert case.links("a", "b", "c", "d") == [1, 2, 2, 1]


def test_deciding_among_candidates(case):
    case.run(a=PARTNERS)
    first, second = case.doubts()
    assert (first.kind, first.entity, first.quote.snippet.text[:8]) == ("link", None, "Ugo Neri")
    assert "its surname" in first.reasons
    change = verbale.decide(case.project, second.id, True).change
    assert (case.ids("a")[2:], case.doubts()) == ([second.candidate.id] * 2, [])
    with pytest.raises(verbale.ConflictError):
        verbale.decide(case.project, first.id, True)
    verbale.undo(case.project, change)
    assert case.doubts() == [first, second]
    for doubt in first, second:
        verbale.decide(case.project, doubt.id, False)
    assert case.links("a") == [1, 2, 3, 3]


def test_deciding_duplicates_teaches_the_linker(case):
    verbale.import_entities(case.project, [Entry("a", "Anna Mancini"), Entry("b", "Carlo Bertolli")])
    case.run(a="[Anna Manzini]")
    [doubt] = case.doubts()
    assert (doubt.kind, doubt.candidate.id, case.links("a")) == ("duplicate", "a", [1])
    change = verbale.decide(case.project, doubt.id, False).change
    verbale.import_entities(case.project, KB)
    case.run()
    assert (case.links("a"), case.doubts()) == ([1], [])
    verbale.undo(case.project, change)
    verbale.decide(case.project, doubt.id, True)
    case.run(b="[Carlo Bertoli]")
    assert case.ids("a", "b") == ["a", "b"]


def test_an_import_takes_over_what_was_discovered_unless_people_touched_it(case):
    case.run(a="[Mario Rossi] a [Carpi|LOC].")
    town = case.ids("a")[1]
    case.project.entities.update(town, version=1, description="Un comune")
    verbale.import_entities(case.project, KB)
    case.run()
    assert case.ids("a") == ["rossi", town]
    assert [(each.entity.id, each.candidate.id) for each in case.doubts()] == [(town, "carpi")]


def test_importing_again_keeps_peoples_edits(project):
    entries = [Entry(id, id.upper(), description="old") for id in "abcd"]
    first = verbale.import_entities(project, entries)
    project.entities.update("a", version=1, name="Mine")
    project.entities.delete("b", version=1)
    project.entities.merge(["c"], into="d")
    newer = [Entry(id, f"{id}2", description="new") for id in "abcde"]
    second, third = (verbale.import_entities(project, newer) for _ in range(2))
    found = [(each.name, each.aliases, each.description) for each in project.entities.list().items]
    assert found == [("Mine", [], "new"), ("d2", ["C"], "new"), ("e2", [], "new")]
    assert (first.added, second.added, second.updated, second.kept, third.unchanged) == (4, 1, 2, 4, 5)
    with pytest.raises(verbale.InputError, match="cannot be imported"):
        verbale.import_entities(project, [Entry("f", "F"), Entry("g" * 999, "G")])
    assert project.entities.list().total == 3


def test_roles_are_linked_and_follow_their_fillers(case, tmp_path):
    schema = verbale.Schema("s", events={"theft": EventType({"place": Role()})})
    verbale.add(case.project, verbale.Document("a", "Un furto a Carpi, o forse a Novi."), schema=schema)
    for town in "Carpi", "Novi":
        (tmp_path / "rules.yaml").write_text(f"place: {{words: [{town}]}}")
        verbale.run(case.project, rules=tmp_path / "rules.yaml", embedder="none")
        [mention] = case.project.annotations.get("a").mentions
        assert case.project.entities.get(mention.entity).name == town


def test_mentions_in_a_chat_link_to_its_participants(case, tmp_path):
    lines = ["13/03/24, 10:00 - Marco Rossi: ciao", "13/03/24, 10:01 - Ada Bo: ciao Marco"]
    (tmp_path / "chat.txt").write_text("\n".join(lines))
    verbale.add(case.project, tmp_path / "chat.txt")
    verbale.import_entities(case.project, [Entry("other", "Marco", type="PER")])
    message = case.project.documents.list().items[-1].id
    case.project.annotations.edit(message, [verbale.Create(verbale.Mention("Marco", 5, 10, type="PER"))], version=0)
    case.run()
    assert case.project.entities.get(*case.ids(message)).name == "Marco Rossi"


def test_erasing_a_document_takes_back_the_names_that_it_gave(case):
    verbale.import_entities(case.project, KB)
    case.run(a="[Zxq Vortle], detto [Tino], e [Qwyx] zorblat. [Qwyx Uno] e [Qwyx Due].", b="[Tino] e [Mario Rossi].")
    verbale.decide(case.project, case.doubts()[0].id, True)
    merge = case.project.entities.merge([case.ids("a")[-1]], into="rossi", message="Qwyx Due is Rossi").change
    verbale.erase(case.project, documents=["a"])
    assert [word for word in ("zxq", "qwyx", "zorbl") if word in everything(case.project)] == []
    assert [case.project.entities.get(id).name for id in case.ids("b")] == ["Tino", "Mario Rossi"]
    verbale.undo(case.project, merge)


def test_an_erased_entity_leaves_no_trace_and_is_not_discovered_again(case):
    verbale.import_entities(case.project, [Entry("zxq", "Anna Mancini"), Entry("qwyx", "Ugo Bo")])
    case.run(a="[Anna Manzini] e [Ugo Bo] e [Tino]")
    case.relink("a", 2, "qwyx")
    verbale.erase(case.project, entities=["zxq", "qwyx"])
    verbale.import_entities(case.project, KB)
    case.run()
    assert ("zxq" in everything(case.project), "qwyx" in everything(case.project)) == (False, False)
    assert case.links("a") == [1, None, None]


def test_a_backup_carries_doubts_and_verdicts(case, tmp_path):
    case.run(a=PARTNERS)
    verbale.decide(case.project, case.doubts()[0].id, False)
    verbale.backup(case.project, tmp_path / "backup")
    verbale.restore(tmp_path / "backup", tmp_path / "copy")
    with verbale.Project(tmp_path / "copy") as copy:
        assert (copy.doubts.list().items, copy.doubts.decided()) == (case.doubts(), case.project.doubts.decided())
        memories = [project_linking._restored(each.database, "main", None).memory for each in (copy, case.project)]
        assert len({repr([memory.summary(id) for id in memory.entries]) for memory in memories}) == 1


def test_doubts_over_rest(case):
    case.run(a=PARTNERS)
    with running(case.project, port=0) as url, httpx2.Client(base_url=f"{url}/api/knowledge-bases/main") as client:
        doubt = client.get("/doubts").json()["items"][0]
        assert client.post(f"/doubts/{doubt['id']}", json={"same": True}).status_code == 200
        assert [each["same"] for each in client.get("/verdicts").json()["items"]] == [False, True]
        assert client.post("/doubts/999", json={"same": True}).status_code == 404


def test_commands(cli, tmp_path, marked):
    (tmp_path / "kb.csv").write_text("id,name\na,Anna Mancini")
    assert "Added 1 entity" in cli("import-entities", "p", "kb.csv").stderr
    verbale.add(tmp_path / "p", marked("a", "[Anna Manzini]"))
    verbale.run(tmp_path / "p", embedder="none")
    assert cli("doubts", "p").stdout.startswith('1. Is "Anna Manzini" in a the same as Anna Mancini (a)?')
    assert cli("decide", "p", 1, "same").returncode == 0
    assert verbale.doubts(tmp_path / "p").total == 0
