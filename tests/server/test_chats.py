from urllib.parse import quote

import networkx

import verbale


def test_a_chat_is_read_searched_and_drawn(local, local_api, ok, tmp_path):
    (tmp_path / "_chat.txt").write_text("13/06/24, 21:35 - Ugo: il furgone?\n14/06/24, 08:00 - Anna: è qui\n")
    verbale.add(local, tmp_path / "_chat.txt")
    (chat,) = ok(local_api.get("/api/chats", params={"participant": "ugo"}))["items"]
    path, graph = f"/api/collections/main/chats/{quote(chat['id'])}", "/api/knowledge-bases/main/graph"
    assert ok(local_api.get(path)) == chat
    (message,) = ok(local_api.get(f"{path}/messages", params={"since": "2024-06-14"}))["items"]
    assert message["document"]["text"] == "è qui"
    (hit,) = ok(local_api.post("/api/search", json={"query": "+furgone +qui", "chats": True}))["hits"]
    assert hit["id"] == chat["id"]
    (edge,) = ok(local_api.get(graph, params={"kind": "wrote to", "until": "2024-06-13"}))["edges"]
    ends = {"source": edge["source"], "target": edge["target"]}
    (shown,) = ok(local_api.get(f"{graph}/evidence", params=ends))["items"]
    assert shown["quotes"][0]["snippet"]["text"] == "il furgone?"
    assert ok(local_api.get(f"{graph}/paths", params=ends))["paths"] == [[*ends.values()]]
    assert len(ok(local_api.get(f"{graph}/neighbours", params={"node": "Ugo"}))["edges"]) == 2
    assert networkx.parse_graphml(local_api.get(f"{graph}/download", params={"kind": "wrote to"}).text).size() == 2
