import re

import pytest

import verbale


def marked(id, source, **fields):
    """`[Mario Rossi]` is a person, `[Carpi|LOC]` has another type, and `[Carpi|LOC|Q1]` comes with a link."""
    text, mentions = "", []
    for at, piece in enumerate(re.split(r"[\[\]]", source)):
        if at % 2:
            piece, type, entity = [*piece.split("|"), None, None][:3]
            span = piece, len(text), len(text) + len(piece)
            mentions.append(verbale.Mention(*span, type=type or "PER", entity=entity))
        text += piece
    return verbale.Document(id, text, mentions=mentions, **fields)


def numbered(ids):
    """Discovered entities as 1, 2, 3, in order of appearance."""
    numbers = {}
    return [numbers.setdefault(id, len(numbers) + 1) if id and id.startswith("new:") else id for id in ids]


@pytest.fixture(name="marked")
def marked_fixture():
    return marked


@pytest.fixture
def linked():
    """The entity of each mention in some marked texts."""

    def link(*sources, kb=(), **options):
        documents = [marked(f"d{at}", each) if isinstance(each, str) else each for at, each in enumerate(sources)]
        return numbered(m.entity for each in verbale.link(documents, kb, **options) for m in each.mentions or [])

    return link


class Case:
    """A project, and short ways to fill, run and inspect it."""

    def __init__(self, project):
        self.project = project

    def add(self, **sources):
        verbale.add(self.project, [marked(id, source) for id, source in sources.items()], reviewed=False)

    def run(self, **sources):
        if sources:
            self.add(**sources)
        return verbale.run(self.project, embedder="none")

    def ids(self, *documents):
        return [each.entity for id in documents for each in self.project.annotations.get(id).mentions]

    def links(self, *documents):
        return numbered(self.ids(*documents))

    def relink(self, document, position, entity):
        found = self.project.annotations.get(document)
        edit = verbale.Relink(found.mentions[position].id, entity)
        self.project.annotations.edit(document, [edit], version=found.version)

    def doubts(self):
        return self.project.doubts.list().items

    def last_change(self):
        return self.project.history.list().items[0].id


@pytest.fixture
def case(project):
    return Case(project)
