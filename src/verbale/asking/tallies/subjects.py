"""Which things a question is about."""

from functools import cached_property

import sqlalchemy as sa

from verbale.asking.tallies import documents, messages
from verbale.asking.tallies.events import Events
from verbale.asking.tallies.things import Run, Things
from verbale.core.schema import EventType, Role
from verbale.knowledge.questions.lexicon import gloss_of, label_words
from verbale.knowledge.questions.likeness import Likeness, is_same
from verbale.knowledge.questions.wording import Grammar
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.records import MAIN
from verbale.store.settings import load_settings
from verbale.store.triaging.standing import is_aside

_INCIDENTS = {"incident", "incidents", "incidente", "incidenti", "episodio", "episodi", "case", "cases", "caso", "casi"}
_REPORTS = {"event", "events", "evento", "eventi", "report", "reports"}
_REPORTED = {"reported", "recorded", "committed", "place", "registrati", "segnalati", "commessi", "denunciati"}
_TRANSLATED = 0.7


class Subjects:
    """What the project has, at one moment."""

    def __init__(self, database: Database, likeness: Likeness) -> None:
        self._database, self._likeness = database, likeness

    def of(self, grammar: Grammar, run: Run, is_whole: bool) -> tuple[Things, set[int]] | None:
        """The things, and the places of the words that name them. `is_whole` if the scope is all of the project."""
        words = {at: grammar.wording[at] for at in grammar.content}

        def among(wanted: set[str]) -> set[int]:
            return {at for at, word in words.items() if word in wanted}

        kinds, naming, caveat = self._kinds_named(words)
        incidents, reports = among(_INCIDENTS), among(_REPORTS)
        if naming or ((incidents and self._has(tables.members)) or ((incidents or reports) and self.kinds)):
            noun = words[min(naming or incidents | reports)]
            reconciled = is_whole and not reports and self._is_grouped
            everything = {} if reconciled and not self.kinds else self.kinds
            things = Events(run, noun, kinds or everything, reconciled, bool(reports))
            things.caveat = caveat
            took_place = {
                at for at in among(_REPORTED) if words[at] != "place" or grammar.word(at - 1) in ("took", "take")
            }
            return things, naming | incidents | reports | took_place
        if (naming := among(messages.WORDS)) and self._has(tables.messages):
            return messages.Messages(run, grammar), naming | {at for at, word in words.items() if word == "between"}
        if (naming := among(documents.NOUNS | documents.VERBS)) and self._has(tables.documents):
            return documents.Documents(run, bool(among(documents.VERBS))), naming
        return None

    def implied(self, run: Run, is_whole: bool) -> list[Things]:
        """Those that a question may be about by naming only a role: `what was stolen?`"""
        return [
            Events(run, name, {name: kind}, is_whole and self._is_grouped, False) for name, kind in self.kinds.items()
        ]

    @cached_property
    def kinds(self) -> dict[str, EventType]:
        """The types that have events, as the schema defines them or else as they are used."""
        events, fillers, schema = tables.events, tables.fillers, load_settings(self._database).schema
        kinds, defined = {}, schema.events if schema else {}
        for type in sorted(self._database.column(sa.select(events.c.type).distinct())):
            used = sa.select(fillers.c.role).join(
                events, (events.c.set == fillers.c.set) & (events.c.id == fillers.c.id)
            )
            roles = used.where(events.c.type == type).distinct()
            kinds[type] = defined.get(type) or EventType(dict.fromkeys(sorted(self._database.column(roles)), Role()))
        return kinds

    def _kinds_named(self, words: dict[int, str]) -> tuple[dict[str, EventType], set[int], str]:
        """By their own words or else by a near one, which the caveat owns up to."""
        names = {name: [*label_words(name), *gloss_of(kind.definition)[:1]] for name, kind in self.kinds.items()}
        pairs = [(name, at, own) for name, some in names.items() for own in some for at in words]
        if same := [(name, at) for name, at, own in pairs if is_same(words[at], own)]:
            best = max(names, key=lambda name: sum(name == each for each, _ in same) / len(names[name]))
            return {best: self.kinds[best]}, {at for name, at in same if name == best}, ""
        others = _INCIDENTS | _REPORTS | messages.WORDS | documents.NOUNS
        near = [
            (self._likeness(words[at], own), name, at)
            for name, at, own in pairs
            if at == min(words) and words[at] not in others
        ]
        score, name, at = max(near, default=(0.0, "", 0))
        if score < _TRANSLATED:
            return {}, set(), ""
        return {name: self.kinds[name]}, {at}, f"`{words[at]}` is taken to mean the events of the type {name}."

    @cached_property
    def _is_grouped(self) -> bool:
        """Whether every event has its incident."""
        events, members, sets = tables.events, tables.members, tables.sets
        is_placed = sa.exists().where(members.c.document == sets.c.document, members.c.event == events.c.id)

        return self._has(members) and not self._database.count(
            events.join(sets), sets.c.name == MAIN, ~is_placed, ~is_aside(sets.c.document)
        )

    def _has(self, table: sa.Table) -> bool:
        return bool(self._database.rows(sa.select(sa.literal(1)).select_from(table).limit(1)))
