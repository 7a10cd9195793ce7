from playwright.sync_api import expect


def test_count_filter_and_open_the_records(visit, newsroom):
    app = visit(newsroom, "statistics", by="date:month")
    page, dialog = app.page, app.page.get_by_role("dialog")
    expect(page.locator(".column")).to_have_count(4)  # with April and May
    expect(page.get_by_role("link", name="With unknown date 2")).to_be_visible()
    app.check_accessibility()
    page.get_by_role("link", name="Mar 2024: 2").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("listitem")).to_have_count(1)
    expect(dialog.locator("mark")).to_have_text(["lost", "ring", "900 euros", "Paris"])
    page.keyboard.press("Escape")

    page.get_by_label("Count by").select_option("role.OBJ")
    page.get_by_label("Measure").select_option("value.hurt")
    expect(page.get_by_role("link", name="bike: 5")).to_be_visible()
    expect(page.get_by_role("link", name="van: unknown")).to_be_visible()
    page.get_by_label("attempted").uncheck()
    expect(page.get_by_role("link", name="van: unknown")).to_have_count(0)

    page.keyboard.press("f")
    dialog.get_by_label("Field").select_option("value.town")
    dialog.get_by_label("Carpi").check()
    dialog.get_by_role("button", name="Apply").click()
    page.get_by_role("button", name="Table").click()
    expect(page.locator("tbody tr")).to_have_text(["bike52 of 2", "<b>lamp</b>21 of 1"])

    page.get_by_role("button", name="Export").click()
    dialog.get_by_label("Format").select_option("csv")
    with page.expect_download() as download:
        dialog.get_by_role("button", name="Download").click()
    assert download.value.path().read_text(encoding="utf-8-sig").splitlines()[1] == "bike,2,5,2"


def test_the_map_keeps_namesakes_apart(visit, newsroom):
    app = visit(newsroom, "statistics", of="incidents", by="value.town", view="map")
    spots = app.page.locator(".spot")
    expect(spots).to_have_count(3)
    assert app.page.locator(".land path").count() > 200
    app.check_accessibility()
    min(spots.all(), key=lambda spot: spot.bounding_box()["x"]).click()
    expect(app.page.get_by_role("dialog").get_by_role("link")).to_have_text(["A van in Texas"])


def test_sql(visit, newsroom):
    app = visit(newsroom, "sql")
    page = app.page
    app.allow(400)
    page.get_by_label("Query").fill("DELETE FROM documents")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    page.get_by_label("Query").fill("SELECT document, count(*) FROM ")
    page.locator("summary", has_text="fillers").click()
    page.get_by_role("button", name="fillers", exact=True).click()
    page.keyboard.type(" GROUP BY 1")
    page.keyboard.press("Control+Enter")
    expect(page.locator("tbody tr")).to_have_text(["a2", "b1", "c1", "d1"])
    assert page.get_by_role("link", name="a", exact=True).get_attribute("href") == "#/document?collection=main&id=a"
    page.get_by_role("button", name="Chart").click()
    expect(page.locator(".bar")).to_have_count(4)
    app.check_accessibility()
