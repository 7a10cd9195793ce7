import json

from playwright.sync_api import expect

import verbale


def ask(app, question):
    app.page.get_by_label("Question", exact=True).fill(question)
    app.page.keyboard.press("Enter")
    app.settle()
    return app.page.get_by_role("article").last


def test_a_count_shows_its_query_and_ignorance_is_plain(visit, newsroom):
    app = visit(newsroom, "ask")
    turn = ask(app, "How many documents are there?")
    expect(turn.get_by_role("list", name="Answers")).to_have_text("6")
    expect(turn.locator("pre")).to_contain_text("SELECT")
    expect(turn.get_by_role("table")).to_be_visible()
    expect(ask(app, "Which <i>planet</i> has sixteen moons?")).to_contain_text("I don't know.")
    expect(app.page.get_by_role("heading", name="Which <i>planet</i>")).to_be_visible()
    app.check_accessibility()


def test_a_follow_up_about_one_document_opens_its_evidence(visit, newsroom, scripted_llm):
    def answer(body):
        if "Rewrite" in body["messages"][0]["content"]:
            return json.dumps({"question": "Where did Ivo Lamb take the bike?"})
        is_where = "Where" in body["messages"][-1]["content"]
        quote, said = ("in Carpi", "Carpi") if is_where else ("Ivo Lamb took a bike", "Ivo Lamb")
        return json.dumps({"answers": [{"quote": quote, "answer": said}]})

    server = scripted_llm(answer)
    verbale.ask(newsroom, "Anything?", llm=server.llm)
    server.requests.clear()
    app = visit(newsroom, "ask", collection="main", document="a")
    expect(ask(app, "Who took the bike?").locator("mark")).to_have_text("Ivo Lamb took a bike")
    turn = ask(app, "And where?")
    expect(turn).to_contain_text("Understood as: Where did Ivo Lamb take the bike?")
    assert "Answer: Ivo Lamb" in str(server.requests) and "Ada Quill" not in str(server.requests)

    asked = len(server.requests)
    turn.get_by_role("link", name="in Carpi").click()
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Raid on a shop")
    assert app.page.url.endswith("id=a&start=41&end=49")
    app.page.go_back()
    expect(app.page.get_by_role("list", name="Answers")).to_have_text(["Ivo Lamb", "Carpi"])
    assert len(server.requests) == asked
