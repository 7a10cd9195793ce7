"""Where a mention stands: its document and chat, and the entities that are already on hand there."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from verbale.core.records import Document
from verbale.linking.context import stems
from verbale.linking.names import Name, name_of

_LEAD = 3_000  # characters that say what a document is about
_LATEST = 30


class Present:
    """A few entities, each under the names that it was given here."""

    def __init__(self) -> None:
        self.names: dict[str, list[Name]] = {}
        self._by_start: dict[str, dict[str, None]] = {}

    def add(self, id: str, names: Iterable[Name]) -> None:
        for name in names:
            if name not in self.names.setdefault(id, []):
                self.names[id].append(name)
                for start in {word[:size] for word in (*name.words, name.key) for size in (1, 3)}:
                    self._by_start.setdefault(start, {})[id] = None

    def like(self, name: Name) -> list[str]:
        """Those with a word that begins like one of the name's."""
        starts = [name.key[:1]] if name.is_acronym or name.is_initials else []
        starts += [word[:3] for word in name.words if len(word) > 1]
        return [id for start in starts for id in islice(reversed(self._by_start.get(start, {})), _LATEST)]


@dataclass
class Chat:
    """`participants` maps each one's name to its entity."""

    id: str
    participants: Mapping[str, str]

    @cached_property
    def present(self) -> Present:
        present = Present()
        for name, id in self.participants.items():
            present.add(id, [name_of(name)])
        return present


@dataclass
class Setting:
    document: Document
    chat: Chat | None
    named: Present = field(default_factory=Present)

    @cached_property
    def topic(self) -> set[str]:
        return set(stems(f"{self.document.meta.get('title', '')} {self.document.text[:_LEAD]}"))
