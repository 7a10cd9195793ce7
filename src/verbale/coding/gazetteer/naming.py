"""The words of a text that may name a place."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from verbale.coding.gazetteer.entries import Entry, key_of
from verbale.coding.gazetteer.geonames import short_states
from verbale.core.words import WORD, is_stop_word, plain
from verbale.normalising.periods import ENGLISH_MONTHS, ITALIAN_MONTHS, WEEKDAYS

Lookup = Callable[[str], Sequence[Entry]]

_LONGEST = 5  # words
_WITHIN_NAME = re.compile(r"[^\S\n]|['’-]|\. ")
_SHORT_STATE = re.compile(r", ?([A-Z]\.? ?[A-Z][a-z]?\b\.?|[A-Z][a-z]{1,4}\.|[A-Z][a-z]{1,4}(?= ?[(—–-]))")
_LEADS = frozenset(["in", "a", "ad", "di", "at", "of", "near", "from"])
_CALENDAR = frozenset([*ENGLISH_MONTHS, *ITALIAN_MONTHS, *WEEKDAYS])
_WELL_KNOWN = 100_000  # people


class Naming(NamedTuple):
    """Words that name one of `entries`. It is `firm` if what stands around them is usual for a place."""

    start: int
    end: int
    entries: Sequence[Entry]
    firm: bool


def namings(text: str, lookup: Lookup) -> Iterator[Naming]:
    """The longest first. Where letter case says nothing, only well-known places count, or those that follow "in"."""
    words, reached = list(WORD.finditer(text)), 0
    is_cased = sum(map(str.isupper, text[:1_000])) > 1 and not text[:1_000].isupper()
    for number, word in enumerate(words):
        if word.start() < reached or word[0].lower() == "the" or (is_cased and not word[0][0].isupper()):
            continue
        before = words[number - 1] if number else None
        is_led = before is not None and before[0].lower() in _LEADS and word.start() - before.end() == 1
        for last in reversed(_run(text, words[number : number + _LONGEST])):
            if (is_cased and not last[0][0].isupper()) or _is_common(text[word.start() : last.end()]):
                continue
            entries = lookup(key_of(text[word.start() : last.end()]))
            if not is_cased:
                entries = [e for e in entries if _is_well_known(e) or (is_led and e.main and len(word[0]) > 2)]
            if not entries:
                continue
            reached, state = last.end(), _state_after(text, last.end(), entries, lookup)
            yield Naming(word.start(), reached, entries, is_led or state is not None)
            if state:
                reached = state.end
                yield state
            break


def _run(text: str, words: list[re.Match[str]]) -> list[re.Match[str]]:
    for length in range(1, len(words)):
        gap = text[words[length - 1].end() : words[length].start()]
        if not _WITHIN_NAME.fullmatch(gap) or (gap == ". " and len(words[length - 1][0]) > 2):
            return words[:length]
    return words


def _is_common(words: str) -> bool:
    return len(words) < 3 or plain(words) in _CALENDAR or is_stop_word(plain(words))


def _is_well_known(entry: Entry) -> bool:
    return entry.own or entry.place.level != "town" or entry.population >= _WELL_KNOWN * (1 if entry.main else 5)


def _state_after(text: str, at: int, towns: Sequence[Entry], lookup: Lookup) -> Naming | None:
    """As in "Gary, Ind.", if the state has such a town."""
    short = _SHORT_STATE.match(text, at)
    name = short and short_states().get(re.sub(r"\W", "", short[1]).lower())
    if not short or not name or all(town.place.region != name for town in towns):
        return None
    return Naming(*short.span(1), [entry for entry in lookup(key_of(name)) if entry.place.level == "region"], True)
