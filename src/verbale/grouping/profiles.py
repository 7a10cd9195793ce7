"""A report as numbers: all that grouping keeps of it. Terms are hashes, so a profile holds no text."""

import calendar
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from verbale.core.records import Event
from verbale.core.words import WORD, is_stop_word, plain, stems_of, words_of
from verbale.grouping.clues import CALENDAR, Clue, clues_at, clues_in, is_cue
from verbale.grouping.reports import Report

FIELDS = (
    *("words", "phrases", "names", "places", "towns", "fillers", "ages"),
    *("weekdays", "days", "years", "types", "languages"),
)
HASH_BITS = 28  # the rest of a term's 32 bits number its field
Days = tuple[int, int]
"""The first and the last, as ordinals."""

Hashes = NDArray[np.uint32]
Weights = NDArray[np.float64]
IsPlace = Callable[[str, str], bool]
"""Whether a role of an event type is filled by places."""

_MAX_TERMS, _PHRASES = 250, 80  # of one field; and how many of the first words form phrases
_LEAD_WORDS, _TAIL = 100, 0.4  # a word's weight falls over about so many words, towards this share
_EXTRACTED = 2.0  # the weight of a term that an event gives
_PERIOD = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?(?=$|[T /])", re.ASCII)


class Profile(msgspec.Struct, array_like=True):
    """`terms` are 32-bit numbers, each with a 16-bit float in `weights`. `meaning` is a vector of 8-bit numbers."""

    terms: bytes
    weights: bytes
    meaning: bytes = b""
    published: Days | None = None
    happened: Days | None = None


class _Word(NamedTuple):
    """`stem` and `name` are hashes. Both are 0 for a stop word, and `name` is for a word with no capital."""

    plain: str
    stem: int
    name: int
    is_cue: bool


def profile_of(report: Report, meaning: bytes = b"", is_place: IsPlace = lambda *_: False) -> Profile:
    meta, event = report.document.meta, report.event
    language, published = str(meta.get("lang") or "")[:2].lower(), _days(meta.get("date"))
    written = WORD.findall(report.text)
    words = list(map(_word, written, repeat("it" if language == "it" else "en")))
    plains, stems, names, cues = zip(*words, strict=True) if words else [()] * 4

    clues = dict.fromkeys([*clues_in(report.lead), *[("languages", language)] * bool(language)], 1.0)
    day = date.fromordinal(published[0]) if published and published[0] == published[1] else None
    positions = np.flatnonzero(cues)
    for position, weight in zip(positions.tolist(), _earliness(positions).tolist(), strict=True):
        for clue in clues_at(position, plains, written, day):
            clues.setdefault(clue, weight)
    if event:
        clues |= dict.fromkeys(_clues_of(event, is_place), _EXTRACTED)

    hashed = {FIELDS.index(field) << HASH_BITS | _hash(term): weight for (field, term), weight in clues.items()}
    fields = *_wording(np.array(stems, np.uint32), np.array(names, np.uint32)), ([*hashed], [*hashed.values()])
    return Profile(
        b"".join(np.asarray(terms, "<u4").tobytes() for terms, _ in fields),
        b"".join(np.asarray(weights, "<f2").tobytes() for _, weights in fields),
        meaning,
        published,
        next(filter(None, map(_days, event.values.values())), None) if event else None,
    )


def _wording(stems: Hashes, names: Hashes) -> Iterator[tuple[Hashes, Weights]]:
    """Words, phrases of two, and names: the words that always have a capital."""
    positions = np.flatnonzero(stems)
    stems, names, earliness = stems[positions], names[positions], _earliness(positions)
    distinct, first, where, counts = np.unique(stems, return_index=True, return_inverse=True, return_counts=True)
    weights = (1 + np.log(counts)) * earliness[first]
    yield _field("words", distinct, weights)
    phrases, at = np.unique((stems[:-1] * np.uint32(31) + stems[1:])[:_PHRASES], return_index=True)
    yield _field("phrases", phrases, earliness[at])
    is_name = np.bincount(where, names > 0, len(distinct)) == counts
    yield _field("names", names[first[is_name]], weights[is_name])


@lru_cache(maxsize=2**18)
def _word(written: str, language: str) -> _Word:
    word = plain(written)
    stem = 0 if is_stop_word(word) else _hash(stems_of([word], language)[0][0]) or 1
    name = _hash(word) if stem and written[0].isupper() and word not in CALENDAR else 0
    return _Word(word, stem, name, is_cue(word))


def _hash(term: str) -> int:
    return zlib.crc32(term.encode()) % (1 << HASH_BITS)


def _earliness(positions: NDArray[np.intp]) -> Weights:
    return np.asarray(_TAIL + np.exp(-positions / _LEAD_WORDS))


def _field(name: str, hashes: Hashes, weights: Weights) -> tuple[Hashes, Weights]:
    kept = np.argsort(-weights, kind="stable")[:_MAX_TERMS] if len(hashes) > _MAX_TERMS else slice(None)
    return hashes[kept] % 2**HASH_BITS | FIELDS.index(name) << HASH_BITS, weights[kept]


def _clues_of(event: Event, is_place: IsPlace) -> Iterator[Clue]:
    yield "types", event.type
    for role, fillers in event.roles.items():
        field = "places" if is_place(event.type, role) else "fillers"
        yield from _content(field, (span.text for filler in fillers for span in filler))
    for detail in event.details.values():
        if detail.place and detail.place.level == "town":
            yield "towns", f"{detail.place.country} {detail.place.name}"
            yield from _content("places", [detail.place.name])


def _content(field: str, texts: Iterable[str]) -> Iterator[Clue]:
    return ((field, word) for text in texts for word in words_of(text) if not is_stop_word(word))


def _days(value: Any) -> Days | None:
    """Of an ISO day, month or year, or of an interval between two."""
    if not isinstance(value, str):
        return None
    first, _, last = value.partition("/")
    start, end = _PERIOD.match(first), _PERIOD.match(last or first)
    if not (start and end):
        return None
    try:
        year, month = int(end[1]), int(end[2] or 12)
        until = date(year, month, int(end[3] or calendar.monthrange(year, month)[1]))
        return date(int(start[1]), int(start[2] or 1), int(start[3] or 1)).toordinal(), until.toordinal()
    except ValueError:
        return None
