"""Linking the mentions of one document after another, and remembering what each has shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from verbale.core.entries import NEW, Candidate, Entry, Lesson, Reasons, Sighting
from verbale.core.records import Document, Mention
from verbale.core.schema import Schema
from verbale.core.text import text_digest
from verbale.linking.comparing import SAME_NAME, SAME_WORDS
from verbale.linking.evidence import CONFIRMED, SHORTER, Evidence
from verbale.linking.groups import Group, groups_in
from verbale.linking.kinds import Kind, linked_type
from verbale.linking.memory import Memory
from verbale.linking.names import name_of
from verbale.linking.setting import Chat, Setting
from verbale.linking.weights import WEIGHTS, learn, probabilities, score_of

_SURE, _PLAUSIBLE = 0.7, 0.2  # a decision is doubtful below the first, or with a rival above the second
_LEAD = 1.2  # how many times likelier than any other a person must be
_CANDIDATES = 10
_TEACHING = {SAME_NAME, SAME_WORDS, "its name, as a surname", "its full name and more", CONFIRMED}


@dataclass
class Decision:
    """What becomes of some mentions. With no `entity`, they wait for a person; with `new`, they found that entity."""

    mentions: list[Mention]
    entity: str | None
    probability: float
    candidates: list[Candidate]
    sighting: Sighting
    new: Entry | None = None

    @property
    def doubts(self) -> list[Candidate]:
        """The candidates about which a person should be asked."""
        plausible = [each for each in self.candidates if each.probability >= _PLAUSIBLE]
        if self.entity is None:
            return plausible or self.candidates[:3]
        return plausible if self.probability < _SURE or any(each.entity != self.entity for each in plausible) else []


class Linker:
    def __init__(self, entries: Iterable[Entry] = (), schema: Schema | None = None) -> None:
        self.memory, self.schema, self.weights = Memory(), schema, WEIGHTS
        self._lessons: list[Lesson] = []
        self._learned = 0
        for entry in entries:
            self.memory.add(entry)

    def teach(self, lessons: Iterable[Lesson]) -> None:
        """The weights are fitted again each time that the lessons have grown by a fifth."""
        self._lessons += lessons
        if len(self._lessons) > 1.2 * self._learned:
            self.weights, self._learned = learn(self._lessons), len(self._lessons)

    def link(self, document: Document, mentions: Sequence[Mention], chat: Chat | None = None) -> list[Decision]:
        """A mention that has an `entity` keeps it."""
        types = ((mention, linked_type(mention.type, self.schema)) for mention in mentions)
        typed = [(mention, type) for mention, type in types if type and name_of(mention.text).key]
        groups = groups_in(document, typed, self.memory.index.equal)
        setting, decisions = Setting(document, chat), []
        for group in sorted(groups, key=lambda group: group.mentions[0].entity is None):
            decision = self._decide(group, setting)
            if decision.new:
                self.memory.add(decision.new)
            if decision.entity:
                self.memory.remember(decision.entity, decision.sighting)
                setting.named.add(decision.entity, group.names)
            decisions.append(decision)
        return decisions

    def twin(self, decision: Decision) -> Candidate | None:
        """The knowledge base's entity that the mentions might have had, if none had been discovered."""
        known = {each.entity: each.reasons for each in decision.candidates if not each.entity.startswith(NEW)}
        return next((each for each in self._ranked(known)[0] if each.probability >= _PLAUSIBLE), None)

    def weighed(self, candidate: Candidate) -> Reasons:
        """What each reason adds to the log-odds, the weightiest first."""
        shares = {name: round(self.weights[name] * strength, 1) for name, strength in candidate.reasons.items()}
        return dict(sorted(shares.items(), key=lambda each: -abs(each[1])))

    def _ranked(self, found: dict[str, Reasons]) -> tuple[list[Candidate], float]:
        """The likeliest entities, and the probability that it is none that is known."""
        shares = probabilities([score_of(reasons, self.weights) for reasons in found.values()])
        candidates = [Candidate(id, share, reasons) for (id, reasons), share in zip(found.items(), shares, strict=True)]
        return sorted(candidates, key=lambda each: -each.probability)[:_CANDIDATES], max(0.0, 1 - sum(shares))

    def _decide(self, group: Group, setting: Setting) -> Decision:
        candidates, unknown = self._ranked(Evidence(group, setting, self.memory).candidates())
        chat = setting.chat.id if setting.chat and group.kind is Kind.PERSON else None
        sighting = Sighting([name.text for name in group.names], group.context, group.traits, chat)
        if given := group.mentions[0].entity:
            if group.kind is Kind.PERSON and any(c.entity == given and c.reasons.keys() & SHORTER for c in candidates):
                sighting.names = []
            new = None if given in self.memory.entries else _entry(given, group)
            return Decision(group.mentions, given, 1.0, candidates, sighting, new)
        if unknown >= 0.5:
            first = group.mentions[0]
            id = NEW + text_digest(repr((setting.document.id, first.start, first.end, group.type, group.context)))[:12]
            new = None if id in self.memory.entries else _entry(id, group)
            return Decision(group.mentions, id, unknown, candidates, sighting, new)
        best, *rivals = candidates
        # To name the wrong person does more harm than to name nobody.
        is_tie = group.kind is Kind.PERSON and any(best.probability < _LEAD * each.probability for each in rivals)
        if is_tie or best.probability <= unknown:
            return Decision(group.mentions, None, 0.0, candidates, Sighting([], group.context, group.traits, chat))
        if not best.reasons.keys() & _TEACHING or "only the short form fits" in best.reasons:
            sighting.names = []  # a name that was only guessed must not make the next guess surer
        return Decision(group.mentions, best.entity, best.probability, candidates, sighting)


def _entry(id: str, group: Group) -> Entry:
    return Entry(id, group.names[0].text, type=group.type)
