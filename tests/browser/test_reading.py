"""Searching, and reading documents, their originals and chats."""

import io
import wave

from playwright.sync_api import expect
from readers.test_documents import pdf

import verbale
from verbale import Document, Mention
from verbale.core.records import Cue, Layer

MARKUP = "<img src=http://127.0.0.1:1/x onerror=alert(1)><script>alert(2)</script> &amp; </mark>"


def test_a_search_lives_in_the_address_and_leads_to_the_words(visit, cases):
    page = (app := visit(cases, "search")).page
    page.get_by_role("searchbox").fill("bici")
    expect(page.get_by_text("2 results")).to_be_visible()
    expect(page.locator(".hit mark")).to_have_text(["bici", "bici"])
    app.check_accessibility()
    page.get_by_role("link", name="Jan 2023: 1").click()
    expect(page.locator(".hit h2")).to_have_text(["a2"])
    page.go_back()
    page.get_by_role("checkbox", name="theft").click()
    expect(page.locator(".hit h2")).to_have_text(["Furto"])
    assert page.url.endswith("#/search?q=bici&f.type=theft")

    page.reload()
    expect(page.get_by_role("checkbox", name="theft")).to_be_checked()
    for key in ("j", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".text")).to_be_visible()
    assert page.evaluate("[...CSS.highlights.get('found')].map(String)") == ["bici"]

    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Next annotation")
    page.keyboard.press("Escape")
    page.keyboard.type("gs")
    page.get_by_role("searchbox").fill("furgone")
    expect(page.locator(".hit")).to_have_count(1)
    page.locator(".hit a").click()
    expect(page.locator(".bubble.wanted mark")).to_have_text("furgone")
    expect(page.locator(".bubble strong")).to_have_text(["Ugo", "Anna"])
    app.check_accessibility()
    page.get_by_label("Written by").select_option("Anna")
    expect(page.locator(".bubble p")).to_have_text(["sì, è qui"])


def test_markup_stays_text_and_overlaps_and_other_sets_are_shown(visit, cases):
    overlapping = [Mention(MARKUP[start:end], start, end, type=MARKUP[:20]) for start, end in [(0, 30), (20, 60)]]
    other = {"other": Layer([Mention("&amp;", MARKUP.index("&"), MARKUP.index("&") + 5, type="SIGN")])}
    verbale.add(cases, [Document(f"a/#?{MARKUP}", MARKUP, {"title": MARKUP}, mentions=overlapping, sets=other)])
    page = visit(cases, "search", q="onerror", language="it").page
    expect(page.get_by_text("1 risultato")).to_be_visible()
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    expect(page.locator(".text")).to_have_text(MARKUP)
    expect(page.locator("mark mark")).to_have_text(MARKUP[20:30])
    expect(page.locator("main img, main script")).to_have_count(0)
    page.get_by_label("Insieme di annotazioni").select_option("other")
    expect(page.locator("mark")).to_have_text(["&amp;"])


def test_a_long_document_opens_at_a_mention_far_down(visit, cases):
    line, name = "🚲 Una riga come le altre, a Carpi.\n", "Carpi"
    starts = range(line.index(name), 3_000 * len(line), len(line))
    mentions = [Mention(name, start, start + len(name), type="LOC") for start in starts[::10]]
    verbale.add(cases, [Document("long", line * len(starts), mentions=mentions)])
    page = visit(cases, "document", id="long", start=mentions[250].start, end=mentions[250].end).page
    page.keyboard.press("j")
    expect(page.locator("mark.active")).to_be_in_viewport()
    assert page.evaluate("[...CSS.highlights.get('found')].map(String)") == [name]
    page.keyboard.press("Delete")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    assert [each.start for each in cases.annotations.get("long").mentions] == [
        each.start for each in mentions if each is not mentions[250]
    ]
    page.locator(".block").last.scroll_into_view_if_needed()
    expect(page.locator(".block").last.locator("mark").first).to_have_text(name)


def test_the_original_opens_at_the_page_or_the_second(visit, cases, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf("Furto a Carpi", "Fermato a Modena"))
    verbale.add(cases, tmp_path / "a.pdf")
    page = (app := visit(cases, "document", id="a.pdf")).page
    with page.expect_request("**/original/pages/2"):
        page.get_by_role("button", name="Page 2").click()
    expect(page.get_by_alt_text("The original")).to_have_js_property("naturalHeight", 1800)

    with wave.open(sound := io.BytesIO(), "wb") as silence:
        silence.setparams((1, 1, 8000, 0, "NONE", ""))
        silence.writeframes(bytes([128]) * 8000 * 70)
    verbale.add(cases, [Document("note", "Ciao. A dopo.", cues=[Cue(0, 5, 0, 1), Cue(6, 13, 65, 66)])])
    stored = page.request.get(path := f"{app.url}/api/collections/main/documents/note").json()
    page.route(path, lambda route: route.fulfill(json=stored | {"original": "note.wav"}))  # in Whisper's place
    page.route(f"{path}/original", lambda route: route.fulfill(body=sound.getvalue()))
    app.go("document", id="note")
    page.get_by_role("button", name="1:05").click()
    expect(page.locator("audio")).to_have_js_property("duration", 70)
    assert page.locator("audio").evaluate("audio => audio.currentTime") >= 65
