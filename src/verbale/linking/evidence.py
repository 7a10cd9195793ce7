"""The reasons for and against linking a group of mentions to one entity."""

import math

from rapidfuzz import fuzz

from verbale.core.entries import NEW, Reasons
from verbale.linking.abbreviations import abbreviates
from verbale.linking.comparing import CLASH, SAME_NAME, SAME_WORDS, compare
from verbale.linking.groups import Group
from verbale.linking.kinds import NAMED, Kind, kind_of
from verbale.linking.memory import Memory
from verbale.linking.names import Name, unqualified
from verbale.linking.setting import Setting
from verbale.linking.traits import agreement, traits_in
from verbale.linking.weights import WEIGHTS, score_of

CONFIRMED = "a person linked this name to it"
SHORTER = {"its surname", "its first name", "most of its name", "its initials", "initial for a word", "shortened word"}
_SHORT = {Kind.THING: 3, Kind.ORGANISATION: 2, Kind.PLACE: 2}  # the letters of an acronym that says little
_SAYS_LITTLE = "a short form, which many things share"
_WIDEST_GAP = 2.0  # in log-counts, so that context can still outweigh fame
_ALIKE = 70  # of 100, for two long forms
_RIVALRY = 2.5  # candidates this near to the best score are its rivals
_UNLIKELY = -3.5  # below it, context is not worth reading
_HOPELESS = -6.5  # a comparison that scores less is not worth weighing further


class Evidence:
    """For one group, in its setting."""

    def __init__(self, group: Group, setting: Setting, memory: Memory) -> None:
        self._group, self._setting, self._memory = group, setting, memory
        self._lead, self._kind = group.names[0], group.kind

    def candidates(self) -> dict[str, Reasons]:
        memory, chat, ids = self._memory, self._setting.chat, []
        for name in self._group.names:
            ids += memory.index.equal(name.key) if self._kind is Kind.CODE else memory.index.search(name)
            ids += sorted(memory.confirmed.get(name.key, ())) + self._setting.named.like(name)
            if chat and self._kind is Kind.PERSON:
                ids += chat.present.like(name) + memory.named_in(chat.id).like(name)
        found = ((id, self._reasons(id)) for id in dict.fromkeys(ids) if id in memory.entries)
        return self._with_standing({id: reasons for id, reasons in found if reasons})

    def _with_standing(self, found: dict[str, Reasons]) -> dict[str, Reasons]:
        """Fame and use choose among candidates, but make none of them likelier than an unknown entity."""
        scores = {id: score_of(reasons, WEIGHTS) for id, reasons in found.items()}
        lowest = max(scores.values(), default=0) - _RIVALRY
        rivals = [id for id, score in scores.items() if score > lowest]
        for name, measure in (
            (("less prominent", self._fame), ("seen less often", self._use)) if len(rivals) > 1 else ()
        ):
            standing = {id: math.log1p(measure(id)) for id in found}
            top = max(standing[id] for id in rivals)
            for id in found:
                if standing[id] < top and not self._is_on_hand(id):
                    found[id][name] = round(min(top - standing[id], _WIDEST_GAP), 3)
        return found

    def _fame(self, id: str) -> int:
        """Well-known things have many names, and pages in many Wikipedias."""
        entry = self._memory.entries[id]
        sitelinks = entry.meta.get("sitelinks")
        return (
            0 if id.startswith(NEW) else len(entry.aliases) + (max(sitelinks, 0) if isinstance(sitelinks, int) else 0)
        )

    def _use(self, id: str) -> int:
        return min(self._memory.profile(id).seen, 20)

    def _reasons(self, id: str) -> Reasons:
        names = self._of_names(id)
        decided = self._decided(id, names)
        if not names and CONFIRMED not in decided:
            return {}
        reasons = names | decided | self._of_entity(id) | self._of_place(id, names)
        if score_of(reasons, WEIGHTS) > _UNLIKELY:
            reasons |= self._of_context(id)
        return {name: round(float(strength), 3) for name, strength in reasons.items() if strength}

    def _decided(self, id: str, names: Reasons) -> Reasons:
        """What people said of this name elsewhere. Of a name that the entity does bear, that only shows namesakes;
        and who `Rossi` was in one document says nothing about the next."""
        confirmed, refused = (
            any(id in verdicts.get(name.key, ()) for name in self._group.names)
            for verdicts in (self._memory.confirmed, self._memory.refused)
        )
        if SAME_NAME in names:
            return {"a person chose it among namesakes": confirmed, "a person found a namesake of it": refused}
        if confirmed:
            return {} if self._kind is Kind.PERSON and names.keys() & SHORTER else {CONFIRMED: 1}
        return {"a person said that this name is not its": refused and not self._is_on_hand(id)}

    def _is_on_hand(self, id: str) -> bool:
        chat = self._setting.chat
        return id in self._setting.named.names or bool(chat and id in chat.present.names)

    def _of_names(self, id: str) -> Reasons:
        """The best comparison of any two names."""
        chat, rarity = self._setting.chat, self._memory.index.rarity
        here = self._setting.named.names.get(id, [])
        known = [*self._memory.names(id), *here, *(chat.present.names.get(id, []) if chat else [])]
        known = _without_own_abbreviations(known)
        options = []
        for name in self._group.names:
            for other in [each for each in known if each.key == name.key][:1] or known:
                if reasons := compare(name, other, self._kind, rarity):
                    is_whole = SAME_NAME in reasons or name.is_acronym or "its acronym" in reasons
                    options.append(reasons | self._of_short_form(name, reasons, id) if is_whole else reasons)
        if self._kind in (Kind.ORGANISATION, Kind.THING) and self._lead.is_acronym:
            options += [{"abbreviates a name in this document": 1} for long in here if abbreviates(self._lead, long)]
        best = max(options, key=lambda reasons: score_of(reasons, WEIGHTS), default={})
        if not best or score_of(best, WEIGHTS) < _HOPELESS:
            return {}
        # `Luigi Rossi` is not the Mario Rossi who is also known as `Rossi`.
        is_loose = SAME_NAME not in best and best.keys() != {SAME_WORDS} and len(self._lead.words) > 1
        return best | {CLASH: is_loose and any(CLASH in each for each in options)}

    def _of_short_form(self, name: Name, reasons: Reasons, id: str) -> Reasons:
        is_main = SAME_NAME in reasons and name.key == self._memory.main_key(id)
        if name.is_acronym and name is not self._lead and not self._lead.is_acronym:
            is_like = any(fuzz.ratio(self._lead.key, other.key) >= _ALIKE for other in self._memory.names(id))
            is_short = len(name.key) <= _SHORT.get(self._kind, 0)
            return {"only the short form fits": 1, _SAYS_LITTLE: is_short and not is_like}
        letters = len(name.words) if "its acronym" in reasons and not name.is_acronym else len(name.key)
        is_short = (name.is_acronym or "its acronym" in reasons) and letters <= _SHORT.get(self._kind, 0)
        main = "its name needs a qualifier" if unqualified(self._memory.entries[id].name)[1] else "its main name"
        return {main: is_main, _SAYS_LITTLE: is_short and not is_main}

    def _of_entity(self, id: str) -> Reasons:
        entry, is_new = self._memory.entries[id], id.startswith(NEW)
        reasons: Reasons = {"discovered": is_new and not self._is_on_hand(id)}
        own, other, kind = self._group.type.casefold(), entry.type.casefold(), kind_of(entry.type)
        if not other or own == other or (kind is self._kind and kind in NAMED):
            return reasons
        if {kind, self._kind} == {Kind.PLACE, Kind.ORGANISATION}:
            return reasons | {"a related type": 1}
        # A knowledge base may have other names for its types than the mentions have, which says nothing.
        return reasons | {"another type": is_new or own in self._memory.types or {kind, self._kind} <= {*NAMED}}

    def _of_place(self, id: str, names: Reasons) -> Reasons:
        """Whether the entity is on hand in the document or chat."""
        chat, chats = self._setting.chat, self._memory.profile(id).chats
        is_person = self._kind is Kind.PERSON
        if id in self._setting.named.names:
            is_shorter = bool(names.keys() & SHORTER) or self._is_short_for_organisation(names)
            return {"named in full in this document" if is_shorter else "named in this document": 1}
        if chat and is_person and id in chat.present.names:
            return {"takes part in this chat": 1}
        if chat and is_person and chat.id in chats:
            return {"named before in this chat": 1}
        return {
            "only initials, from another document": is_person and self._lead.is_initials,
            "one name, from outside this chat": is_person and bool(chat or chats) and self._is_one_name(id),
        }

    def _is_short_for_organisation(self, names: Reasons) -> bool:
        return self._kind is Kind.ORGANISATION and "part of its name" in names

    def _is_one_name(self, id: str) -> bool:
        return len(self._lead.words) == 1 or all(len(name.words) == 1 for name in self._memory.names(id))

    def _of_context(self, id: str) -> Reasons:
        profile, entry, near = self._memory.profile(id), self._memory.entries[id], self._group.context
        reasons: Reasons = {}
        if entry.description or unqualified(entry.name)[1]:
            words = self._memory.described(id)
            hits = sum(1 if word in near else 0.5 * (word in self._setting.topic) for word in words)
            reasons["fits its description"] = min(2, hits / max(1, len(words) / 4) ** 0.5)
        if profile.context and near:
            shared = max(0, sum(word in profile.context for word in near) - 1)  # one word may be chance
            reasons["familiar context"] = min(2, 6 * shared / math.sqrt(len(near) * max(20, len(profile.context))))
        if (
            self._group.traits
            and (agrees := agreement(self._group.traits, profile.traits or traits_in(entry))) is not None
        ):
            reasons["same birth, age, tax code or town" if agrees else "another birth, age, tax code or town"] = 1
        return reasons


def _without_own_abbreviations(names: list[Name]) -> list[Name]:
    """Beside `Venezia`, `Venez.` is short for that word, and no longer for `Venezuela`."""
    if not any(name.cut for name in names):
        return names
    starts = {word[:size] for name in names for word in name.words for size in range(2, len(word))}
    return [name._replace(cut=tuple(word for word in name.cut if word not in starts)) for name in names]
