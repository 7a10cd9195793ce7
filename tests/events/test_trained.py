"""A real model, trained on invented digests."""

import random

import verbale
from verbale import Document, Event

TOWNS = ["Leeds", "Bath", "York", "Derby", "Dover", "Hull"]
STORIES = {
    "bombing": (["A bomb wrecked the {} in {}.", "The {} in {} was blown up."], ["bank", "depot", "school", "bridge"]),
    "kidnapping": (["Gunmen abducted the {} in {}.", "The {} was kidnapped in {}."], ["mayor", "judge", "priest"]),
    None: (["A new {} opened in {}.", "The {} in {} won a prize."], ["bank", "school", "library"]),
}


def invented(number, rng):
    document = Document(f"d{number}", "", events=[])
    for type, town in zip(rng.choices(list(STORIES), k=rng.randint(1, 3)), rng.sample(TOWNS, 3), strict=False):
        (wording, target), start = map(rng.choice, STORIES[type]), len(document.text)
        document.text += wording.format(target, town) + "\n\n"
        places = {"target": (document.text.index(target, start), target), "town": (document.text.index(town), town)}
        roles = {role: [[document.span(at, at + len(string))]] for role, (at, string) in places.items()}
        document.events += [Event(type, roles=roles)] if type else []
    return document


def test_a_model_tells_events_apart_and_finds_none_where_there_are_none(tmp_path, small_encoder):
    rng = random.Random(0)
    documents = list({each.text: each for each in (invented(number, rng) for number in range(160))}.values())
    model = verbale.train(documents[40:], tmp_path / "model", encoder=small_encoder, layers=2, epochs=8)
    found = list(verbale.extract([Document(each.id, each.text) for each in documents[:40]], model))
    assert verbale.score(documents[:40], found).slots["micro"].f1 > 90
    quiet = [own.events for gold, own in zip(documents, found, strict=False) if not gold.events]
    assert quiet == [[]] * len(quiet) != []
    for event in (event for document in found for event in document.events):
        [passage] = event.passages
        assert all(passage.start <= span.start < passage.end for span in event.spans())
