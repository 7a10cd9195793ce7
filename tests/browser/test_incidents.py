import sqlalchemy as sa
from newsroom import ARTICLES
from playwright.sync_api import expect

from verbale.store import tables


def members(project, id):
    return [member.document for member in project.incidents.get(id).members]


def test_settle_a_conflict(visit, newsroom):
    app = visit(newsroom, "incidents")
    page = app.page
    page.get_by_label("Only with conflicts").check()
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_role("link", name="Raid on a shop").click()

    hurt = page.get_by_role("region", name="hurt")
    expect(hurt.locator("strong")).to_have_text("3")
    expect(hurt).to_contain_text("conflict")
    expect(page.get_by_role("region", name="loss").locator("strong")).to_have_text("unknown")
    expect(page.locator(".report")).to_have_text([article.text for article in ARTICLES[:2]])
    hurt.get_by_role("button", name="Two").click()
    expect(page.locator(".report mark:not(.hued)")).to_have_text("Two")  # after an emoji
    app.check_accessibility()

    hurt.get_by_role("button", name="Use 2").click()
    expect(hurt).to_contain_text("settled")
    assert newsroom.incidents.get("shop").values["hurt"] == 2
    hurt.get_by_role("button", name="Enter a value").click()
    page.get_by_label("Value", exact=True).fill("at least 4")
    page.get_by_label("Why", exact=True).fill("The hospital says so")
    page.keyboard.press("Enter")
    expect(hurt.locator("strong")).to_have_text("at least 4")
    expect(hurt).to_contain_text("The hospital says so")
    hurt.get_by_role("button", name="Let the rule pick").click()
    expect(hurt.locator("strong")).to_have_text("3")


def test_move_merge_split_and_undo(visit, newsroom):
    app = visit(newsroom, "incident", id="shop")
    page, reports = app.page, app.page.locator(".member")

    def pick(words):
        page.get_by_role("combobox").fill(words)
        page.keyboard.press("Enter")

    reports.last.get_by_role("button", name="Move").click()
    pick("france")
    expect(reports).to_have_count(1)
    assert members(newsroom, "ring") == ["b", "c"]

    page.keyboard.press("m")
    pick("purse")
    expect(reports).to_have_count(2)
    reports.first.get_by_role("button", name="Split off").click()
    expect(reports).to_have_count(1)
    assert members(newsroom, "shop") == ["e"]
    page.get_by_role("button", name="Undo").last.click()
    expect(reports).to_have_count(2)


def test_a_doubtful_pair_is_merged_with_one_key(visit, newsroom):
    database, incidents = newsroom.database, tables.incidents.c
    keys = database.column(sa.select(incidents.key).where(incidents.id.in_(["ring", "van"])).order_by(incidents.key))
    database.insert(tables.incident_doubts, [(1, *keys, 0.4, '{"place": 1.5, "time": -1.9}')])
    app = visit(newsroom, "incident", id="ring")
    app.page.get_by_role("link", name="1 other incident may be the same").click()
    expect(app.page.locator(".differs")).to_have_text(["900 EUR", "50 USD"])
    expect(app.page.locator(".reason")).to_have_text(["Time-1.9", "Place+1.5"])
    app.page.keyboard.press("s")
    expect(app.page.get_by_text("Nothing is in doubt")).to_be_visible()
    assert sorted(members(newsroom, "ring")) == ["c", "d"]
