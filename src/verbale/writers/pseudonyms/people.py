"""Who is who across documents, and where a text names them."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from verbale.core.records import Document, Mention
from verbale.core.words import WORD, is_stop_word, plain, words_of

PERSON = "PER"
IDENTIFIERS = ("ADDRESS", "PHONE", "EMAIL", "IBAN", "TAX_CODE", "PLATE")
_SOMEBODY = "[PERSON]"  # for a name that several people share
_LONGEST = 6  # words of a name
_JOINT = re.compile(r"\s+|['’_-]")

Name = tuple[str, ...]
Bearers = dict[Name, set[Hashable]]
"""For a name or one word of it, the people who bear it: each an entity, or the words of a name that has none."""


class Cut(NamedTuple):
    start: int
    end: int
    pseudonym: str


class People:
    """It must `learn` from every document first, since a name found in one may have been missed in another."""

    def __init__(self) -> None:
        self._entities: Bearers = defaultdict(set)
        self._unlinked: set[Name] = set()
        self._everyone: Bearers | None = None
        self._numbers: dict[tuple[str, Hashable], int] = {}
        self._counts = Counter[str]()

    def learn(self, document: Document, found: Iterable[Mention]) -> None:
        for name, entity in _names(document, found):
            if entity:
                self._entities[_key(name)].add(entity)
            else:
                self._unlinked.add(_key(name))

    def alias(self, kind: str, key: Hashable) -> str:
        return f"{kind}-{self._number(kind, key)}"

    def named(self, name: str) -> str:
        return self._pseudonym(self._bearers(name))

    def in_document(self, document: Document, found: Iterable[Mention]) -> Bearers:
        names = _names(document, found)
        linked = {_key(name) for name, entity in names if entity}
        kept = ((name, entity) for name, entity in names if entity or _key(name) not in linked)
        return _by_words((name, {entity} if entity else self._bearers(name)) for name, entity in kept)

    def cuts(self, text: str, here: Bearers, found: Sequence[Mention] = ()) -> list[Cut]:
        """In order, and apart. Besides what was `found`, the people `here` count in any letter case."""
        cuts = [Cut(each.start, each.end, self._of_mention(each, here)) for each in found]
        words = list(WORD.finditer(text))
        keys, everyone = [plain(word[0]) for word in words], self._all()
        for at, word in enumerate(words):
            for size in range(_reach(words, at), 0, -1) if (keys[at],) in everyone else ():
                name = tuple(sorted(keys[at : at + size]))
                if bearers := here.get(name) or ((size > 1 or word[0][0].isupper()) and everyone.get(name)):
                    cuts.append(Cut(word.start(), words[at + size - 1].end(), self._pseudonym(bearers)))
                    break
        apart: list[Cut] = []
        for cut in sorted(cuts, key=lambda cut: (cut.start, -cut.end)):
            if apart and cut.start < apart[-1].end:
                apart[-1] = apart[-1]._replace(end=max(cut.end, apart[-1].end))
            else:
                apart.append(cut)
        return apart

    def _of_mention(self, mention: Mention, here: Bearers) -> str:
        if mention.type != PERSON:
            value = mention.normalised.value if mention.normalised else "".join(words_of(mention.text))
            return f"[{mention.type} {self._number(mention.type, value)}]"
        if mention.entity:
            return self._pseudonym({mention.entity})
        return self._pseudonym(here.get(_key(mention.text)) or self._bearers(mention.text))

    def _bearers(self, name: str) -> set[Hashable]:
        return self._entities.get(_key(name)) or {_key(name)}

    def _all(self) -> Bearers:
        if self._everyone is None:
            unlinked = ((name, self._bearers(name)) for name in map(" ".join, self._unlinked))
            self._everyone = _by_words([*((" ".join(name), own) for name, own in self._entities.items()), *unlinked])
        return self._everyone

    def _pseudonym(self, bearers: set[Hashable]) -> str:
        return f"[PERSON {self._number(PERSON, *bearers)}]" if len(bearers) == 1 else _SOMEBODY

    def _number(self, kind: str, key: Hashable) -> int:
        if (kind, key) not in self._numbers:
            self._counts[kind] += 1
            self._numbers[kind, key] = self._counts[kind]
        return self._numbers[kind, key]


def _names(document: Document, found: Iterable[Mention]) -> list[tuple[str, str | None]]:
    """Each with its entity, if it has one."""
    participants = document.meta.get("participants")
    listed = [document.meta.get("sender"), *(participants if isinstance(participants, list) else ())]
    mentioned = [(each.text, each.entity) for each in found if each.type == PERSON]
    return mentioned + [(name, None) for name in listed if isinstance(name, str)]


def _reach(words: Sequence[re.Match[str]], first: int) -> int:
    """How many words from the `first` on could be one name."""
    pairs = pairwise(words[first : first + _LONGEST])
    return 1 + len(
        list(takewhile(lambda pair: _JOINT.fullmatch(pair[0].string, pair[0].end(), pair[1].start()), pairs))
    )


def _key(name: str) -> Name:
    """The same for "Mario Rossi" and "ROSSI Mario"."""
    return tuple(sorted(words_of(name)))


def _by_words(names: Iterable[tuple[str, set[Hashable]]]) -> Bearers:
    """A lone word with no entity, such as "Rossi", stands for whoever has it in a longer name."""
    bearers: Bearers = defaultdict(set)
    for name, own in names:
        words = [word for word in _key(name) if len(word) > 2 and word.isalpha() and not is_stop_word(word)]
        for key in [*([_key(name)] if words else []), *((word,) for word in words)]:
            bearers[key] |= own
    return {key: own - {key} or own for key, own in bearers.items()}
