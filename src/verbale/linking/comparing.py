"""How one name relates to another, as reasons for or against their naming the same thing."""

from collections import Counter
from collections.abc import Callable

from rapidfuzz.distance import OSA

from verbale.core.entries import Reasons
from verbale.linking.kinds import Kind
from verbale.linking.names import PARTICLES, Name

SAME_NAME, SAME_WORDS, CLASH = "same name", "same words", "another first name or surname"
_ENDINGS = ("", "s", "es", "e", "a", "i", "o", "y", "ies", "ae", "us", "um", "ic", "ia")


def compare(name: Name, other: Name, kind: Kind, rarity: Callable[[str], float]) -> Reasons:
    """`name` is a mention's and `other` an entity's. Empty where they have nothing in common."""
    if name.key == other.key:
        return {SAME_NAME: 1}
    if kind is Kind.CODE or (name.minor and len({name.legal_form, other.legal_form} - {None}) > 1):
        return {}
    if _is_acronym_of(name, other) or _is_acronym_of(other, name):
        return {"its initials" if kind is Kind.PERSON else "its acronym": 1}
    left, right = _missing(name, other), _missing(other, name)
    shared = [word for word in name.words if word in other.words]
    changes: Counter[str] = Counter()
    for word in left[:]:
        for twin in right:
            if change := _change(word, twin, name, other, kind):
                changes.update(change)
                left.remove(word)
                right.remove(twin)
                shared.append(twin if len(word) > 1 else word)
                break
    if all(len(word) == 1 for word in shared):
        return {"its initials": 1} if kind is Kind.PERSON and not left and not right else {}
    if not left and not right:
        return {SAME_WORDS: 1, **changes}
    if kind is Kind.PERSON:
        return _of_people(left, right, name, other) | changes
    unshared = sum(map(rarity, left + right))
    relation = "some of its words" if left and right else "longer than its name" if left else "part of its name"
    reasons = {relation: 1, "share of other words": unshared / (unshared + sum(map(rarity, shared))), **changes}
    if kind is not Kind.THING:  # `via Roma` is not Rome, however common a word `via` is
        reasons["other words in a proper name"] = 1
    if any(len(word) == 1 or not word.isalpha() for word in left + right):
        reasons["another number or letter"] = 1
    return reasons


def _is_acronym_of(short: Name, long: Name) -> bool:
    is_initials = len(short.key) == len(long.words) > 1 and short.key == long.initials
    return is_initials and short.is_acronym and long.key.isalpha()


def _missing(name: Name, other: Name) -> list[str]:
    """The words that `other` lacks. It may have `De` as `de`, which does not count among its words."""
    return [word for word in name.words if word not in other.words and not (word in PARTICLES and word in other.minor)]


def _of_people(left: list[str], right: list[str], name: Name, other: Name) -> Reasons:
    if left and right:
        return {CLASH: 1}
    if left:
        if len(other.words) > 1:
            return {"its full name and more": 1}
        return {"its name, as a first name" if name.words[-1] in left else "its name, as a surname": 1}
    if len(other.words) - len(right) > 1:
        return {"most of its name": 1}
    return {"its first name" if other.words[-1] in right else "its surname": 1}


def _change(word: str, twin: str, name: Name, other: Name, kind: Kind) -> dict[str, int]:
    """What turns one word into the other; empty if nothing small does."""
    if (word[0] != twin[0] and word[-1] != twin[-1]) or not (word.isalpha() and twin.isalpha()):
        return {}
    short, long = (word, twin) if len(word) <= len(twin) else (twin, word)
    is_cut = short in (name if short is word else other).cut
    if long.startswith(short) and (is_cut or (len(short) == 1 and kind is Kind.PERSON)):
        return {"initial for a word" if len(short) == 1 else "shortened word": 1}
    if len(short) < 4 or len(long) - len(short) > 3:
        return {}
    misspelt = "letters changed" if kind is Kind.THING else "letters changed in a proper name"
    if kind is Kind.THING and _sounds(word) == _sounds(twin):
        return {"other spelling": 1}
    if word[:4] == twin[:4] and _differ_in_ending(short, long):
        # Mario is not Maria, nor Rossi Rosso, nor Castello Castelli.
        return {"other ending": 1} if kind is Kind.THING else {} if len(short) == len(long) else {misspelt: 1}
    allowed = (len(short) >= 6) + (len(short) >= 10)
    edits = OSA.distance(word, twin, score_cutoff=allowed)
    return {misspelt: edits} if edits <= allowed else {}


def _sounds(word: str) -> str:
    """Greek and Latin words are spelt in several ways: `sulphate`, `haemolytic`."""
    return word.replace("ph", "f").replace("ae", "e").replace("oe", "e").replace("th", "t").replace("y", "i")


def _differ_in_ending(short: str, long: str) -> bool:
    stems = range(max(4, len(long) - 3), len(short) + 1)
    return any(short[:n] == long[:n] and short[n:] in _ENDINGS and long[n:] in _ENDINGS for n in stems)
