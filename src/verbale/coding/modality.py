"""Whether a text says that its event was only attempted, is alleged, or is denied."""

import re
from collections.abc import Iterator

from verbale.coding.keywords import is_negated, keyword_pattern
from verbale.coding.scene import Scene
from verbale.core.records import Modality
from verbale.core.text import Range
from verbale.normalising.reading import pattern

_DEEDS = [
    *("attack*", "bomb*", "blow up", "shooting", "shoot", "kill", "assassinat*", "kidnap*", "abduct*", "arson"),
    *("set fire", "theft", "steal", "stole*", "rob", "robbe*", "burglar*", "break-in", "plot", "explosion"),
    *("attentat*", "attacc*", "assalt*", "esplosion*", "rapi*", "furt*", "ruba*", "colpo", "scipp*", "uccid*"),
]
_BEFORE: dict[Modality, re.Pattern[str]] = {
    "denied": pattern(
        r"\b(?:den(?:y|ied|ies) (?:that|reports?|there)|false reports? of|smenti\w+|(?:ha|hanno) negato che)"
        r"(?: [\w']+){0,6}[ ']$"
    ),
    "attempted": pattern(
        r"\b(?:attempt(?:ed|ing|s)?|tried|trying|foil\w*|thwart\w*|failed|botched|tenta\w*|sventa\w+|fallit[oaie]"
        r"|(?:cercat|provat)[oaie]|cercano|cerca)(?: (?:to|an?|the|di|ad?|un[oa]?|il|l[ao]))?(?: (?!and|e\b)\w+)?[ ']$"
    ),
    "alleged": pattern(
        r"\b(?:alleged(?:ly)?|purported(?:ly)?|presunt[oaie]|avrebbe(?:ro)?|unconfirmed reports? of(?: an?)?)"
        r"(?: \w+)? $"
    ),
}
_AFTER: dict[Modality, re.Pattern[str]] = {
    "denied": pattern(
        r"(?: [\w']+){0,6} (?:a hoax|a false alarm|never (?:took place|happened)|un falso allarme|mai avvenut[oa])\b"
    ),
    "attempted": pattern(
        r"(?: (?:was|were|has been|è|stat[oa]))* (?:attempt|foiled|thwarted|sventat[oa]|fallit[oa]|tentat[oa])\b"
    ),
}
_ANY_SIGN = re.compile(
    "den[yi]|false|smenti|negato|attempt|tried|trying|foil|thwart|fail|botch|tenta|sventa|fallit|cerca|provat|alleged"
    "|purported|presunt|avrebbe|unconfirmed|hoax|never|falso|mai avv"
)
_DOERS = pattern(
    r"\w*(?:[^s]ers?|m[ae]n|ists?|tor[ei]|ars?)|kamikaze"
)  # "the alleged bomber" leaves no doubt of a bombing
_OPENING = 2  # sentences that tell of the deed
_REACH = 90  # characters


def modality_of(scene: Scene) -> tuple[Modality, Range] | None:
    """A denial counts anywhere. The others must govern a word for the deed where it is first told."""
    if not any(_ANY_SIGN.search(scene.text[start:end].lower()) for start, end in scene.sentences):
        return None
    deeds = scene.hits([*_DEEDS, *scene.kind.keywords])
    found = [(sign, number) for number, places in deeds.items() for at in places for sign in _signs(scene, at)]
    opening = sorted(deeds)[:_OPENING]
    told = [
        sign for sign, number in found if sign[0] == "denied" or number in opening[: 1 + _is_headline(scene, opening)]
    ]
    return min(told, key=lambda sign: list(_BEFORE).index(sign[0]), default=None)


def _is_headline(scene: Scene, numbers: list[int]) -> bool:
    return scene.text[scene.sentences[numbers[0]][1] - 1] not in '.!?"”'


def _signs(scene: Scene, deed: Range) -> Iterator[tuple[Modality, Range]]:
    text, (start, end) = scene.text, deed
    if _DOERS.fullmatch(text, start, end) or keyword_pattern(["charge*"]).search(text, max(start - 40, 0), start):
        return
    for modality, form in _BEFORE.items():
        if (sign := form.search(text, max(start - _REACH, 0), start)) and not is_negated(text, sign.start()):
            yield modality, (sign.start(), end)
    for modality, form in _AFTER.items():
        if sign := form.match(text, end):
            yield modality, (start, sign.end())
