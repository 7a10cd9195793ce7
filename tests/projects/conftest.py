import pytest

import verbale
from verbale.core.schema import EntityType, EventType, Role

TEXTS = {
    "a": "Rubata una bici a Carpi: fermato Mario Rossi, 25 anni. Sparito anche un casco.",
    "b": "A Novi 🚲 due ladri hanno preso una moto di Rossi e un casco.",
}


def theft_schema(*roles, event="theft"):
    return verbale.Schema("s", "it", {"PER": EntityType()}, {event: EventType({role: Role() for role in roles})})


class Case:
    """A project with two documents, and short ways to annotate and inspect them."""

    schema = staticmethod(theft_schema)

    def __init__(self, project, folder):
        self.project, self._folder = project, folder
        verbale.add(
            project, [verbale.Document(id, text) for id, text in TEXTS.items()], schema=self.schema("OBJ", "LOC")
        )

    def span(self, document, words):
        start = TEXTS[document].index(words)
        return verbale.Span(words, start, start + len(words))

    def mention(self, document, words, type="PER", **fields):
        span = self.span(document, words)
        return verbale.Mention(words, span.start, span.end, type=type, **fields)

    def edit(self, document, *edits, **options):
        version = self.project.documents.get(document).sets.get(options.get("set", "main"), 0)
        return self.project.annotations.edit(document, edits, version=version, **options)

    def fill(self, document, role, *words):
        [event] = self.project.annotations.get(document).events
        return self.edit(document, verbale.Fill(event.id, role, [[self.span(document, each)] for each in words]))

    def run(self, **words):
        """Runs rules that find the given words, as a model would."""
        rules = self._folder / "rules.yaml"
        rules.write_text("".join(f"{label}: {{words: [{listed}]}}\n" for label, listed in words.items()))
        return verbale.run(self.project, rules=rules, embedder="none", link=False)

    def roles(self, document):
        events = self.project.annotations.get(document).events
        return {
            role: [f[0].text for f in fillers] for event in events for role, fillers in event.roles.items() if fillers
        }

    def mentions(self, document):
        return [(each.text, each.type, each.entity) for each in self.project.annotations.get(document).mentions]

    def sql(self, query):
        return verbale.sql(self.project, query).rows

    def last_change(self):
        return self.project.history.list().items[0]


@pytest.fixture
def case(project, tmp_path):
    return Case(project, tmp_path)
