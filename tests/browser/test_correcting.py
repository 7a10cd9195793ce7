"""Correcting a document in place, alone and beside somebody else."""

from pathlib import Path

from playwright.sync_api import expect
from server.conftest import TEXT, span

import verbale
from verbale.core.schema_file import parse_schema

SCHEMA = b"""
name: crime
entities: [PER, LOC]
events:
  theft:
    per_document: many
    roles: [AUT, OBJ]
    values: {stolen: integer, goods: {type: category, categories: [vehicle, cash]}}
"""
KEYS = {"AUT": "1", "OBJ": "2", "PER": "3", "LOC": "4"}
EDGES = """(root, words) => {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(words));
  const [range, at] = [new Range(), walker.currentNode.data.indexOf(words)];
  range.setStart(walker.currentNode, at);
  range.setEnd(walker.currentNode, at + words.length);
  return range.getBoundingClientRect().toJSON();
}"""


def open_article(visit, project):
    project.schema.set(parse_schema(SCHEMA, "", ""))
    return visit(project, "document", id="a1")


def drag_over(page, words):
    box = page.locator(".text").evaluate(EDGES, words)
    page.mouse.move(box["left"] + 1, middle := box["top"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["right"] - 1, middle)
    page.mouse.up()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def choose(page, key, typed):
    """In the dialog that a key opens, the first choice for what is typed."""
    press(page, key)
    page.get_by_role("dialog").get_by_role("combobox").fill(typed)
    press(page, "Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)


def saved(page, project):
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    return project.annotations.get("a1")


def mentions(layer):
    assert all(TEXT[each.start : each.end] == each.text for each in layer.mentions)
    return [(each.type, each.text, each.entity) for each in layer.mentions]


def fillers(event, role):
    return [[each.text for each in filler] for filler in event.roles.get(role, [])]


def test_spans_after_an_emoji_are_added_moved_retyped_linked_and_deleted(visit, cases):
    page = (app := open_article(visit, cases)).page
    drag_over(page, "Rub")
    press(page, KEYS["LOC"])
    assert (saved(page, cases).mentions[0].start, saved(page, cases).mentions[0].text) == (2, "Rubata")

    page.locator(".text").focus()
    press(page, "Shift+ArrowRight", "m", KEYS["PER"])
    assert mentions(saved(page, cases))[0] == ("PER", "Rubata una", None)
    choose(page, "l", "Ivo")
    assert mentions(saved(page, cases))[0] == ("PER", "Rubata una", "ivo")
    app.check_accessibility()
    press(page, "Delete")

    page.locator("mark", has_text="Ivo Lamb").click()
    choose(page, "f", "nega")
    page.locator(".text").focus()
    press(page, "ArrowLeft", "+")
    layer = saved(page, cases)
    assert mentions(layer) == [("LOC", "Carpi", "carpi"), ("PER", "Ivo Lamb", "ivo"), ("PER", "Lamb", "ivo")]
    assert layer.mentions[-1].start == TEXT.rindex("Lamb")

    press(page, "Control+z", "Control+z")
    assert [text for _, text, _ in mentions(saved(page, cases))] == ["Rubata una", "Carpi", "Ivo Lamb"]
    press(page, "Control+Shift+z")
    assert len(saved(page, cases).mentions) == 2


def test_events_get_fillers_values_and_a_modality_and_can_be_rolled_back(visit, cases):
    page = (app := open_article(visit, cases)).page
    before = cases.annotations.get("a1")
    for words in ("fermato", "nega"):
        drag_over(page, words)
        press(page, KEYS["AUT"])
    assert fillers(saved(page, cases).events[0], "AUT") == [["fermato"], ["nega"]]
    choose(page, "+", "ferm")
    assert fillers(saved(page, cases).events[0], "AUT") == [["fermato", "nega"]]

    press(page, "e")
    second = page.locator(".event").nth(1)
    second.get_by_label("Modality").select_option("alleged")
    drag_over(page, "una")
    press(page, "t", *"stolen", "Enter")
    app.allow(400)
    for typed in ("lots", "at least 2"):
        page.get_by_label("Value", exact=True).fill(typed)
        press(page, "Enter")
        expect(page.get_by_text("is not a whole number") if typed == "lots" else second).to_contain_text(typed)
    (event,) = [each for each in saved(page, cases).events if each.id != "theft"]
    assert (event.modality, event.values, event.evidence["stolen"][0].text) == ("alleged", {"stolen": 2}, "una")
    assert (event.details["stolen"].low, event.details["stolen"].by) == (2, "anna")
    page.locator(".event", has_text="bici").get_by_role("button", name="Remove the event").click()
    assert saved(page, cases).events == [event]

    page.get_by_role("button", name="History").click()
    expect(page.locator("del", has_text="fermato · nega")).to_be_visible()
    app.check_accessibility()
    page.get_by_role("button", name="Undo this change").click()
    expect(page.locator(".event")).to_have_count(2)
    page.get_by_role("button", name="History").click()
    page.get_by_role("dialog").get_by_role("button", name="Next page").click()
    page.get_by_role("button", name="1. Added documents").click()
    page.get_by_role("button", name="Go back to this version").click()
    expect(page.locator(".event")).to_have_count(1)
    assert cases.annotations.get("a1").events == before.events


def test_two_people_editing_one_document_lose_nothing(visit, cases):
    page = (app := open_article(visit, cases)).page
    app.allow(409)

    def meanwhile(edit):
        cases.acting_as("bo").annotations.edit("a1", [edit], version=cases.annotations.get("a1").version)

    meanwhile(verbale.Fill("theft", "AUT", [[verbale.Span(**span("Ivo Lamb"))]]))
    drag_over(page, "nega")
    press(page, KEYS["AUT"])
    assert fillers(saved(page, cases).events[0], "AUT") == [["Ivo Lamb"], ["nega"]]
    press(page, "Control+z")
    assert fillers(saved(page, cases).events[0], "AUT") == [["Ivo Lamb"]]

    meanwhile(verbale.Retype("town", "PER"))
    page.locator("mark", has_text="Carpi").click()
    press(page, "Delete")
    page.get_by_role("button", name="Keep theirs").click()
    assert mentions(saved(page, cases))[0] == ("PER", "Carpi", "carpi")

    page.context.set_offline(True)
    app.allow("net::ERR_INTERNET_DISCONNECTED")
    drag_over(page, "fermato")
    press(page, KEYS["LOC"])
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    meanwhile(verbale.Delete("man"))
    page.context.set_offline(False)
    assert [text for _, text, _ in mentions(saved(page, cases))] == ["Carpi", "fermato"]

    meanwhile(verbale.Review(False))
    meanwhile(verbale.Delete("town"))
    page.get_by_role("button", name="Reviewed by").click()
    expect(page.locator("mark", has_text="Carpi")).to_have_count(0)
    page.get_by_role("button", name="Mark as reviewed").click()
    expect(page.get_by_role("button", name="Reviewed by anna")).to_be_visible()


def test_properties_of_offsets_pieces_merging_and_undo(visit, cases):
    properties = Path(__file__).with_name("properties.js").read_text(encoding="utf-8")
    assert visit(cases, "nowhere").page.evaluate(properties) == []
