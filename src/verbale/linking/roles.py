"""Mentions for the people, places and organisations that fill the roles of events."""

import re

from verbale.core.records import ROLE, Document, Filler, Mention, Span
from verbale.core.schema import Schema
from verbale.core.words import WORD, is_stop_word, plain
from verbale.linking.kinds import Kind, kind_of, role_type
from verbale.linking.names import name_of
from verbale.linking.traits import is_street

_FROM = re.compile(r"\b(di|del|a|ad|da|in|nel|of|from) $")
_LIVES = re.compile(r"\b(resident[ei]|domiciliat.|originari.?|nat[oaie]|abita|vive|resident|born|lives) \w{1,5}[ '’]$")
_SENTENCE_START = re.compile(r"(^|[.!?:\n])[\s\"“«']*$")


def role_mentions(document: Document, schema: Schema | None) -> list[Mention]:
    """One for each span of a filler that is a proper name, unless a mention already overlaps it."""
    taken = [(mention.start, mention.end) for mention in document.mentions or []]
    made = []
    for span, role, type in _candidates(document, schema):
        if _is_name(span, document.text, kind_of(type)) and all(e <= span.start or span.end <= s for s, e in taken):
            taken.append((span.start, span.end))
            place = span.text, span.start, span.end, span.score, span.page
            made.append(Mention(*place, type=type, meta={ROLE: role}))
    return made


def _candidates(document: Document, schema: Schema | None) -> list[tuple[Span, str, str]]:
    """A shop is both the place and the injured party, and a person may be named as the place: places come last."""
    found = [
        (span, role, Kind.PLACE.value if is_street(span.text) else type)
        for event in document.events or []
        for role, fillers in event.roles.items()
        if (type := role_type(event.type, role, schema))
        for filler in fillers
        for span in filler
        if not (kind_of(type) is Kind.PERSON and _may_be_home(span, filler, document.text))
    ]
    return sorted(found, key=lambda each: kind_of(each[2]) is Kind.PLACE)


def _may_be_home(span: Span, filler: Filler, text: str) -> bool:
    """A person's filler also holds where they live: `un 40enne di Carpi`."""
    before = text[max(0, span.start - 30) : span.start]
    return bool(_LIVES.search(before) or (len(filler) > 1 and " " not in span.text and _FROM.search(before)))


def _is_name(span: Span, text: str, kind: Kind) -> bool:
    """A person's has only capitalised words: not `25 anni`, nor `residente a Carpi`. Others need one: `via Roma`."""
    if kind not in (Kind.PERSON, Kind.PLACE, Kind.ORGANISATION):
        return True
    counted = name_of(span.text).words
    words = [word for word in WORD.findall(span.text) if plain(word) in counted]
    capitalised = [word for word in words if word[0].isupper() and not (len(word) > 2 and is_stop_word(plain(word)))]
    if not capitalised or len(words) > 8 or (kind is Kind.PERSON and capitalised != words):
        return False
    opens_sentence = span.text.startswith(capitalised[-1]) and _SENTENCE_START.search(text[: span.start][-8:])
    return len(capitalised) > 1 or not opens_sentence or _is_only_capitalised(capitalised[0], text, kind)


def _is_only_capitalised(word: str, text: str, kind: Kind) -> bool:
    """Whether a word that opens a sentence is a name. News opens with its town, so a place need only never be in
    lower case; any other must have its capital inside a sentence too."""
    if kind is Kind.PLACE:
        return not re.search(rf"\b{re.escape(word.lower())}\b", text)
    return bool(re.search(rf"[\w,] {re.escape(word)}\b", text))
