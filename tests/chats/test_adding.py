import random
import zipfile

import pytest

import verbale
from verbale.store.chats.participants import full_name


def texts(project):
    pages = (project.chats.messages(chat.id, limit=1000) for chat in project.chats.list().items)
    return [[each.document.text for each in page.items] for page in pages]


def numbered(minutes):
    return [f"messaggio {n}" for n in minutes]


def entities(project):
    return [{each.name: each.entity for each in chat.participants} for chat in project.chats.list().items]


def test_longer_later_and_earlier_exports_add_just_what_is_new(project, export):
    ranges = [range(10, 20), range(10, 30), range(29, 40), range(12), range(15, 18)]
    added = [verbale.add(project, export(f"e{n}", minutes)) for n, minutes in enumerate(ranges)]
    assert [(each.added, each.failures) for each in added] == [(11, []), (10, []), (10, []), (10, []), (0, [])]
    assert texts(project) == [numbered(range(40))]


def test_overlapping_exports_are_joined_in_one_go_and_from_their_records(project, export, tmp_path):
    paths = [export("a", range(20)), export("b", range(15, 30)), export("c", range(25))]
    verbale.write(verbale.read(paths), tmp_path / "all.jsonl")
    assert verbale.add(project, tmp_path / "all.jsonl").added == 31
    assert verbale.add(project, paths).added == 0
    assert texts(project) == [numbered(range(30))]


def test_different_chats_stay_apart_whatever_they_share(project, export):
    verbale.add(project, export("a", range(5)))
    verbale.add(project, export("b", [4], ("Anna", "Eva"), name="Chat WhatsApp con Eva.txt"))
    path = export("c", range(5), words="altro")
    path.write_text(path.read_text().replace("altro 2", "messaggio 2"))
    verbale.add(project, path)
    verbale.add(project, export("d", range(20), ("Ivo", "Eva")))
    for minutes in [0, 1, 30, 31], [0, 1, 30, 31, 32]:  # it opens like the first
        verbale.add(project, export("e", minutes))
    assert list(map(len, texts(project))) == [5, 1, 5, 20, 5]


def test_a_contact_that_was_saved_between_two_exports_is_one_person(project, export):
    verbale.add(project, export("a", range(12), ("Anna", "+39 333 0000002")))
    assert verbale.add(project, export("b", range(14), ("Anna", "Ugo"))).added == 2
    (people,) = entities(project)
    assert people["Ugo"] == people["+39 333 0000002"]
    assert project.entities.get(people["Ugo"]).name == "Ugo"
    assert [(edge.kind, edge.count) for edge in project.graph.whole().edges] == [("wrote to", 7)] * 2


def test_adding_again_brings_the_order_the_zone_and_the_media(project, tmp_path):
    (path := tmp_path / "_chat.txt").write_text(
        "03/04/24, 09:00 - Ugo: <Media omitted>\n03/04/24, 09:00 - Anna: ok\n" * 2
    )
    assert verbale.add(project, path).added == 5
    verbale.add(project, path, columns=verbale.Columns(date_order="mdy"))
    (tmp_path / "lista.md").write_text("Pane e vino")
    path.write_text(path.read_text().replace("<Media omitted>", "lista.md (file attached)", 1))
    added = verbale.add(project, tmp_path / "_chat.txt", columns=verbale.Columns(date_order="mdy", time_zone="UTC"))
    (chat,) = project.chats.list().items
    first = project.chats.messages(chat.id).items[0]
    assert (added.added, added.failures, chat.messages, chat.meta["time_zone"]) == (1, [], 4, "UTC")
    assert (first.document.meta["time"], first.attachments[0].text) == ("2024-03-04T09:00:00+00:00", "Pane e vino")
    assert b"".join(project.documents.original(first.attachments[0].id).content) == b"Pane e vino"
    assert project.erase.documents([first.document.id]).documents == 2
    assert not project.search("vino").hits


def test_the_original_of_an_attachment_comes_out_of_its_archive(project, tmp_path):
    with zipfile.ZipFile(tmp_path / "chat.zip", "w") as archive:
        archive.writestr("_chat.txt", "13/06/24, 09:00 - Ugo: a.md (file attached)\n")
        archive.writestr("a.md", content := random.Random(0).randbytes(1_100_000).hex())
    with zipfile.ZipFile(tmp_path / "case.zip", "w") as archive:
        archive.write(tmp_path / "chat.zip", "phone/chat.zip")
    verbale.add(project, tmp_path / "case.zip")
    chat, _, file = (project.documents.original(each.id) for each in project.documents.list().items)
    assert (chat.name, file.name, b"".join(file.content).decode()) == ("case.zip", "a.md", content)


def test_people_are_joined_by_number_or_full_name_and_never_by_first_name(dumped, export):
    verbale.add(
        dumped, [export("a", range(2), ("Ugo", "+39 333 0000003")), export("b", range(2, 4), ("Ugo", "Anna Neri"))]
    )
    direct, group, third, fourth = entities(dumped)
    assert direct["Ugo"] == group["Ugo (+393330000002)"]
    assert (third["+39 333 0000003"], fourth["Anna Neri"]) == (group["Eva Gallo"], direct["Anna Neri"])
    assert len({direct["Ugo"], group["Ugo (+393330000004)"], third["Ugo"], fourth["Ugo"]}) == 4


@pytest.mark.parametrize("name", ["Marco", "Marco R.", "Zia Pina", "Maria Grazia", "Marco lavoro", "Ugo (+39333)"])
def test_these_are_no_full_names(name):
    assert full_name(name) is None


def test_later_chats_follow_a_merge_and_a_split(dumped, export):
    ugo, other = (entities(dumped)[1][f"Ugo (+39333000000{n})"] for n in (2, 4))
    dumped.entities.merge([other], into=ugo)
    verbale.add(dumped, path := export("a", range(2), ("Anna", "+39 333 0000004")))
    assert entities(dumped)[2]["+39 333 0000004"] == ugo
    assert dumped.chats.list(participant="+39 333 0000004").total == 3
    (wrong,) = (each for each in dumped.chats.list().items[2].participants if each.account)
    split = dumped.entities.split(ugo, [wrong.uri], name="Pico")
    verbale.add(dumped, path)
    assert {edge.kind for edge in dumped.graph.neighbours("Pico").edges} == {"wrote to"}
    dumped.history.undo(split.change)
    assert entities(dumped)[2]["+39 333 0000004"] == ugo


def test_an_export_of_the_project_keeps_its_people(dumped, tmp_path):
    people = entities(dumped)
    dumped.entities.merge([people[0]["Anna Neri"]], into=people[1]["Eva Gallo"])
    verbale.export(dumped, tmp_path / "all.jsonl")
    assert verbale.add(dumped, tmp_path / "all.jsonl").updated == 0
    verbale.add(tmp_path / "copy", tmp_path / "all.jsonl")
    with verbale.Project(tmp_path / "copy") as copy:
        assert entities(copy) == entities(dumped)


def test_erasing_leaves_no_trace_in_the_graph_or_in_the_names_of_people(dumped, export):
    verbale.add(dumped, export("a", range(2), ("Pico", "+39 333 0000003")))
    direct, group, _ = dumped.chats.list().items
    dumped.erase.documents([dumped.chats.messages(direct.id, sender="Ugo").items[0].document.id])
    dumped.erase.documents([group.id])
    edges = verbale.sql(dumped, "SELECT source_name, target_name, ties FROM edges ORDER BY source").rows
    assert edges == [["Anna Neri", "Ugo", 2], ["+39 333 0000003", "Pico", 1], ["Pico", "+39 333 0000003", 1]]
    assert dumped.entities.list().total == 4
    verbale.backup(dumped, backup := export("b", []).with_name("backup"))
    assert not [
        word for word in (b"Gallo", b"gallo", b"furgone", b"0000004", b"Calcetto") if word in backup.read_bytes()
    ]
