import pytest

import verbale
from verbale import Document, Event, Mention, Span
from verbale.core.schema import EntityType, EventType, Role

SCHEMA = verbale.Schema("s", "it", {"PER": EntityType()}, {"theft": EventType({"OBJ": Role(), "LOC": Role()})})
TEXT = "🚲 Rubata una bici a Carpi: fermato Ivo Lamb. Sparito anche un casco. Caso {}."


def span(words, score=None, **fields):
    return Span(words, TEXT.index(words), TEXT.index(words) + len(words), score, **fields)


def layer(*things, town="Carpi", score=None):
    roles = {"OBJ": [[span(thing, score)] for thing in things], "LOC": [[span(town)]]}
    return verbale.Layer(events=[Event("theft", roles=roles)])


def predicted(id, score, **fields):
    """A model found the bicycle with that score, and missed the helmet."""
    man = span("Ivo Lamb")
    mentions = [Mention(man.text, man.start, man.end, 1.0, type="PER", entity="ivo")]
    events = layer("bici", score=score).events
    return Document(id, TEXT.format(id), mentions=mentions, events=events, made_by=["m1"], **fields)


def fill(project):
    """From the most doubtful, they are b, c and a."""
    verbale.add(project, [predicted("a", 0.9), predicted("b", 0.4), predicted("c", 0.7)], schema=SCHEMA)
    project.reviews.plan(audit=0)
    return project


@pytest.fixture
def cases(project):
    """On each kind of database."""
    return fill(project)


@pytest.fixture
def local(tmp_path):
    with verbale.Project(tmp_path / "project", create=True, author="anna") as project:
        yield fill(project)
