"""Which things a question is about."""

from functools import cached_property

import sqlalchemy as sa
from msgspec.structs import replace

from verbale.asking.tallies import documents, messages
from verbale.asking.tallies.events import Events, role_words
from verbale.asking.tallies.things import Run, Things
from verbale.core.schema import EventType, Role
from verbale.core.schema_file import BUILT_IN, load_schema
from verbale.knowledge.questions.lexicon import AUXILIARIES, gloss_of, label_words
from verbale.knowledge.questions.likeness import Likeness, is_same
from verbale.knowledge.questions.wording import Grammar
from verbale.store import tables
from verbale.store.database import Database
from verbale.store.records import MAIN
from verbale.store.settings import load_settings
from verbale.store.triaging.standing import is_aside

_INCIDENTS = {"incident", "incidents", "incidente", "incidenti", "episodio", "episodi", "case", "cases", "caso", "casi"}
_REPORTS = {"event", "events", "evento", "eventi", "report", "reports"}
_REPORTED = {"reported", "recorded", "committed", "registrati", "segnalati", "commessi", "denunciati"}
_TRANSLATED, _LEAD = 0.7, 0.03  # how alike a word is to a type, and by how much more than to any of its roles


class Subjects:
    """What the project has, at one moment."""

    def __init__(self, database: Database, likeness: Likeness) -> None:
        self._database, self._likeness = database, likeness

    def of(self, grammar: Grammar, run: Run, is_whole: bool) -> list[tuple[Things, set[int]]]:
        """The things, with the places of the words that name them. If it names none, each type of event may be meant,
        as in `what was stolen?`. `is_whole` if the scope is all of the project."""
        words = {at: grammar.wording[at] for at in grammar.content}

        def among(wanted: set[str]) -> set[int]:
            return {at for at, word in words.items() if word in wanted}

        type, naming, caveat = self._type_named(grammar, words)
        incidents, reports = among(_INCIDENTS), among(_REPORTS)
        reconciled = is_whole and not reports and self._is_grouped
        if naming or (incidents and reconciled) or ((incidents or reports) and self._kinds):
            noun = words[min(naming or incidents | reports)]
            events = Events(run, noun, self._kinds, type, reconciled, bool(reports))
            events.caveat = caveat
            took_place = {at for at in among({"place"}) if grammar.word(at - 1) in ("took", "take")}
            return [(events, naming | incidents | reports | among(_REPORTED) | took_place)]
        if (naming := among(messages.WORDS)) and self._has(tables.messages):
            return [(messages.Messages(run, grammar), naming | among(messages.BETWEEN))]
        if naming := among(documents.NOUNS | documents.VERBS):
            return [(documents.Documents(run, bool(among(documents.VERBS))), naming)]
        return [(Events(run, "events", self._kinds, type, reconciled, False), set()) for type in self._kinds]

    @cached_property
    def _kinds(self) -> dict[str, EventType]:
        """The types that have events, as the schema defines them or else as they are used."""
        events, fillers, schema = tables.events, tables.fillers, load_settings(self._database).schema
        kinds, defined = {}, schema.events if schema else {}
        of_event = (events.c.set == fillers.c.set) & (events.c.id == fillers.c.id)
        for type in sorted(self._database.column(sa.select(events.c.type).distinct())):
            roles = sa.select(fillers.c.role).where(of_event, events.c.type == type).distinct()
            kind = defined.get(type) or EventType(dict.fromkeys(sorted(self._database.column(roles)), Role()))
            kinds[type] = kind if kind.definition else _worded(type, kind)
        return kinds

    def _type_named(self, grammar: Grammar, words: dict[int, str]) -> tuple[str | None, set[int], str]:
        """By their own words or else by a near one, which the caveat owns up to."""
        names = {name: [*label_words(name), *gloss_of(kind.definition)[:1]] for name, kind in self._kinds.items()}
        pairs = [(name, at, own) for name, some in names.items() for own in some for at in words]
        if same := [(name, at) for name, at, own in pairs if is_same(words[at], own)]:
            best = max(names, key=lambda name: sum(name == each for each, _ in same) / len(names[name]))
            return best, {at for name, at in same if name == best}, ""
        word = words.get(at := min(words, default=0), "")
        is_verb = grammar.word(at - 1) in AUXILIARIES and grammar.word(0) not in AUXILIARIES
        if not (word and names) or is_verb or word in _INCIDENTS | _REPORTS | messages.WORDS | documents.NOUNS:
            return None, set(), ""
        score, name = max((self._likeness(word, own), name) for name, some in names.items() for own in [*some, ""])
        kind = self._kinds[name]
        of_roles = [own for label, role in kind.roles.items() for own in role_words(label, role, kind)]
        if score < _TRANSLATED or any(self._likeness(word, own) > score - _LEAD for own in of_roles):
            return None, set(), ""
        return name, {at}, f"`{word}` is taken to mean the events of the type {name}."

    @cached_property
    def _is_grouped(self) -> bool:
        """Whether every event has its incident."""
        events, members, sets = tables.events, tables.members, tables.sets
        is_placed = sa.exists().where(members.c.document == sets.c.document, members.c.event == events.c.id)
        is_waiting = sets.c.name == MAIN, ~is_placed, ~is_aside(sets.c.document)
        return self._has(members) and not self._database.count(events.join(sets), *is_waiting)

    def _has(self, table: sa.Table) -> bool:
        return bool(self._database.rows(sa.select(sa.literal(1)).select_from(table).limit(1)))


def _worded(type: str, kind: EventType) -> EventType:
    """A type that was inferred from examples borrows the definitions of a built-in one of that name."""
    if type not in BUILT_IN or not (known := load_schema(type).events.get(type)):
        return kind
    roles = {name: known.roles.get(name, role) for name, role in kind.roles.items()}
    return replace(kind, definition=known.definition, roles=roles)
