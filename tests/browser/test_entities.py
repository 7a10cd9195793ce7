import json

import pytest
from playwright.sync_api import expect

import verbale
from verbale.linking.weights import WEIGHTS
from verbale.server.pages import FOLDER


def mentions(project):
    return {entity.name: entity.mentions for entity in project.entities.list().items}


def test_find_merge_and_undo(visit, newsroom):
    app = visit(newsroom, "entities")
    page = app.page
    expect(page.get_by_role("row").nth(1)).to_contain_text("Ivo Lamb")
    page.get_by_role("searchbox").fill("lamb")
    expect(page.get_by_role("row")).to_have_count(3)
    for name in "I. Lamb", "Ivo Lamb":
        page.get_by_label(f"Select {name}").check()
    app.check_accessibility()
    page.keyboard.press("m")
    expect(page.get_by_role("radio", name="Ivo Lamb")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("row")).to_have_count(2)
    assert newsroom.entities.get("ivo").aliases == ["I. Lamb"]
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("row")).to_have_count(3)


def test_read_split_rename_and_delete(visit, newsroom):
    app = visit(newsroom, "entity", id="ivo")
    page = app.page
    shop = page.get_by_role("listitem").filter(has_text="Raid on a shop")
    expect(shop.locator("mark")).to_have_text("Ivo Lamb")  # after an emoji
    expect(shop).to_contain_text("a <b>lamp</b> in Carpi")
    assert shop.get_by_role("link", name="took a bike").get_attribute("href").endswith("id=a&start=2&end=10")
    expect(page.get_by_role("link", name="Evidence for Carpi: 2")).to_be_visible()
    app.check_accessibility()

    shop.locator(".mention").drag_to(page.locator(".drop-zone"))
    page.get_by_label("Name", exact=True).fill("Ivo Lamb senior")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="2 mentions")).to_be_visible()

    for key in "j", "Space", "s":
        page.keyboard.press(key)
        app.settle()
    page.get_by_role("button", name="An existing entity").click()
    page.get_by_role("combobox").fill("ada")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="1 mention", exact=True)).to_be_visible()
    assert mentions(newsroom).items() >= {"Ivo Lamb": 1, "Ivo Lamb senior": 1, "Ada Quill": 3}.items()

    app.allow(409)
    page.keyboard.press("e")
    page.get_by_label("Name", exact=True).fill("Ivo <i>Lamb</i>")
    newsroom.entities.update("ivo", version=newsroom.entities.get("ivo").version, description="By a colleague")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Description")).to_have_value("By a colleague")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ivo <i>Lamb</i>")
    assert newsroom.entities.get("ivo").description == "By a colleague"

    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Entities")
    with pytest.raises(verbale.NotFoundError):
        newsroom.entities.get("ivo")


def test_a_doubt_is_decided_with_one_key_in_italian(visit, tmp_path):
    text = "Ugo Neri e Eva Neri sono soci. Poi Neri è partito."
    spans = (0, 8), (11, 19), (35, 39)
    people = [verbale.Mention(text[start:end], start, end, type="PER") for start, end in spans]
    with verbale.Project(tmp_path / "project", create=True) as project:
        verbale.add(project, [verbale.Document("a", text, mentions=people)])
        verbale.run(project, embedder="none")
        name = project.doubts.list().items[0].candidate.name
        app = visit(project, "duplicates", language="it")
        expect(app.page.get_by_role("heading", name=f"«Neri» indica {name}?")).to_be_visible()
        expect(app.page.get_by_text("il suo cognome")).to_be_visible()
        app.check_accessibility()
        app.page.keyboard.press("s")
        expect(app.page.get_by_text("Nessun dubbio aperto")).to_be_visible()
        assert mentions(project)[name] == 2


def test_each_of_the_linkers_reasons_has_its_italian():
    assert set(WEIGHTS) <= set(json.loads((FOLDER / "explore/it.json").read_text(encoding="utf-8")))


def test_a_reader_is_offered_no_edit(visit, newsroom):
    app = visit(newsroom, "entity", id="ivo")
    app.page.evaluate("token => sessionStorage.setItem('verbale.token', token)", newsroom.users.add("bo", "reader"))
    app.page.reload()
    expect(app.page.get_by_role("heading", name="3 mentions")).to_be_visible()
    expect(app.page.locator("main").locator("button, input, [draggable=true]")).to_have_count(0)
