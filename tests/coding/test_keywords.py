"""Coding with the built-in schema, no model and no LLM. All texts are invented."""

import random

import pytest

import verbale
from verbale.core.records import Document
from verbale.core.schema_file import parse_schema


@pytest.fixture(scope="module")
def events():
    team = verbale.Team.of(schema="incident")
    return lambda text, **meta: next(team([Document("d", text, {"date": "2024-03-06", **meta})])).events


def count(event, name):
    detail = event.details.get(name)
    return detail and (event.values[name], detail.low, detail.high)


@pytest.mark.parametrize(
    ("sentence", "killed", "wounded"),
    [
        ("It killed at least eight people and wounded a dozen others.", (8, 8, None), (12, None, None)),
        ("Almeno otto persone sono morte e tra 5 e 7 sono rimaste ferite.", (8, 8, None), (5, 5, 7)),
        ("Eight people, including two children, were killed.", (8, None, None), None),
        ("Two gunmen killed five people.", (5, None, None), None),
        ("Two men and a woman were killed.", (3, None, None), None),
        ("He killed his two sons and then himself.", (3, None, None), None),
        ("3 dead 5 injured", (3, None, None), (5, None, None)),
        ("More than 1,200 people were injured.", None, (1201, 1201, None)),
        ("Up to 20 were hurt.", None, (20, None, 20)),
        ("The death toll from Monday's blast rose from 8 to 12.", (12, None, None), None),
        ("No one was hurt.", None, (0, None, None)),
        ("Nobody was killed or injured.", (0, None, None), (0, None, None)),
        ("Sono tre le persone rimaste ferite l'11 novembre.", None, (3, None, None)),
        ("Due persone sono morte la scorsa notte.", (2, None, None), None),
        ("Tre morti e nessun ferito.", (3, None, None), (0, None, None)),
        ("Non ci sono stati feriti.", None, (0, None, None)),
        ("A 45-year-old man died at 3 a.m.", (1, None, None), None),
        ("Shoppers were killed.", (2, 2, None), None),
        ("Police closed 3 roads.", None, None),
        ("No one else was hurt.", None, None),
        ("There was no word on injuries.", None, None),
        ("The driver was not injured.", None, None),
        ("It could have killed 100 people.", None, None),
    ],
)
def test_counts_have_bounds_and_silence_is_unknown(events, sentence, killed, wounded):
    (event,) = events(f"A bomb exploded at the market. {sentence}")
    assert (count(event, "killed"), count(event, "wounded")) == (killed, wounded)


def test_each_event_of_a_digest_has_its_own_values(events):
    first, second = events(
        "A car bomb killed nine people at a market in Kabul on Tuesday. Red Dawn claimed responsibility.\n\n"
        "In Herat, gunmen opened fire on a bus on Monday. Four passengers were wounded."
    )
    shown = "date", "location", "country", "attack_type", "perpetrator", "killed", "wounded"
    assert [*map(first.values.get, shown)] == ["2024-03-05", "Kabul", "Afghanistan", ["bombing"], "Red Dawn", 9, None]
    assert [*map(second.values.get, shown)] == ["2024-03-04", "Herat", "Afghanistan", ["armed assault"], None, None, 4]
    assert (first.details["location"].origin, first.details["country"].origin) == ("quoted", "derived")
    assert [span.text for span in first.evidence["country"]] == ["Kabul"]


def test_texts_with_no_attack_or_set_aside_have_no_event(events):
    assert events("Thirty people went swimming in Paris on Monday.") == []
    assert events("A bomb killed two in Kabul.", set_aside="no keyword") == []


@pytest.mark.parametrize(
    ("text", "modality", "evidence"),
    [
        ("Sventato un attentato alla stazione.", "attempted", "Sventato un attentato"),
        ("A man tried to bomb the town hall.", "attempted", "tried to bomb"),
        ("The army denied that an attack took place.", "denied", "denied that an attack"),
        ("Police are looking into an alleged kidnapping.", "alleged", "alleged kidnapping"),
        ("The alleged bomber was held after the blast.", None, None),
        ("A bomb killed two. The rebels denied responsibility for the attack.", None, None),
        ("Gunmen killed two at a bank. A guard tried to shoot back.", None, None),
    ],
)
def test_modality(events, text, modality, evidence):
    (event,) = events(text)
    assert event.modality == modality
    assert [span.text for span in event.evidence.get("modality", [])] == ([evidence] if evidence else [])


def test_a_schema_of_ones_own_needs_only_keywords():
    schema = parse_schema(
        b"""
        events:
          raid:
            keywords: [sequestr*]
            values:
              arrests: {type: integer, keywords: [arrestat*]}
              worth: {type: money, keywords: [valore]}
              drug: {type: category, several: true, categories: [hashish, cocaina, eroina]}
        """,
        "test",
        "test",
    )
    text = "Multa di 50 euro. Sequestrati hashish e cocaina, ma non eroina, del valore di 20mila euro. Tre arrestati."
    (event,) = next(verbale.extract(Document("d", text), schema=schema)).events
    assert event.values == {"arrests": 3, "worth": "20000 EUR", "drug": ["hashish", "cocaina"]}


def test_every_value_has_evidence_at_its_offsets(events):
    pieces = (
        "bomb|killed|at least|3|a|dozen|no one|in Carpi|ieri|,|.|\n\n|😀|including|and|feriti|tra 5 e|(|É|claimed by"
    )
    rng, coded = random.Random(0), 0
    for _ in range(150):
        text = " ".join(rng.choices(pieces.split("|"), k=rng.randint(1, 25)))
        for event in events(text):
            coded += len(event.values)
            assert event.values.keys() == event.details.keys() and all(map(event.evidence.get, event.values))
            assert all(span.text == text[span.start : span.end] != "" for span in event.spans())
    assert coded > 300


def test_the_events_of_another_extractor_are_coded_from_their_roles(tmp_path):
    (tmp_path / "rules.yaml").write_text("targets: {words: [bakery]}\nweapons: {words: [machete]}\n")
    text = "Men with a machete attacked a bakery by the market, where a bomb fell last year. Two people were hurt."
    (event,) = next(verbale.extract(Document("d", text), schema="incident", rules=tmp_path / "rules.yaml")).events
    assert [event.values[name] for name in ("target", "weapon_type", "wounded")] == ["bakery", ["melee"], 2]
