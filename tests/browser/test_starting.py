"""From an empty project to results, and the pages that look after a project."""

import json

from playwright.sync_api import expect

import verbale


def test_from_nothing_to_results(visit, tmp_path):
    project = verbale.Project(tmp_path / "new", create=True)
    page = (app := visit(project)).page
    app.check_accessibility()
    page.get_by_role("button", name="Thefts").click()
    expect(page.locator(".step .label").first).to_have_text("AUT")
    files = {"news.txt": b"Rubata una bici a Carpi.", "broken.pdf": b"nothing"}
    uploads = [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    page.locator("input[type=file]").set_input_files(uploads)
    expect(page.get_by_text("1 document added.")).to_be_visible(timeout=120_000)
    expect(page.get_by_role("alert")).to_contain_text("broken.pdf: it is damaged")

    (tmp_path / "rules.yaml").write_text("LOC:\n  words: [Modena]\n")
    verbale.run(project, rules=tmp_path / "rules.yaml", embedder="none", link=False)
    verbale.add(project, [verbale.Document("later", "Un furto a Modena.")])
    page.get_by_role("button", name="Run").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Stopped.")).to_be_visible()
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_text("The run has finished.")).to_be_visible(timeout=120_000)
    page.get_by_role("link", name="Failed 1").click()
    expect(page.get_by_role("cell", name="it is damaged")).to_be_visible()
    app.go("document", id="later")
    expect(page.locator("mark")).to_have_text(["Modena"])


def test_the_schemas_form_renames_and_adds_and_the_history_undoes_it(visit, cases):
    before = cases.schema.get().schema
    page = (app := visit(cases, "schema")).page
    for old, new in {"OBJ": "STOLEN", "AUTG": "GANG"}.items():
        page.locator(".line", has=page.get_by_label(f"Remove {old}", exact=True)).get_by_label("Name").fill(new)
    page.get_by_role("button", name="Add a value").click()
    page.keyboard.type("goods")
    page.get_by_label("Type", exact=True).last.select_option("category")
    page.get_by_label("Categories").fill("vehicle; cash")
    app.check_accessibility()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    theft = cases.schema.get().schema.events["theft"]
    assert (theft.roles["STOLEN"], theft.roles["AUT"].group) == (before.events["theft"].roles["OBJ"], "GANG")
    assert list(theft.values["goods"].categories) == ["vehicle", "cash"]
    assert list(cases.annotations.get("a1").events[0].roles) == ["STOLEN"]

    app.go("history")
    page.get_by_role("button", name="Changed the schema").first.click()
    page.get_by_role("button", name="Undo this change").click()
    expect(page.get_by_role("button", name="Undid a change")).to_be_visible()
    assert cases.schema.get().schema == before
    app.check_accessibility()


def test_a_document_is_set_aside_brought_back_and_exported(visit, cases):
    page = (app := visit(cases, "document", id="a3")).page
    page.get_by_role("button", name="Details").click()
    page.get_by_role("button", name="Mark as irrelevant").click()
    expect(page.get_by_text("This document is set aside.")).to_be_visible()
    app.go("aside")
    expect(page.get_by_role("cell", name="A person marked it as irrelevant.")).to_be_visible()
    app.check_accessibility()
    page.get_by_role("button", name="Bring back").click()
    expect(page.get_by_text("Nothing is set aside")).to_be_visible()
    assert not cases.triage.get("a3").set_aside

    app.go("export")
    form = page.get_by_role("form", name="Documents")
    form.get_by_label("Format").select_option("jsonl")
    form.get_by_label("Only those that were reviewed").check()
    with page.expect_download() as download:
        form.get_by_role("button", name="Download").click()
    assert [json.loads(line)["id"] for line in download.value.path().read_text("utf-8").splitlines()] == ["a1"]


def test_a_reader_is_offered_no_way_to_change(visit, cases):
    page = visit(cases, "document", id="a1").page
    expect(page.get_by_role("group", name="Labels")).to_be_visible()
    page.get_by_title("Change user").click()
    page.get_by_label("Another user's token").fill(cases.users.add("rita", "reader"))
    page.keyboard.press("Enter")
    expect(page.get_by_title("Change user")).to_have_text("rita")
    page.locator("mark", has_text="Carpi").click()
    page.keyboard.press("Delete")
    expect(page.locator(".toolbar")).to_contain_text("Carpi")
    expect(page.locator(".toolbar button")).to_have_count(0)
