"""Events and incidents as things to count."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from verbale.asking.tallies.things import Column, Condition, Phrase, Run, Things, literal, one_of, place_in
from verbale.core.schema import EventType, Role
from verbale.core.words import words_of
from verbale.knowledge.questions.lexicon import GROUPS, OF, gloss_of, label_words
from verbale.knowledge.questions.likeness import is_same

_LOCATIVE = {"in", "at", "a", "ad", "presso", "nel", "nella", "al", "alla"}
_NAMESAKES = {"via", "viale", "piazza", "corso", "strada", "largo", "vicolo", "provincia", "province", "street", "road"}
_UNITS = {"money": "substr(f.value, length(f.value) - 2)"}
_EVENT = "e.collection, e.document, e.event"
_FOLLOWING = "ON f.collection = e.collection AND f.document = e.document AND f.event = e.event"


class Events(Things):
    """Those of one `type`, or of all `kinds`. The reports of an incident count once, unless `reports` are asked for.

    If they are `reconciled`, dates and values are their incident's, as people have left them.
    """

    place = _EVENT

    def __init__(
        self, run: Run, noun: str, kinds: dict[str, EventType], type: str | None, reconciled: bool, reports: bool
    ) -> None:
        kinds = {type: kinds[type]} if type else kinds
        self._run, self.noun, self._kinds, self._reconciled = run, noun, kinds, reconciled
        self._variables = {name: own for kind in kinds.values() for name, own in kind.values.items()}
        self._roles = {name: (own, kind) for kind in kinds.values() for name, own in kind.roles.items()}
        owner, own = "i" if reconciled else "e", "e.collection || '/' || e.document || '/' || e.event"
        self._types = one_of(kinds) if kinds else "IS NULL"
        self.where = [f"{owner}.type {self._types}"] * bool(type) + [f"coalesce({owner}.modality, '') <> 'denied'"]
        dates = [name for name, variable in self._variables.items() if variable.type == "date"]
        self._type, self.has_own_dates = f"{owner}.type", bool(dates)
        if reconciled:
            self.source = "incident_members AS e JOIN incidents AS i ON i.id = e.incident"
            self.item, self.title, self.date = "i.id", "coalesce(i.title, i.id)", "i.date"
            return
        self.source = "events AS e JOIN documents AS d ON d.collection = e.collection AND d.id = e.document"
        self.item, self.title = own if reports else f"coalesce(e.incident, {own})", "coalesce(d.title, d.id)"
        self.date = "d.date"
        if dates:
            self.source += (
                f" LEFT JOIN event_values AS t {_FOLLOWING.replace('f.', 't.')} AND t.name = {literal(dates[0])}"
            )
            self.date = "coalesce(t.value, d.date)"

    def columns(self, conditions: Sequence[Condition]) -> list[Column]:
        context = " ".join(f"{name} {kind.definition}" for name, kind in self._kinds.items())
        values = (
            "incident_values AS f ON f.incident = e.incident" if self._reconciled else f"event_values AS f {_FOLLOWING}"
        )
        columns = []
        for name, variable in self._variables.items():
            words, join = label_words(name), f"JOIN {values} AND f.name = {literal(name)}"
            if variable.type in ("integer", "money"):
                words += gloss_of(variable.definition, context)
                columns.append(
                    Column(name, words, "f.number", join, "number", name, unit=_UNITS.get(variable.type, ""))
                )
            elif variable.type == "place":
                words += ["town", "place"] * (variable.level in (None, "town"))
                columns.append(Column(name, words, "f.value", join, "place", name))
            elif variable.type != "date":
                columns.append(Column(name, words, "f.value", join, "text", name))
        for name, (role, kind) in self._roles.items():
            words = role_words(name, role, kind)
            join = f"JOIN fillers AS f {_FOLLOWING} AND f.role = {literal(name)}"
            columns.append(Column(name, words, "f.text", join, "place" if name in self._places else "text", name))
            if name in self._places and (towns := self._towns(name)):
                caveat = f"The schema has no value for the town, so these are the names in {name} that are no streets."
                columns.append(
                    Column("town", ["town"], "f.text", f"{join} AND f.text {one_of(towns)}", "place", name, caveat)
                )
        return [*columns, Column("type", ["type"], self._type), *super().columns(conditions)]

    def condition(self, phrase: Phrase) -> Condition | None:
        """A value goes before a role, since people may have overruled it."""
        is_local = phrase.preposition in _LOCATIVE and bool(self._places)
        for texts, is_value in (self._values, True), (self._fillers, False):
            found: dict[str, list[str]] = defaultdict(list)
            for label, text, words in texts:
                if (label in self._places or not is_local) and _has(words, phrase.words, label in self._places):
                    found[label].append(text)
            if found:
                return self._having(found, is_value)
        return None

    def _having(self, found: dict[str, list[str]], is_value: bool) -> Condition:
        texts = {text for own in found.values() for text in own}
        test = f"name {one_of(found)} AND value {one_of(texts)}"
        if is_value and self._reconciled:
            return Condition(f"e.incident IN (SELECT incident FROM incident_values WHERE {test})", [*found], texts)
        rows = (
            f"event_values WHERE {test}" if is_value else f"fillers WHERE role {one_of(found)} AND text {one_of(texts)}"
        )
        return Condition(f"({_EVENT}) IN (SELECT collection, document, event FROM {rows})", [*found], texts)

    @cached_property
    def _places(self) -> set[str]:
        roles = [name for name, (role, _) in self._roles.items() if _is_place(name, role.definition, role.link)]
        return {*roles, *(name for name, variable in self._variables.items() if variable.type == "place")}

    @cached_property
    def _values(self) -> list[tuple[str, str, list[str]]]:
        names = [name for name, variable in self._variables.items() if variable.type in ("category", "place", "text")]
        view = "incident_values" if self._reconciled else "event_values"
        return self._texts(f"name, value FROM {view} WHERE name {one_of(names)} AND value IS NOT NULL") if names else []

    @cached_property
    def _fillers(self) -> list[tuple[str, str, list[str]]]:
        return self._texts(f"role, text FROM fillers WHERE type {self._types}")

    def _texts(self, selection: str) -> list[tuple[str, str, list[str]]]:
        return [(label, text, words_of(text)) for label, text in self._run(f"SELECT DISTINCT {selection}")]

    def _towns(self, role: str) -> list[str]:
        if any(variable.type == "place" for variable in self._variables.values()):
            return []
        own = [(text, words) for label, text, words in self._fillers if label == role]
        common = {text for text, _ in own if text.islower()}
        return [
            text
            for text, words in own
            if text[0].isupper() and text.lower() not in common and _NAMESAKES.isdisjoint(words)
        ]


def role_words(name: str, role: Role, kind: EventType) -> list[str]:
    """What a role excludes as too generic, such as `victim`, is what questions call it."""
    return [*label_words(name), *gloss_of(role.definition, kind.definition), *words_of(" ".join(role.exclude[:2]))]


def _is_place(name: str, definition: str, link: str | None) -> bool:
    words = [*label_words(name), *words_of(definition)[:1]]
    return link == "LOC" or any(word in ("where", "dove") or GROUPS.get(word) in ("place", "town") for word in words)


def _has(text: list[str], phrase: tuple[str, ...], is_place: bool) -> bool:
    """Places go by their very words, and `via Carpi` is not in Carpi. Other things go by stems."""
    at = place_in(text, phrase, str.__eq__ if is_place else is_same)
    return at is not None and not (is_place and _NAMESAKES.intersection([w for w in text[:at] if w not in OF][-1:]))
