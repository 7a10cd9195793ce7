"""Coding by an LLM."""

import json

import pytest
from msgspec.structs import replace

import verbale
from verbale.core.records import Document
from verbale.core.schema import Category, EventType, Schema, Variable

TEXT = "A blast hit Kabul on Monday. At least eight people died, and a cart worth $300 burned. Red Dawn is blamed."
VARIABLES = {
    "killed": Variable("integer"),
    "wounded": Variable("integer"),
    "day": Variable("date"),
    "country": Variable("place", level="country"),
    "loss": Variable("money"),
    "group": Variable(),
    "kind": Variable("category", categories={"bombing": Category(), "arson": Category()}),
}


def coded(llm, variables=VARIABLES):
    schema = Schema("test", events={"attack": EventType(keywords=["blast"], values=variables)})
    return next(verbale.extract(Document("d", TEXT, {"date": "2024-03-06"}), schema=schema, llm=llm))


def replying(scripted_llm, **answers):
    reply = json.dumps({name: {"value": value, "quote": quote} for name, (value, quote) in answers.items()})
    return scripted_llm(lambda body: reply).llm


def test_quotations_are_grounded_and_bounds_come_from_the_text(scripted_llm):
    llm = replying(
        scripted_llm,
        killed=(8, "eight people died"),
        wounded=(None, None),
        day=("2024-03-04", "on monday"),
        country=("Afghanistan", "hit Kabul"),
        loss=("300 USD", "worth $300"),
        group=("red dawn", "Red Dawn is blamed"),
        kind=("Bombing", "A blast"),
        modality=("alleged", "is blamed"),
    )
    (event,) = coded(llm).events
    assert list(event.values.values()) == [8, "2024-03-04", "Afghanistan", "300 USD", "Red Dawn", "bombing"]
    assert (event.details["killed"].low, event.evidence["killed"][0].text) == (8, "At least eight people died")
    assert (event.details["country"].origin, event.modality) == ("derived", "alleged")


@pytest.mark.parametrize(
    ("name", "value", "quote", "reason"),
    [
        ("killed", "9", "At least eight people died", "not what its quotation says"),
        ("killed", "9", "At least nine people died", "quoted with words that the event's text lacks"),
        ("wounded", "0", "A blast hit Kabul", "not what its quotation says"),
        ("wounded", "0", "", "given with no quotation"),
        ("day", "2024-03-05", "Monday", "not what its quotation says"),
        ("country", "Iraq", "Kabul", "not what its quotation says"),
        ("loss", "3000 USD", "$300", "not what its quotation says"),
        ("group", "Blue Dusk", "Red Dawn", "not what its quotation says"),
        ("kind", "riot", "blast", "not a valid category"),
    ],
)
def test_a_value_that_its_quotation_does_not_bear_out_is_rejected(scripted_llm, name, value, quote, reason):
    document = coded(replying(scripted_llm, **{name: (value, quote)}))
    assert document.events[0].values == {}
    assert [(reject.label, reject.reason.startswith(reason)) for reject in document.rejects] == [(name, True)]


def test_an_unusable_reply_fails_the_document(scripted_llm):
    assert coded(scripted_llm(lambda body: "I cannot help.").llm).failed


def test_a_real_server_answers_in_the_shape(llama_server):
    document = coded(replace(llama_server, max_tokens=200), {"kind": VARIABLES["kind"]})
    assert not document.failed, document.error
    assert all(span.text == TEXT[span.start : span.end] for span in document.spans())
