"""Any sequence of edits can be taken back exactly, and what search and SQL see always follows the annotations."""

import random
from collections import Counter
from contextlib import suppress

import msgspec
import pytest

import verbale
from verbale.store.annotating.edits import Create, Delete, Describe, Fill, Move, Relink, Replace, Retype, Review


def random_edit(project, document, rng):
    text, current = project.documents.get(document).document, project.annotations.get(document)
    start, end = sorted(rng.sample(range(len(text.text) + 1), 2))
    span, type = text.span(start, end), rng.choice("XYZ")
    entity = rng.choice([None, *(each.id for each in project.entities.list().items)])
    edits = [
        Create(verbale.Mention(span.text, start, end, type=type, entity=entity)),
        Create(section=verbale.Section(span.text, start, end, type=type)),
        Create(event=verbale.Event("theft", roles={"OBJ": [[span]], "LOC": []}, values={"n": rng.choice([1, True])})),
        rng.choice([Review(rng.random() < 0.5), Describe({type: rng.choice([None, 1, True])})]),
    ]
    for each in rng.sample(current.mentions, min(1, len(current.mentions))):
        edits += Move(each.id, start, end), Retype(each.id, type), Relink(each.id, entity), Delete(each.id)
    for each in rng.sample(current.events, min(1, len(current.events))):
        edits += Fill(each.id, "LOC", [[span, span]]), Replace(event=verbale.Event(type, each.id)), Delete(each.id)
    with suppress(verbale.InputError):  # a role that the event's type lacks
        project.annotations.edit(document, [rng.choice(edits)], version=current.version)


def random_entity_change(project, rng):
    entities, known = project.entities, project.entities.list().items
    if len(known) < 2:
        return entities.create(f"Name {rng.random()}")
    one, other = rng.sample(known, 2)
    uris = [link.uri for link in entities.mentions(one.id).items]
    return rng.choice([
        lambda: entities.update(one.id, name=f"Name {rng.random()}", aliases=["x"], version=one.version),
        lambda: entities.merge([one.id], into=other.id),
        lambda: uris and entities.split(one.id, uris[:1], name="Other"),
        lambda: entities.delete(one.id, version=one.version, reassign_to=rng.choice([None, other.id])),
    ])()  # fmt: skip


def content(record):
    return msgspec.json.encode(msgspec.structs.replace(record, version=0), order="sorted")


def snapshot(project):
    sets = [project.annotations.get(document) for document in "ab"]
    facets = project.search(facets=True, facet_limit=1000).facets
    types = Counter(
        type for each in sets for type in {item.type for item in (*each.mentions, *each.events, *each.sections)}
    )
    assert {value.value: value.count for value in facets.get("type", [])} == types
    for entity in (entities := project.entities.list(limit=1000).items):
        assert entity.mentions == sum(mention.entity == entity.id for each in sets for mention in each.mentions)
    assert {mention.entity for each in sets for mention in each.mentions} <= {None, *(each.id for each in entities)}
    return list(map(content, (*sets, *entities)))


@pytest.mark.parametrize("seed", range(3))
def test_undoing_every_change_passes_through_every_earlier_state(case, seed):
    project, rng, past = case.project, random.Random(seed), {}
    for _ in range(40):
        before, document = snapshot(project), rng.choice("ab")
        if (dice := rng.random()) < 0.3:
            random_entity_change(project, rng)
        elif dice < 0.4:
            version = project.annotations.get(document).version
            project.annotations.rollback(document, rng.randint(0, version), version=version)
        else:
            random_edit(project, document, rng)
        past.setdefault(case.last_change().id, before)
    for change in sorted(
        (id for id in past if project.history.get(id).action not in ("add", "change schema")), reverse=True
    ):
        verbale.undo(project, change)
        assert snapshot(project) == past[change]
    assert case.sql("SELECT (SELECT count(*) FROM mentions) + (SELECT count(*) FROM fillers)") == [[0]]


@pytest.mark.parametrize("seed", range(3))
def test_rolling_back_restores_any_version_exactly(case, seed):
    annotations, rng = case.project.annotations, random.Random(seed)
    versions = {0: content(annotations.get("b"))}
    for _ in range(30):
        random_edit(case.project, "b", rng)
        versions[annotations.get("b").version] = content(annotations.get("b"))
    for version in rng.sample(sorted(versions), 10):
        assert content(annotations.get("b", version=version)) == versions[version]
        assert content(annotations.rollback("b", version, version=annotations.get("b").version)) == versions[version]
        snapshot(case.project)
