from concurrent.futures import ThreadPoolExecutor

import pytest

import verbale
from verbale import Create, Delete, Move, Relink, Retype


def test_edits_make_versions_that_can_be_read_compared_and_rolled_back(case):
    annotations = case.project.annotations
    [mention] = case.edit("b", Create(case.mention("b", "Novi")), message="First").mentions
    rossi = case.span("b", "Rossi")
    case.project.acting_as("bea").annotations.edit("b", [Move(mention.id, rossi.start, rossi.end)], version=1)
    assert annotations.get("b", version=1).mentions == [mention]
    [difference] = annotations.compare("b", 1, 2)
    assert (difference.before.mention.text, difference.after.mention.text) == ("Novi", "Rossi")
    assert annotations.rollback("b", 1, version=2).mentions == [mention]
    told = [(each.version, each.change.author, each.change.message) for each in annotations.versions("b").items]
    assert told == [(3, "anna", "Roll back to version 1"), (2, "bea", "Edit annotations"), (1, "anna", "First")]
    assert case.sql("SELECT document, text FROM mentions") == [["b", "Novi"]]


def test_of_edits_made_on_one_version_only_one_is_saved(case):
    def edit(words):
        try:
            return case.project.annotations.edit("a", [Create(case.mention("a", words))], version=0).version
        except verbale.ConflictError:
            return None

    with ThreadPoolExecutor(4) as pool:
        assert [version for version in pool.map(edit, ["Mario", "Rossi", "Carpi", "bici"]) if version] == [1]
    assert len(case.mentions("a")) == 1


def test_a_bad_edit_saves_none_of_its_batch(case):
    [mention] = case.edit("a", Create(case.mention("a", "Rossi"))).mentions
    misspelt = verbale.Event("theft", roles={"OBG": [[case.span("a", "bici")]]})
    for edit, cause in [
        (Create(verbale.Mention("Rossi", 0, 5, type="PER")), "covers 'Rubat'"),
        (Move(mention.id, 5, 999), "outside"),
        (Move(mention.id, 5, 5), "must end after"),
        (Relink(mention.id, "nobody"), "no entity"),
        (Delete("nothing"), "no annotation"),
        (verbale.Fill(mention.id, "OBJ", []), "does not apply"),
        (Create(misspelt), "no role 'OBG'"),
        (Retype(mention.id, "a\0"), "one line"),
        (verbale.Describe({"k": "\0"}), "NUL"),
    ]:
        with pytest.raises(verbale.InputError, match=cause):
            case.edit("a", Retype(mention.id, "X"), edit)
    assert (case.project.annotations.get("a").version, case.mentions("a")) == (1, [("Rossi", "PER", None)])


def test_undo_spares_later_edits_and_refuses_to_overwrite_them(case):
    [mario] = case.edit("a", Create(case.mention("a", "Mario"))).mentions
    first = case.last_change().id
    case.edit("a", Create(case.mention("a", "Carpi", "LOC")))
    case.edit("a", Retype(mario.id, "NAME"))
    with pytest.raises(verbale.ConflictError, match="changed again"):
        verbale.undo(case.project, first)
    verbale.undo(case.project, case.last_change().id)
    assert verbale.undo(case.project, first).uris == [case.project.annotations.get("a").uri]
    assert case.mentions("a") == [("Carpi", "LOC", None)]
    with pytest.raises(verbale.InputError, match="Only erasing"):
        verbale.undo(case.project, 1)


def test_metadata_is_versioned_and_searched_as_it_stands(case):
    project = case.project
    project.documents.describe("a", {"title": "Zanzibar", "date": "2024-03-02"}, version=1)
    with pytest.raises(verbale.ConflictError):
        project.documents.describe("a", {}, version=1)
    assert project.search("zanzibar", where={"date": "2024"}).total == 1
    verbale.undo(project, case.last_change().id)
    assert project.search("zanzibar").total == 0
    assert project.collections.describe("main", {"owner": "us"}, version=1).meta == {"owner": "us"}


def test_other_sets_stay_out_of_the_counts_and_can_be_deleted_and_restored(case):
    annotations = case.project.annotations
    annotations.write("a", verbale.Layer([case.mention("a", "Mario")]), set="ner", version=0)
    assert case.sql("SELECT (SELECT count(*) FROM mentions), annotation_set FROM all_mentions") == [[0, "ner"]]
    annotations.delete("a", set="ner", version=1)
    assert case.project.documents.get("a").sets == {"main": 0}
    assert annotations.rollback("a", 1, set="ner", version=2).mentions[0].text == "Mario"


def test_writing_back_conflicts_only_on_the_sets_that_it_changes(case):
    stored = case.project.documents.get("a")
    case.edit("a", Create(case.mention("a", "Mario")))
    stored.document.sets["ner"] = verbale.Layer([case.mention("a", "Carpi", "LOC")])
    case.project.annotations.write_back(stored.document, versions=stored.sets)
    assert case.project.documents.get("a").sets == {"main": 1, "ner": 1}
    stored.document.sets, stored.document.mentions = {}, [case.mention("a", "Rossi")]
    with pytest.raises(verbale.ConflictError):
        case.project.annotations.write_back(stored.document, versions=stored.sets)


@pytest.fixture
def people(case):
    """Two entities, each with a mention."""
    for document, id, name in ("a", "mario", "Mario Rossi"), ("b", "rossi", "Rossi"):
        case.project.entities.create(name, id=id, type="PER", meta={id: 1})
        case.edit(document, Create(case.mention(document, name, entity=id)))
    return case.project.entities


def test_merge_then_split(case, people):
    touched = people.merge(["rossi"], into="mario")
    merged = people.get("mario")
    assert (merged.aliases, merged.meta, merged.mentions) == (["Rossi"], {"rossi": 1, "mario": 1}, 2)
    assert case.project.resolve(touched.uris[-1]).mention.entity == "mario"
    with pytest.raises(verbale.ConflictError, match="merged into mario"):
        people.update("rossi", name="Stale", version=1)
    new = case.project.resolve(people.split("mario", [touched.uris[-1]]).uris[0])
    assert (new.id.startswith("new:"), new.name, case.mentions("b")) == (True, "Rossi", [("Rossi", "PER", new.id)])
    assert [entity.id for entity in people.list(query="ROSS").items] == ["mario", new.id]


def test_deleting_unlinks_or_reassigns_and_is_undone(case, people):
    change = people.delete("rossi", version=1).change
    assert case.mentions("b") == [("Rossi", "PER", None)]
    verbale.undo(case.project, change)
    people.delete("rossi", version=3, reassign_to="mario")
    assert [link.document for link in people.mentions("mario").items] == ["a", "b"]


def test_new_documents_follow_a_merge_and_a_rollback_brings_the_entity_back(case, people):
    people.merge(["rossi"], into="mario")
    verbale.add(
        case.project,
        verbale.Document("c", "Rossi", mentions=[verbale.Mention("Rossi", 0, 5, type="PER", entity="rossi")]),
    )
    assert case.mentions("c") == [("Rossi", "PER", "mario")]
    case.project.annotations.rollback("b", 1, version=2)
    assert (people.get("rossi").name, people.get("rossi").mentions) == ("Rossi", 1)


def test_an_entity_that_is_mentioned_cannot_be_uncreated(case, people):
    with pytest.raises(verbale.ConflictError, match="Mentions were linked"):
        verbale.undo(case.project, people.versions("mario").items[-1].change.id)
