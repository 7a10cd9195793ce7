"""What a question wants done with the things that it is about, and its wording as a plain question about them."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from verbale.knowledge.questions.lexicon import ASKING, AUXILIARIES
from verbale.knowledge.questions.wording import Wording

_COUNT = re.compile(
    r"\b(?:how many(?: times)?|quante volte|quant[ie]|(?:what (?:is|was|s) |qual e )?(?:the |il )?(?:total )?"
    r"(?:number of|numero (?:totale )?d(?:i|ei|egli|elle))|^count|^conta)\b"
)
_ANSWERS = re.compile(r"which (?:\w+ )?(?:answers|results)(?: are there)?(?: to| for)?(?: th\w+ question)?")
_OFTEN = r"(?: (?:often|frequently|frequent|common|spesso|frequent[ei]))?"
_AMOUNT = r" (?:number of|numero di)"
_EXTREMES = {
    ("earliest", -1): r"earliest|earlier|oldest|older|first|prim[oa](?! d)|piu (?:vecchi|antic|anzian)\w+",
    ("earliest", 1): r"latest|later|newest|newer|youngest|younger|last|(?:most|more) recent(?:ly)?|ultim[oa]"
    r"|piu (?:recente|giovane)",
    ("most", 1): rf"(?:highest|largest|greatest|maggior){_AMOUNT}|commonest|(?:most|more|(?:di )?piu){_OFTEN}",
    ("most", -1): rf"(?:lowest|smallest|minor){_AMOUNT}|(?:least|fewest|fewer|less|(?:di )?meno){_OFTEN}",
    ("highest", 1): r"highest|higher|largest|larger|biggest|bigger|greatest|greater|maggiore|massim[oa]"
    r"|piu (?:alt[oa]|grande|elevat[oa])",
    ("highest", -1): r"lowest|lower|smallest|smaller|minore|minim[oa]|piu (?:bass[oa]|piccol[oa])",
}
_EXTREME = [(measure, sign, re.compile(rf"\b(?:{words})\b")) for (measure, sign), words in _EXTREMES.items()]
_ITALIAN_VERBS = ("e", "sono", "era", "erano", "fu", "furono", "ha", "hanno", "aveva", "avevano")
_REQUESTS = {"list", "name", "show", "give", "tell", "find", "describe", "elenca", "mostra", "dimmi", "dammi", "trova"}

Kind = Literal["list", "count", "whether", "extreme"]


class Operation(NamedTuple):
    """An `extreme` is the top (`sign` 1) or the bottom (-1) by a `measure`: `most` for a count, `earliest` for a date,
    or `highest` for a number. Its word stood before the place `at` of the `wording`."""

    kind: Kind
    wording: Wording
    measure: str = ""
    sign: int = 1
    at: int = 0

    @property
    def is_computed(self) -> bool:
        return self.kind in ("count", "extreme")


def operation_of(wording: Wording) -> Operation:
    """One at most: the words of a second stay in the wording, which then cannot be accounted for."""
    text = " ".join(wording)
    found = [(match, measure, sign) for measure, sign, words in _EXTREME if (match := words.search(text))]
    if found:
        match, measure, sign = max(found, key=lambda each: len(each[0][0]))
        before, after = text[: match.start()].split(), text[match.end() :].split()
        return Operation("extreme", (*before, *after), measure, sign, len(before))
    if _COUNT.search(text):
        return Operation("count", tuple(_ANSWERS.sub("", _COUNT.sub("which", text, 1)).split()))
    return Operation("whether" if is_closed(wording) else "list", wording)


@lru_cache(2**12)
def is_extreme(word: str) -> bool:
    return any(words.fullmatch(word) for _, _, words in _EXTREME)


def is_closed(wording: Wording) -> bool:
    """Whether it may want a yes or a no. Italian marks that with nothing but the lack of a question word."""
    opens = bool(wording) and wording[0] in AUXILIARIES and wording[0] not in _ITALIAN_VERBS
    return opens or (ASKING.keys().isdisjoint(wording) and _REQUESTS.isdisjoint(wording[:3]))
