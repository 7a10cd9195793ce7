from email.message import EmailMessage
from pathlib import Path

import pytest

import verbale
from verbale import Create, Document, Mention
from verbale.store.database import Database
from verbale.store.erasure import replies_folder

SECRET = "Zxqvortle"


@pytest.fixture
def is_on_disk(location, request):
    """Whether the secret is in any file of the project's database, in any letter case."""

    def check():
        folder = location
        if not isinstance(location, Path):
            import psycopg

            with psycopg.connect(location, autocommit=True) as connection:
                connection.execute("CHECKPOINT")
                [oid] = connection.execute("SELECT oid FROM pg_database WHERE datname = current_database()").fetchone()
            folder = request.getfixturevalue("postgresql").folder / "base" / str(oid)
        return any(
            SECRET.lower()[:-1].encode() in path.read_bytes().lower() for path in folder.rglob("*") if path.is_file()
        )

    return check


def test_an_erased_document_leaves_no_trace(project, tmp_path, is_on_disk, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    rows = [f"id,text,note\ns,Parla {SECRET} ora.,{SECRET}", *(f"n{n},Parla il teste {n}.," for n in range(50))]
    (tmp_path / "first.csv").write_text("\n".join(rows[:20]))
    (tmp_path / "longer.csv").write_text("\n".join(rows))
    verbale.add(project, [tmp_path / "first.csv", tmp_path / "longer.csv"])
    mention = Mention(SECRET, 6, 15, type="PER", entity="e1")
    project.annotations.edit("s", [Create(mention)], version=0, message=f"Found {SECRET}")
    project.annotations.rollback("s", 0, version=1)
    (replies := replies_folder(project.database)).mkdir(parents=True)
    assert (project.search(SECRET, facets=True).total, is_on_disk()) == (1, True)

    erased = verbale.erase(project, documents=["s"])
    assert (erased.documents, erased.entities, erased.originals) == (1, 1, 2)
    assert (is_on_disk(), replies.exists()) == (False, False)
    assert (project.search(SECRET).total, project.search("parla", facets=True).total) == (0, 50)
    with pytest.raises(verbale.InputError, match="cannot be undone"):
        verbale.undo(project, project.history.list().items[0].id)


def test_attachments_go_with_their_message(project, tmp_path):
    mail = EmailMessage()
    mail["Subject"], mail["From"] = "Hello", "a@example.org"
    mail.set_content("See the note.")
    mail.add_attachment("The note.", filename="note.txt")
    (tmp_path / "a.eml").write_bytes(bytes(mail))
    verbale.add(project, tmp_path / "a.eml")
    with pytest.raises(verbale.InputError, match="one or more"):
        verbale.erase(project, documents=[], collection="main")
    with pytest.raises(verbale.NotFoundError):
        verbale.erase(project, documents=["a.eml", "mistyped"])
    assert verbale.erase(project, documents=["a.eml"]).documents == 2


def test_a_collection_takes_its_own_knowledge_base_with_it(case, is_on_disk):
    project = case.project
    verbale.add(project, Document("a", SECRET), collection=SECRET)
    project.entities.create(SECRET, knowledge_base=SECRET)
    verbale.erase(project, collection=SECRET)
    assert ([base.name for base in project.knowledge_bases.list().items], is_on_disk()) == (["main"], False)
    assert project.search().total == 2


@pytest.mark.parametrize("what", [{"knowledge_base": "main"}, {"entities": ["kept"]}])
def test_erased_entities_leave_every_version_of_every_set(case, is_on_disk, what):
    project = case.project
    project.entities.create(SECRET, id=SECRET)
    project.entities.create("Kept", id="kept")
    case.edit("a", Create(case.mention("a", "Rossi", entity=SECRET)))
    project.entities.merge([SECRET], into="kept", message=f"{SECRET} is the same")
    assert verbale.erase(project, **what).entities == 2
    assert (case.mentions("a"), is_on_disk()) == ([("Rossi", "PER", None)], False)
    assert project.annotations.rollback("a", 1, version=2).mentions[0].entity is None


def test_the_next_run_finishes_an_interrupted_erasure(project, is_on_disk, monkeypatch):
    verbale.add(project, Document("s", SECRET))

    def interrupt(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Database, "scrub", interrupt)
        verbale.erase(project, documents=["s"])
    verbale.run(project)
    assert not is_on_disk()
