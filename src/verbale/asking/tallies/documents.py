"""Documents as things to count, by the names that they mention."""

from collections.abc import Sequence
from functools import cached_property

from verbale.asking.tallies.things import Column, Condition, Phrase, Run, Things, one_of, place_in
from verbale.core.words import words_of

NOUNS = {"document", "documents", "article", "articles", "documento", "documenti", "articolo", "articoli"}
VERBS = {
    "mention",
    "mentions",
    "mentioned",
    "mentioning",
    "menziona",
    "menzionano",
    "menzionato",
    "menzionata",
    "menzionati",
    "menzionate",
    "citato",
    "citata",
    "citati",
    "citate",
    "citano",
}
_MENTIONS = "JOIN mentions AS f ON f.collection = e.collection AND f.document = e.id AND f.type = "


class Documents(Things):
    """A name is a condition only if the question speaks of `mentions`."""

    noun, source, item = "documents", "documents AS e", "e.collection || '/' || e.id"
    title, date, place = "coalesce(e.title, e.id)", "e.date", "e.collection, e.id, NULL"

    def __init__(self, run: Run, mentions: bool) -> None:
        self._run, self._mentions = run, mentions

    def columns(self, conditions: Sequence[Condition]) -> list[Column]:
        mentioned = [
            Column("person", [], "f.text", f"{_MENTIONS}'PER'", "person"),
            Column("place", ["place", "town"], "f.text", f"{_MENTIONS}'LOC'", "place"),
            Column(
                "organisation", ["organisation", "organization", "company", "azienda"], "f.text", f"{_MENTIONS}'ORG'"
            ),
        ]
        own = [
            Column("language", ["language", "lingua"], "e.lang"),
            Column("collection", ["collection"], "e.collection"),
        ]
        return [*mentioned * self._mentions, *own, *super().columns(conditions)]

    def condition(self, phrase: Phrase) -> Condition | None:
        """With the other mentions of the entities that go by that name."""
        found = [(text, entity) for text, entity, words in self._names if place_in(words, phrase.words) is not None]
        if not found:
            return None
        texts, entities = {text for text, _ in found}, {entity for _, entity in found if entity}
        test = f"text {one_of(texts)}" + (f" OR entity {one_of(entities)}" if entities else "")
        return Condition(
            f"(e.collection, e.id) IN (SELECT collection, document FROM mentions WHERE {test})", texts=texts
        )

    @cached_property
    def _names(self) -> list[tuple[str, str | None, list[str]]]:
        rows = self._run("SELECT DISTINCT text, entity FROM mentions") if self._mentions else []
        return [(text, entity, words_of(text)) for text, entity in rows]
