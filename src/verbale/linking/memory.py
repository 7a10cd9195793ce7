"""All that the linker knows of entities: a knowledge base, and what documents and people have added to it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import msgspec

from verbale.core.entries import NEW, Entry, Sighting
from verbale.linking.context import stems
from verbale.linking.index import NameIndex
from verbale.linking.names import Name, name_of, parse, unqualified
from verbale.linking.setting import Present
from verbale.linking.traits import Traits

_PROFILE = "sightings"
_CONTEXT, _NAMES = 200, 50  # the most that is remembered of an entity


@dataclass(slots=True)
class Profile:
    """What its sightings have shown of an entity. `context` is in order of age."""

    seen: int = 0
    names: list[str] = field(default_factory=list)
    context: dict[str, None] = field(default_factory=dict)
    traits: Traits = field(default_factory=dict)
    chats: set[str] = field(default_factory=set)


class _Saved(msgspec.Struct):
    seen: int
    context: list[str] = []
    traits: Traits = {}
    chats: list[str] = []


_UNSEEN = Profile()


class Memory:
    def __init__(self) -> None:
        self.entries: dict[str, Entry] = {}
        self.index = NameIndex()
        self.types: set[str] = set()  # of the entities that were not discovered
        self.confirmed: dict[str, set[str]] = defaultdict(set)  # by a name's key, what people have linked it to
        self.refused: dict[str, set[str]] = defaultdict(set)  # and what they have said that it is not
        self._profiles: dict[str, Profile] = {}
        self._chats: dict[str, Present] = defaultdict(Present)

    def add(self, entry: Entry) -> None:
        """An id that returns only brings further names."""
        self.entries[entry.id] = self.entries[entry.id].joined(entry) if entry.id in self.entries else entry
        for name in {each.key: each for each in map(parse, _spellings(entry))}.values():
            self.index.add(name, entry.id)
        if _PROFILE in entry.meta:
            self._recover(entry.id, entry.meta[_PROFILE])
        if not entry.id.startswith(NEW):
            self.types.add(entry.type.casefold())

    def forget(self, id: str) -> None:
        del self.entries[id]

    def remember(self, id: str, sighting: Sighting) -> None:
        profile = self._profiles.get(id) or self._profiles.setdefault(id, Profile())
        profile.seen += 1
        for name in map(name_of, sighting.names):
            if len(profile.names) < _NAMES and all(name.key != known.key for known in self.names(id)):
                profile.names.append(name.text)
                self.index.add(name, id)
        profile.context |= dict.fromkeys(sighting.context)
        if len(profile.context) > 2 * _CONTEXT:
            profile.context = dict.fromkeys([*profile.context][-_CONTEXT:])
        profile.traits = sighting.traits | profile.traits
        if sighting.chat:
            profile.chats.add(sighting.chat)
            self._chats[sighting.chat].add(id, self.names(id))

    def decide(self, name: str, id: str, same: bool) -> None:
        """Note that a person has linked a name to an entity, or has said that it is not that entity's."""
        key = name_of(name).key
        (self.confirmed if same else self.refused)[key].add(id)

    def profile(self, id: str) -> Profile:
        return self._profiles.get(id, _UNSEEN)

    def names(self, id: str) -> list[Name]:
        return [name_of(name) for name in (*_spellings(self.entries[id]), *self.profile(id).names)]

    def described(self, id: str) -> list[str]:
        entry = self.entries[id]
        return stems(f"{unqualified(entry.name)[1]} {entry.description[:500]}")

    def main_key(self, id: str) -> str:
        return name_of(unqualified(self.entries[id].name)[0]).key

    def named_in(self, chat: str) -> Present:
        return self._chats[chat]

    def summary(self, id: str) -> Entry:
        """An entry from which `add` recovers the profile too."""
        entry, profile = self.entries[id], self.profile(id)
        kept = {"context": [*profile.context], "traits": profile.traits, "chats": sorted(profile.chats)}
        meta = entry.meta | {_PROFILE: {"seen": profile.seen} | {key: value for key, value in kept.items() if value}}
        return msgspec.structs.replace(entry, aliases=[*entry.aliases, *profile.names], meta=meta)

    def _recover(self, id: str, saved: Any) -> None:
        try:
            kept = msgspec.convert(saved, _Saved)
        except msgspec.ValidationError:
            return  # another tool's field of the same name
        for chat in [*kept.chats] or (None,):
            self.remember(id, Sighting([], kept.context, kept.traits, chat))
        self._profiles[id].seen = max(0, kept.seen)


def _spellings(entry: Entry) -> list[str]:
    proper, qualifier = unqualified(entry.name)
    return [entry.name, *([proper] if qualifier else []), *entry.aliases]
