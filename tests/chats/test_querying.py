import json

import networkx
import pytest

import verbale
from verbale.store.chats.participants import participants_of


def named(network):
    names = {node.uri: node.name for node in network.nodes}
    return {(names[edge.source], edge.kind, names[edge.target], edge.count) for edge in network.edges}


def mention(project, words, type, entity):
    id = project.search(words).hits[0].id
    start = project.documents.get(id).document.text.index(words)
    created = verbale.Mention(words, start, start + len(words), type=type, entity=entity)
    project.annotations.edit(id, [verbale.Create(created)], version=project.documents.get(id).sets["main"])


def test_a_chat_is_paged_in_the_order_of_time(project, export):
    verbale.add(project, export("a", [*range(50, 100), *range(50)]))
    (chat,) = project.chats.list().items
    assert (chat.messages, chat.first, chat.last) == (100, "2024-06-13T09:00:00", "2024-06-13T10:39:00")

    def minutes(**options):
        return [int(each.document.text.split()[1]) for each in project.chats.messages(chat.id, **options).items]

    assert minutes(offset=48, limit=4) == [48, 49, 50, 51]
    assert minutes(sender="ugo", since="2024-06-13 09:58", until="2024-06-13T10:03") == [59, 61, 63]
    assert minutes(around=project.search("+70").hits[0].id, limit=3) == [69, 70, 71]
    with pytest.raises(verbale.InputError, match="Write a time as"):
        minutes(since="2024-13")


def test_messages_and_whole_chats_are_searched_by_sender_and_time(dumped):
    verbale.add(dumped, verbale.Document("a", "Rubato un furgone.", {"date": "2024-04-20"}))
    direct, group = (chat.id for chat in dumped.chats.list().items)

    def found(query="furgone", **options):
        return {(hit.chat or hit.id, hit.sender) for hit in dumped.search(query, **options).hits}

    assert found(sender="+39 333 0000002") == found(chat=direct) == found(until="2024-03") == {(direct, "Ugo")}
    assert found(since="2024-04") == {(group, "Eva Gallo"), ("a", None)}
    assert found("+furgone +chiavi") == found("+furgone +chiavi", chats=True, until="2024-04") == set()
    (hit,) = dumped.search("+furgone +chiavi", chats=True).hits
    assert (hit.id, hit.snippet.text) == (direct, dumped.documents.get(hit.message).document.text)
    assert found("furgone -chiavi", chats=True) == {(group, "Eva Gallo")}
    assert found(chats=True, where={"participants": "Eva Gallo"}) == {(group, "Eva Gallo")}
    assert [hit.id for hit in dumped.search("furgone olio", chats=True).hits] == [group, direct]
    with pytest.raises(verbale.NotFoundError, match="No chat has the participant 'Pico'"):
        found(sender="Pico")


def test_the_graph_its_evidence_and_its_views_agree(dumped):
    verbale.add(dumped, verbale.Document("a", "Furto a Novi.", {"date": "2024-04-20"}))
    eva = dumped.graph.neighbours("Eva Gallo").nodes[0].id
    assert participants_of(dumped.database, [6])[6]["Eva Gallo"] == eva
    for words, type, entity in ("Eva a", "PER", eva), ("Carpi", "LOC", "q1"), ("Novi", "LOC", "q1"):
        mention(dumped, words, type, entity)
    assert named(dumped.graph.neighbours("+393330000001")) == {
        ("Anna Neri", "wrote to", "Ugo", 2),
        ("Ugo", "wrote to", "Anna Neri", 1),
        ("Anna Neri", "mentioned", "Eva Gallo", 1),
        ("Anna Neri", "mentioned", "Carpi", 1),
    }
    assert named(dumped.graph.whole(since="2024-04-02")) == {
        ("Anna Neri", "wrote to", "Ugo", 1),
        ("Carpi", "mentioned in", "a", 1),
    }
    whole = dumped.graph.whole()
    ids = {node.uri: node.id for node in whole.nodes}
    rows = verbale.sql(dumped, "SELECT source, target, kind, ties, since FROM edges").rows
    assert sorted(rows) == sorted([ids[e.source], ids[e.target], e.kind, e.count, e.first] for e in whole.edges)
    assert len({edge.kind for edge in whole.edges}) == 5
    for edge in whole.edges:
        assert dumped.graph.evidence(edge.source, edge.target, kinds=[edge.kind]).total == edge.count
    (shown,) = dumped.graph.evidence("Anna Neri", "Carpi").items
    assert (shown.text, shown.quotes[0].highlights[0].start, shown.sender) == ("Carpi", 16, "Anna Neri")


def test_paths_and_neighbours_are_bounded(dumped):
    network = dumped.graph.paths("Anna Neri", "Eva Gallo")
    names = {node.uri: node.name for node in network.nodes}
    assert [[names[uri] for uri in path] for path in network.paths] == [
        ["Anna Neri", "Ugo", "Calcetto <&>", "Eva Gallo"]
    ]
    assert not dumped.graph.paths("Anna Neri", "Eva Gallo", steps=2).paths
    assert not dumped.graph.paths("Anna Neri", "Eva Gallo", until="2024-03").paths
    assert [len(dumped.graph.neighbours("Anna Neri", steps=steps).edges) for steps in (1, 2, 3)] == [2, 3, 5]
    assert dumped.graph.neighbours("Anna Neri", steps=3, limit=3).truncated
    with pytest.raises(verbale.InputError, match="steps must be 1 to 6"):
        dumped.graph.neighbours("Anna Neri", steps=7)


def test_a_reply_in_a_group_is_to_whom_it_answers(project, tmp_path):
    lines = [(1, "Ugo", None), (2, "Eva", 1), (3, "Eva", 2)]
    messages = [
        {
            "id": id,
            "type": "message",
            "date": f"2024-06-13T09:0{id}",
            "from": name,
            "text": "sì",
            "reply_to_message_id": to,
        }
        for id, name, to in lines
    ]
    (tmp_path / "result.json").write_text(
        json.dumps({"name": "G", "type": "private_group", "id": 1, "messages": messages})
    )
    verbale.add(project, tmp_path / "result.json")
    wanted = {("Ugo", "wrote in", "G", 1), ("Eva", "wrote to", "Ugo", 1), ("Eva", "wrote in", "G", 1)}
    assert named(project.graph.whole()) == wanted


def test_graphml_and_a_frozen_data_set_have_the_graph(dumped, tmp_path):
    verbale.graph(dumped, output=tmp_path / "a.graphml")
    graph = networkx.read_graphml(tmp_path / "a.graphml")
    label = dict(graph.nodes(data="label"))
    edges = {
        (label[source], data["kind"], label[target], data["weight"]) for source, target, data in graph.edges(data=True)
    }
    assert edges == named(dumped.graph.whole())
    verbale.freeze(dumped, tmp_path / "frozen", title="t")
    assert "wrote to" in next((tmp_path / "frozen").rglob("edges.csv")).read_text(encoding="utf-8")


def test_the_commands(cli, export):
    assert cli("add", "p", export("a", range(3), words="ciao \x1b[2J")).returncode == 0
    (chat,) = json.loads(cli("chats", "p", "--json").stdout)["items"]
    assert cli("messages", "p", chat["id"], "--sender", "Ugo").stdout == "2024-06-13 09:01:00  Ugo: ciao [2J 1\n"
    assert "Anna [new:1] — Ugo [new:2]" in cli("graph", "p", "Anna", "Ugo").stdout
    assert cli("evidence", "p", "Anna", "Ugo").stdout.count("wrote to") == 2
