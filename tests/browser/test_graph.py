from playwright.sync_api import expect


def test_who_talks_to_whom(visit, cases):
    app = visit(cases, "graph")
    page, rows = app.page, app.page.locator(".connection")
    expect(rows).to_have_count(2)
    page.get_by_label("To", exact=True).fill("2024-06-13")
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("Ugo wrote to Anna")
    page.locator(".edge").dispatch_event("click")
    expect(page.get_by_role("list", name="Evidence")).to_contain_text("🚐 il furgone è a Carpi?")


def test_who_appears_with_whom_from_the_keyboard(visit, newsroom):
    app = visit(newsroom, "graph")
    page, rows = app.page, app.page.locator(".connection")
    expect(rows.first).to_contain_text("Carpi appears with Ivo Lamb")
    for key in "j", "Enter":
        page.keyboard.press(key)
    evidence = page.get_by_role("list", name="Evidence")
    expect(evidence.locator("mark")).to_have_text(["Ivo Lamb", "Carpi", "Carpi", "Ivo Lamb"])
    app.check_accessibility()

    for key, name in ("f", "ivo"), ("p", "paris"):
        page.keyboard.press(key)
        page.get_by_role("dialog").get_by_role("combobox").fill(name)
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_have_count(0)
        app.settle()
    expect(page.get_by_role("heading", name="The shortest paths from Ivo Lamb to Paris")).to_be_visible()
    expect(page.locator(".names text")).to_have_count(3)
    expect(rows).to_have_count(2)

    node = page.locator(".node").first
    before = float(node.get_attribute("x"))
    page.get_by_role("img", name="The graph").press("ArrowLeft")
    app.settle()
    assert round(float(node.get_attribute("x")) - before) == 60
