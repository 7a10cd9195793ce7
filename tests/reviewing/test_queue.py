import random
import time
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
import sqlalchemy as sa
from reviewing.conftest import SCHEMA, TEXT, layer, predicted, span

import verbale
from verbale import ConflictError, Document, InputError
from verbale.core.records import Reject
from verbale.store import tables
from verbale.store.reviewing import holds
from verbale.store.reviewing.figures import wilson


def ids(reviews, count=10, **options):
    return [item.document.id for item in reviews.take(count, **options).items]


def things(project, id, set="main"):
    [event] = project.annotations.get(id, set=set).events
    return [filler[0].text for filler in event.roles["OBJ"]]


def test_doubts_and_disagreements_come_first_and_follow_edits(cases):
    outvoted = [Reject("OBJ", "casco", "outvoted", span("casco", 0.4))]
    verbale.add(cases, [predicted("d", 1.0, rejects=outvoted), Document("e", "Nessun modello lo ha letto.")])
    assert ids(cases.reviews) == ["b", "d", "c", "a", "e"]
    cases.reviews.release()
    [event] = cases.annotations.get("b").events
    cases.annotations.edit("b", [verbale.Fill(event.id, "OBJ", [[span("bici")]])], version=1)
    cases.annotations.edit("d", [verbale.Review()], version=1)
    assert ids(cases.reviews, 2) == ["c", "a"]


def test_people_at_work_together_never_share_an_item(cases):
    verbale.add(cases, [predicted(f"n{number}", 0.5) for number in range(9)])
    with ThreadPoolExecutor(4) as pool:
        taken = list(pool.map(lambda name: ids(cases.acting_as(name).reviews, 3), "pqrs"))
    assert len({id for own in taken for id in own}) == 12
    assert ids(cases.acting_as("p").reviews) == taken[0]
    assert ids(cases.reviews) == []
    with pytest.raises(ConflictError, match="Somebody else"):
        cases.reviews.take_document(taken[0][0])


def test_a_hold_runs_out_and_the_first_review_wins(local, monkeypatch):
    marco, later = local.acting_as("marco").reviews, time.time() + holds.HOLD_SECONDS + 1
    assert ids(local.reviews, 1) == ["b"]
    monkeypatch.setattr(holds.time, "time", lambda: later)
    assert ids(marco, 1) == ["b"]
    local.reviews.submit("b")
    with pytest.raises(ConflictError, match="reviewed by anna"):
        marco.submit("b", layer("casco"))


def test_skipping_leaves_it_to_others(local):
    local.reviews.skip("b")
    local.reviews.release()
    assert (ids(local.reviews), ids(local.acting_as("marco").reviews)) == (["c", "a"], ["b"])
    local.acting_as("marco").reviews.release()
    local.reviews.release(skipped=True)
    assert ids(local.reviews) == ["b", "c", "a"]


def test_a_correction_is_counted_by_field_and_can_be_undone(cases):
    [item] = cases.reviews.take().items
    edit = verbale.Fill(item.document.events[0].id, "OBJ", [[span("casco")]])
    outcome = cases.reviews.submit("b", edits=[edit], version=item.version, seconds=10)
    cases.reviews.submit("c", seconds=2)
    assert (outcome.standing, cases.documents.get("b").reviewed_by) == ("reviewed", "anna")
    assert (things(cases, "b"), things(cases, "b", "suggested")) == (["casco"], ["bici"])
    assert cases.entities.get("ivo").mentions == 3
    work = cases.reviews.quality().prefilled
    assert (work.reviews, work.unchanged, work.seconds) == (2, 1, 6)
    assert msgspec.structs.astuple(work.fields["theft.OBJ"]) == (2, 1, 1, 50)
    assert work.fields["PER"].rate == 100

    cases.history.undo(outcome.change)
    assert (things(cases, "b"), ids(cases.reviews), cases.reviews.quality().prefilled.reviews) == (
        ["bici"],
        ["b", "a"],
        1,
    )


def test_corrections_made_elsewhere_conflict_and_count_against_the_model(local):
    [item] = local.reviews.take().items
    edit = verbale.Fill(item.document.events[0].id, "OBJ", [[span("casco")]])
    local.acting_as("marco").annotations.edit("b", [edit], version=item.version)
    with pytest.raises(ConflictError, match="Take it again"):
        local.reviews.submit("b")
    local.reviews.take()
    local.reviews.submit("b")
    assert local.reviews.quality().prefilled.fields["theft.OBJ"].kept == 0


def test_a_new_link_is_no_conflict_and_is_kept(local):
    [item] = local.reviews.take().items
    local.annotations.edit("b", [verbale.Relink(item.document.mentions[0].id, None)], version=item.version)
    local.reviews.submit("b", version=item.version)
    assert local.annotations.get("b").mentions[0].entity is None


def test_a_blind_item_holds_no_suggestion(local):
    verbale.add(local, [predicted("d", 0.1, rejects=[Reject("OBJ", "casco", "outvoted", span("casco", 0.4))])])
    local.reviews.plan(blind=1)
    [item] = local.reviews.take().items
    assert (item.blind, item.uncertainty, item.opinions) == (True, None, {})
    assert item.document == Document("d", TEXT.format("d"), item.document.meta)
    with pytest.raises(InputError, match="no suggestions"):
        local.reviews.submit("d")
    own = layer("bici", "casco")
    own.mentions = [verbale.Mention("Ivo Lamb", span("Ivo").start, span("Lamb").end, type="PER")]
    local.reviews.submit("d", own)
    assert (things(local, "d"), local.annotations.get("d").mentions[0].entity) == (["bici", "casco"], "ivo")
    quality = local.reviews.quality()
    assert (quality.prefilled.reviews, quality.blind.overall.added) == (0, 1)
    assert verbale.agreement(local, between="blind", embedder="none").pairs[0].values_by_label["OBJ"].counts == (1, 2)


def test_what_people_corrected_does_not_go_blind(local):
    local.reviews.plan(blind=1)
    local.annotations.edit("b", [verbale.Delete(local.annotations.get("b").mentions[0].id)], version=1)
    assert [item.blind for item in local.reviews.take(2).items] == [False, True]


def test_two_reviewers_agree_or_go_to_adjudication(cases, tmp_path):
    anna, marco, rita = (cases.acting_as(name).reviews for name in ("anna", "marco", "rita"))
    anna.plan(blind=1, double=1)
    assert ids(anna, 2) == ["b", "c"]
    assert [anna.submit(id, layer("bici", "casco")).standing for id in "bc"] == ["second", "second"]
    assert (things(cases, "b"), ids(anna)) == (["bici"], ["a"])
    with pytest.raises(ConflictError, match="second person"):
        anna.submit("b", layer("bici"))
    assert all(item.blind and not item.opinions and not item.document.sets for item in marco.take(2).items)
    assert marco.submit("c", layer("casco", "bici")).standing == "reviewed"
    assert marco.submit("b", layer("casco")).standing == "adjudication"
    assert ids(rita) == []

    [item] = rita.take(5, task="adjudication").items
    assert list(item.opinions) == ["anna", "marco"]
    decision = rita.submit("b", item.opinions["marco"])
    assert (things(cases, "b"), cases.documents.get("b").reviewed_by) == (["casco"], "rita")
    for options in {"between": "people"}, {"sets": ["review:anna", "review:marco"]}:
        [pair] = verbale.agreement(cases, embedder="none", **options).pairs
        assert (pair.documents, pair.values_by_label["OBJ"].exact) == (2, pytest.approx(600 / 7))
    cases.history.undo(decision.change)
    assert (ids(rita, task="adjudication"), things(cases, "b")) == (["b"], ["bici"])

    verbale.backup(cases, tmp_path / "backup")
    verbale.restore(tmp_path / "backup", tmp_path / "restored")
    assert verbale.quality(tmp_path / "restored") == rita.quality()
    cases.erase.documents(["b", "c"])
    assert [cases.database.count(table) for table in (tables.reviews, tables.queue, tables.holds)] == [0, 1, 1]
    assert not cases.database.count(tables.revisions, tables.revisions.c.kind == "reviews")


def test_what_is_not_relevant_leaves_the_queue_until_that_is_undone(cases):
    outcome = cases.reviews.dismiss("b")
    assert (cases.triage.get("b").decided, ids(cases.reviews)) == (False, ["c", "a"])
    with pytest.raises(ConflictError, match="set aside"):
        cases.reviews.submit("b")
    cases.history.undo(outcome.change)
    assert ids(cases.reviews) == ["c", "a", "b"]


def test_the_audit_is_not_flattered_by_the_doubtful_documents_going_first(tmp_path):
    """The doubtful half is wrong and the rest is right, so the draws that come after it would all be right."""
    with verbale.Project(tmp_path / "project", create=True) as project:
        verbale.add(project, [predicted(str(n), 0.3 if n % 2 else 0.99) for n in range(40)], schema=SCHEMA)
        for audit, count in (0, 20), (1, 12):
            project.reviews.plan(audit=audit)
            for item in project.reviews.take(count).items:
                fix = verbale.Fill(item.document.events[0].id, "OBJ", [[span("casco")]])
                project.reviews.submit(item.document.id, edits=[fix] if int(item.document.id) % 2 else [])
            assert bool(project.reviews.quality().audits) == bool(audit)
        [found] = project.reviews.quality().audits
    assert (found.model, found.sample > 12) == ("m1", True)
    assert 20 < found.documents.low < 50 < found.documents.high < 80
    assert found.values.low < 100 * 2 / 7 < found.values.high


def test_wilsons_interval_is_newcombes_example():
    assert msgspec.structs.astuple(wilson(81 / 263, 263)) == pytest.approx((30.80, 25.53, 36.62), abs=0.01)


@pytest.mark.parametrize("order", ["uncertain", "random"])
def test_the_next_item_is_read_off_an_index(local, order):
    local.reviews.plan(order=order)
    plans = []

    @sa.event.listens_for(local.database.engine, "before_cursor_execute")
    def explain(connection, cursor, statement, parameters, *_):
        if statement.startswith("SELECT verbale_queue") and "ORDER BY" in statement:
            plans.extend(row[-1] for row in cursor.execute(f"EXPLAIN QUERY PLAN {statement}", parameters))

    local.reviews.take()
    assert any("verbale_by_" in step for step in plans)
    assert not [step for step in plans if step.startswith("SCAN") or "TEMP B-TREE" in step]


def test_undoing_any_run_of_reviews_restores_the_queue(local):
    rng, before = random.Random(0), [local.annotations.get(id).events for id in "abc"]
    for _ in range(4):
        local.reviews.plan(blind=rng.random(), double=rng.random())
        changes = []
        for _ in range(7):
            reviews = local.acting_as(rng.choice("pq")).reviews
            for id in ids(reviews, 1, task=rng.choice(["review", "review", "adjudication"])):
                changes.append(reviews.submit(id, layer(rng.choice(["bici", "casco"]))).change)
        for change in reversed(changes):
            local.history.undo(change)
        assert [local.annotations.get(id).events for id in "abc"] == before
        quality = local.reviews.quality()
        assert (msgspec.structs.astuple(quality.waiting), quality.reviewers, quality.reviewed) == ((3, 0, 0), {}, 0)


@pytest.mark.parametrize("changes", [{"blind": 10}, {"order": "best"}, {"share": 0.1}, {"audit": float("nan")}])
def test_a_wrong_plan_is_refused(local, changes):
    with pytest.raises(InputError):
        local.reviews.plan(**changes)
