"""Invented reports with sources, and a real model trained on them."""

import random

import pytest

import verbale
from verbale import Document, Event, Span

NAMES = ["Ada Quill", "Tom Verrin", "Nora Ashby", "Ivo Lamb", "Zoë Hart", "Omar Pike", "Lena Frost", "Max Doyle"]
THINGS = ["a violin", "the old van", "a gold ring", "the paintings", "a tractor", "the laptop", "a canoe"]
PLACES = ["in Leeds", "in Bath", "in York", "in Derby", "in Dover", "in Hull", "in Exeter"]
NOISE = ["It rained for most of the week.", "The market stayed shut all day.", "Buses ran late, as they often do."]
TYPES = {
    "Theft": ("stole", {"Thief": "Who takes the goods.", "Goods": "What is taken.", "Place": "Where it happens."}),
    "Sale": ("sold", {"Seller": "Who sells the item.", "Item": "What is sold.", "Place": "Where it happens."}),
}


def _told(id, text, type, fillers):
    roles = {role: [[Span(s, text.index(s), text.index(s) + len(s))]] if s in text else [] for role, s in fillers}
    return Document(id, text, events=[Event(type, roles=roles)])


def _invented(number):
    rng = random.Random(number)
    type = rng.choice(list(TYPES))
    verb, definitions = TYPES[type]
    (who, other), what, where = rng.sample(NAMES, 2), rng.choice(THINGS), rng.choice(PLACES)
    fillers = list(zip(definitions, (who, what, where), strict=True))
    report = _told(
        f"r{number}", f"{other} said that {who} {verb} {what}{rng.choice(['', ' ' + where])}.", type, fillers
    )
    sentences = [*rng.sample(NOISE, 2), f"Last week {where}, {who} {verb} {what} and left."]
    report.source = _told(f"r{number}#source", " ".join(rng.sample(sentences, 3)), type, fillers)
    report.meta = {"frame": type, "role_definitions": definitions, "trigger": verb}
    return report


@pytest.fixture(scope="session")
def invented():
    """Makes the labelled report of a number. Those below 60 are trained on."""
    return _invented


@pytest.fixture(scope="session")
def role_model(tmp_path_factory, small_encoder):
    return verbale.train_roles(
        map(_invented, range(60)), tmp_path_factory.mktemp("roles"), encoder=small_encoder, epochs=12
    )
