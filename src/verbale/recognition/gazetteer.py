"""People who are known beforehand, from a user's lists and a document's metadata, in any order and in part."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from typing import Any

from msgspec.structs import replace

from verbale.core.extractor import done
from verbale.core.records import Document, Mention
from verbale.core.schema import Schema
from verbale.core.words import WORD, is_stop_word, plain
from verbale.recognition.built_in import GAZETTEER
from verbale.recognition.companies import LEGAL_FORM

_IN_CHATS = ("names", "participants", "sender")
_FIELDS = {*_IN_CHATS, "from", "to", "cc", "author", "people", "parties", "plaintiff", "defendant", "counsel", "judge"}
_FIELDS |= {"autore", "persone", "parti", "attore", "convenuto", "avvocati", "giudice"}
_ADDRESS = re.compile(r"<[^>]{0,300}>|\S{0,64}@\S+|\([^)]{0,300}\)")
_TITLES = {"avv", "dott", "ssa", "dr", "sig", "ra", "ing", "prof", "geom", "rag", "mr", "mrs", "ms"}
_NO_NAMES = frozenset(
    """mamma papa babbo nonno nonna zio zia amore casa lavoro ufficio cell cellulare nuovo vecchio palestra scuola capo
    idraulico elettricista meccanico avvocato dottore redazione gruppo sconosciuto admin mum mom dad home work office
    boss unknown user staff""".split()  # noqa: SIM905
)
_ALSO_WORDS = frozenset(
    """rosa viola bianca chiara serena felice franco bruno gioia stella luce aurora alba marina vera grazia fede sole
    massimo primo santo salvo guido vittoria sara fortunato angelo mia mark bill grace hope rose pat rob sue""".split()  # noqa: SIM905
)
_PARTICLES = ("de", "di", "da", "del", "della", "dell", "d", "la", "lo", "van", "von")
_MAX_WORDS = 4
_WHOLE, _PART = 1.0, 0.6

Key = tuple[str, ...]


class _Names:
    """Each spelling of some names, as words with no case or accents."""

    def __init__(self, names: Iterable[str]) -> None:
        self.whole: dict[Key, Key] = {}
        for name in filter(None, map(_words, names)):
            orders = permutations(name) if len(name) <= _MAX_WORDS else (name[i:] + name[:i] for i in range(len(name)))
            self.whole |= dict.fromkeys(orders, name)
        self.longest = max(map(len, self.whole), default=0)


@lru_cache(maxsize=2**12)
def _known(names: tuple[str, ...]) -> _Names:
    return _Names(names)


class Gazetteer:
    """Part of a listed name counts only where the document has the whole name, or its metadata does."""

    name = GAZETTEER

    def __init__(self, heading: str, wanted: Schema, listed: Iterable[str] = ()) -> None:
        self._heading, self._listed = heading, _Names(listed)
        self.schema = Schema(self.name, entities={heading: wanted.entities[heading]})

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            yield document if document.failed else done(replace(document, mentions=list(self._find(document))), self)

    def _find(self, document: Document) -> Iterator[Mention]:
        own = _known(
            tuple(name for key, value in document.meta.items() if key.lower() in _FIELDS for name in _flat(value))
        )
        if not (own.whole or self._listed.whole):
            return
        words = list(WORD.finditer(document.text))
        keys = tuple(plain(word[0]) for word in words)
        present, places = set(own.whole.values()), {}
        for names in (own, self._listed):
            for first, last in _runs(words, names.longest):
                if last > first and (name := names.whole.get(keys[first : last + 1])):
                    present.add(name)
                    places[first, last] = _WHOLE
        is_chat = any(field in document.meta for field in _IN_CHATS)
        forms = {form for name in present for form in _short_forms(name)}
        familiar = {name[0] for name in own.whole.values() if is_chat} - _ALSO_WORDS
        for first, last in _runs(words, _MAX_WORDS):
            form = keys[first : last + 1]
            if form in forms and (words[last][0][0].isupper() or (first == last and form[0] in familiar)):
                places.setdefault((first, last), _WHOLE if form in present else _PART)
        for (first, last), score in places.items():
            span = document.span(words[first].start(), words[last].end())
            yield Mention(span.text, span.start, span.end, score, span.page, type=self._heading)


def _runs(words: Sequence[re.Match[str]], longest: int) -> Iterator[tuple[int, int]]:
    """The first and last of each run of words that nothing parts but what a name may hold."""
    for first in range(len(words)):
        for last in range(first, min(first + longest, len(words))):
            gap = words[last].string[words[last - 1].end() : words[last].start()] if last > first else ""
            if len(gap) > 3 or gap.strip() not in ("", "'", "’", "-", "." * (len(words[last - 1][0]) == 1)):
                break
            yield first, last


def _short_forms(name: Key) -> Iterator[Key]:
    """ "Maria De Luca" as "Maria", "De Luca", "Maria Luca" and "M. De Luca"."""
    units: list[Key] = []
    for previous, word in zip(("", *name), name, strict=False):
        units.append((*units.pop(), word) if previous in _PARTICLES else (word,))
    for unit in units:
        if len(unit[-1]) > 2 and not is_stop_word(unit[-1]):
            yield unit
            for other in units:
                if other is not unit:
                    yield from ((other[0][0], *unit), (*other, *unit))


def _words(name: str) -> Key:
    if LEGAL_FORM.search(name):
        return ()
    words = map(plain, WORD.findall(_ADDRESS.sub(" ", name[:300])))
    return tuple(word for word in words if word.isalpha() and word not in _TITLES and word not in _NO_NAMES)[:8]


def _flat(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from re.split(r";|(?<=>),", value)
    elif isinstance(value, dict):
        yield from _flat(value.get("name"))
    elif isinstance(value, list):
        yield from (name for item in value for name in _flat(item))
