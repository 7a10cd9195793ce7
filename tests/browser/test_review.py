import pytest
from playwright.sync_api import expect
from reviewing.conftest import SCHEMA, fill, layer, predicted, span

import verbale
from verbale.core.records import Reject


@pytest.fixture
def queue(tmp_path):
    """From the most doubtful, its documents are b, c and a."""
    with verbale.Project(tmp_path / "queue", create=True, author="anna") as project:
        yield fill(project)


def things(project, id):
    return [filler[0].text for event in project.annotations.get(id).events for filler in event.roles.get("OBJ", [])]


def shows(page, id):
    expect(page.get_by_role("heading", name=id, exact=True)).to_be_visible()


def label(page, words, key):
    page.keyboard.press("f")
    page.get_by_role("dialog").get_by_role("combobox").fill(words)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.press(key)


def test_accepting_correcting_and_going_back_from_the_keyboard(visit, queue):
    outvoted = Reject("OBJ", "casco", "outvoted", span("casco", 0.33, votes=["<b>m2</b>"]))
    verbale.add(queue, predicted("d", 0.3, rejects=[outvoted]), schema=SCHEMA)
    app = visit(queue, "review")
    page = app.page
    shows(page, "d")
    expect(page.locator("mark.doubtful")).to_have_text("bici")
    expect(page.get_by_text("Outvoted: found by <b>m2</b>")).to_be_visible()
    app.check_accessibility()
    for key in "nnoa":
        page.keyboard.press(key)
    shows(page, "b")
    expect(page.get_by_text("1 done in this sitting")).to_be_visible()

    stalled = []
    page.route("**/documents/b/review", lambda route: stalled.append(route))
    page.keyboard.down("a")
    shows(page, "c")  # before the server has heard of it
    page.keyboard.down("a")  # the key is still held
    page.keyboard.up("a")
    page.wait_for_timeout(100)
    shows(page, "c")
    assert queue.documents.get("b").reviewed_by is None
    stalled[0].continue_()

    page.keyboard.press("x")
    expect(page.get_by_text("3 done in this sitting")).to_be_visible()
    assert queue.triage.get("c").set_aside
    page.keyboard.press("u")
    shows(page, "c")
    page.keyboard.press("s")
    shows(page, "a")
    label(page, "casco", "1")
    page.keyboard.press("a")
    expect(page.get_by_text("Nothing is left for you")).to_be_visible()
    assert [things(queue, id) for id in "dba"] == [["bici", "casco"], ["bici"], ["bici", "casco"]]
    assert queue.reviews.quality().prefilled.seconds > 0
    page.get_by_role("button", name="Look again").click()
    shows(page, "c")


def test_a_correction_outlives_a_conflict(visit, queue):
    app = visit(queue, "review")
    app.allow(409)
    shows(app.page, "b")
    label(app.page, "casco", "1")
    stored = queue.annotations.get("b")
    queue.acting_as("marco").annotations.edit("b", [verbale.Delete(stored.mentions[0].id)], version=stored.version)
    app.page.keyboard.press("a")
    expect(app.page.get_by_text("changed after it was handed out")).to_be_visible()
    expect(app.page.locator("mark")).to_have_text(["bici", "Carpi", "casco"])
    app.page.keyboard.press("a")
    expect(app.page.get_by_text("1 done in this sitting")).to_be_visible()
    assert (things(queue, "b"), queue.annotations.get("b").mentions) == (["bici", "casco"], [])


def test_blind_work_by_two_people_is_adjudicated_and_measured(visit, queue):
    app = visit(queue, "quality")
    page = app.page
    for name in "Blind (%)", "Two reviewers (%)":
        page.get_by_label(name).fill("100")
    page.get_by_role("button", name="Save the plan").click()
    expect(page.get_by_text("The plan holds")).to_be_visible()
    queue.acting_as("marco").reviews.submit("b", layer("bici"))

    app.go("review")
    page.get_by_role("button", name="Reviewing as anna").click()
    page.get_by_label("Your name").fill("Zoë")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Reviewing as Zoë")).to_be_visible()
    shows(page, "b")
    expect(page.locator("mark")).to_have_count(0)
    label(page, "casco", "1")
    page.keyboard.press("a")
    page.get_by_role("button", name="Adjudication (1)").click()

    expect(page.locator(".opinion mark.doubtful")).to_have_text(["bici", "Carpi", "casco"])
    app.check_accessibility()
    page.keyboard.press("w")
    page.get_by_label("LOC: Carpi").check()
    page.keyboard.press("a")
    expect(page.get_by_text("There is nothing to adjudicate")).to_be_visible()
    assert (things(queue, "b"), queue.documents.get("b").reviewed_by) == (["casco"], "Zoë")
    assert queue.annotations.get("b").events[0].roles["LOC"][0][0].text == "Carpi"

    app = visit(queue, "quality", language="it")
    app.page.get_by_role("button", name="Due revisori").click()
    expect(app.page.get_by_text("F1 da 0 a 100, su 1 documento")).to_be_visible()
    expect(app.page.get_by_role("cell", name="Zoë")).to_be_visible()
    app.check_accessibility()
    app.page.get_by_role("button", name="Impara dalle mie correzioni").click()
    expect(app.page.get_by_role("alert")).to_contain_text("There are 1: review some more", timeout=120_000)
