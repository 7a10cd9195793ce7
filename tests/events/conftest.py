"""An invented digest of three events, two of which share a town and a gang."""

import pytest

from verbale import Document, Event, Schema
from verbale.core.schema import EventType, Role

TEXT = (
    "The Red Hand bombed a bank in Leeds. Three people were hurt.\n\n"
    "A depot was bombed late last night, after weeks of threats from the Red Hand, in Leeds.\n\n"
    "It rained all week.\n\n"
    "Ada Quill was kidnapped in York. Nobody has claimed it."
)
ROLES = {"who": Role(), "target": Role(), "town": Role(fillers="one", spans="one")}


@pytest.fixture
def schema():
    return Schema("s", "en", events={name: EventType(ROLES, per_document="many") for name in ("bombing", "kidnapping")})


@pytest.fixture
def digest():
    document = Document("d", TEXT)

    def event(type, after, **roles):
        starts = {role: TEXT.index(string, TEXT.index(after)) for role, string in roles.items()}
        return Event(type, roles={r: [[document.span(at, at + len(roles[r]))]] for r, at in starts.items()})

    document.events = [
        event("bombing", "The Red", who="Red Hand", target="bank", town="Leeds"),
        event("bombing", "A depot", who="Red Hand", target="depot", town="Leeds"),
        event("kidnapping", "Ada", target="Ada Quill", town="York"),
    ]
    return document


@pytest.fixture
def outline():
    """Each event's type, and each of its values with its place."""

    def of(document):
        return [
            (event.type, sorted((r, s.text, s.start) for r, own in event.roles.items() for f in own for s in f))
            for event in document.events
        ]

    return of
