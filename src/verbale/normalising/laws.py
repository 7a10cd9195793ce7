"""Citations of laws. A list of articles is as many citations, each with the act as its evidence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from verbale.normalising.acts import Act, find_acts
from verbale.normalising.reading import Found, Reading, pattern

_ORDINALS = ["primo", "secondo", "terzo", "quarto", "quinto", "sesto", "settimo", "ottavo", "nono", "decimo"]
_LATIN = "bis|ter|quater|quinquies|sexies|septies|octies|no[nv]ies|(?:un|duo|ter)?decies"
_NUMBER = rf"\d{{1,4}}(?:[-\s]?(?:{_LATIN})\b|(?-i:[A-Z])\b)?(?![\d/]|[.,]\d)"
_HEAD = pattern(
    r"(?<!\w)(?:(?P<several>artt|articoli|articles)|art|articolo|article|(?P<section>sections?|ss?(?=\.)|§§?))\.?\s{0,3}(?=\d)"
)
_ARTICLE = pattern(rf"(?P<article>{_NUMBER})(?P<brackets>(?:\(\w{{1,3}}\))*)")
_DETAIL = pattern(
    rf",? ?(?:(?:comma|co\.?|c\.|par\.|paragrafo|paragraph) ?(?P<paragraph>{_NUMBER})[°º]?"
    rf"|commi (?P<paragraphs>{_NUMBER}(?:, {_NUMBER}){{0,9}} e {_NUMBER})"
    rf"|(?P<ordinal>{'|'.join(_ORDINALS)}|ultimo|\d\d?)[°º]? (?:comma|co\.)"
    r"|lett(?:era|\.)? ?(?P<letter>[a-z]{1,2})\b\)?|n\. ?(?P<item>\d\d?)\b(?!/)\)?|e (?:ss|segg?)\.|e seguenti)"
)
_AND = pattern(r",? (?:ed?|and) |, ?")
_COMMA = pattern(", ")
_OF = pattern(r",?\s{0,4}(?:(?:del(?:la|lo)?|of(?: the)?) |dell')?(?:(?:citat|predett|medesim)[oa] )?")


class _Article(NamedTuple):
    start: int
    end: int
    parts: dict[str, str]


def find_laws(reading: Reading) -> Iterator[Found]:
    text = reading.text
    acts = {act.start: act for act in find_acts(text)}
    # The Court of Cassation puts the act first: "d.P.R. n. 115 del 2002, art. 13".
    leading = {comma.end(): act for act in acts.values() if act.stands_alone and (comma := _COMMA.match(text, act.end))}
    for head in _HEAD.finditer(text):
        articles = list(_articles(text, head.end(), acts))
        of = _OF.match(text, articles[-1].end) if articles else None
        act = (acts.get(of.end()) or leading.get(head.start())) if of else None
        if not act and (head["section"] or head[0].lower().startswith("article")):
            continue
        for index, article in enumerate(articles if act or head["several"] else articles[:1]):
            start, end = article.start if index else head.start(), article.end
            if not act:
                yield Found(start, end, None)
                continue
            if is_beside := index == (0 if act.start < head.start() else len(articles) - 1):
                start, end = min(start, act.start), max(end, act.end)
            name = _cited(article.parts, "s." if head["section"] else "art.", act)
            evidence = [] if is_beside else [(act.start, act.end)]
            yield Found(start, end, reading.value(name, evidence, **act.parts, **article.parts))
    for act in acts.values():
        if act.stands_alone:
            yield Found(act.start, act.end, reading.value(act.parts["act"], **act.parts))


def _articles(text: str, at: int, acts: dict[int, Act]) -> Iterator[_Article]:
    while at not in acts and (article := _ARTICLE.match(text, at)):
        parts, end = {"article": _number(article["article"]) + article["brackets"]}, article.end()
        while detail := _DETAIL.match(text, end):
            end = detail.end()
            if (name := detail.lastgroup) == "ordinal":
                word = detail[name].lower()
                parts["paragraph"] = str(_ORDINALS.index(word) + 1) if word in _ORDINALS else word
            elif name:
                parts[name.removesuffix("s")] = _number(detail[name])
        yield _Article(at, end, parts)
        if not (joiner := _AND.match(text, end)):
            return
        at = joiner.end()


def _number(written: str) -> str:
    return re.sub(rf"(?i)[-\s]?({_LATIN})\b", lambda latin: f"-{latin[1].lower()}", " ".join(written.split()))


def _cited(parts: dict[str, str], word: str, act: Act) -> str:
    words = {"article": word, "paragraph": "comma" if act.is_italian else "par.", "letter": "lett.", "item": "n."}
    cited = ", ".join(f"{words[name]} {parts[name]}" for name in words if name in parts)
    return f"{cited}{',' if len(parts) > 1 else ''} {act.parts['act']}"
