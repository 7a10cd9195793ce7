"""The sections of a judgment, by the headings and formulas that courts use."""

import re

from verbale.core.records import Document, Section

HEADER, CLAIMS, FACTS, REASONS, DECISION, SIGNATURES = TYPES = (
    "header", "claims", "facts", "reasons", "decision", "signatures"
)  # fmt: skip


def _heading(titles: str, openings: str = "(?!)") -> re.Pattern[str]:
    """A title has a line to itself or is in capitals, perhaps s p a c e d out. An opening begins a line."""
    spaced = re.sub(r"(?<=[a-z])(?=[a-z])", " ?", titles.replace(" ", "~"))
    lower, upper = (case.replace("~", r"(?:\s{1,4})") for case in (spaced, spaced.upper()))
    alone = rf"^[ \t]*(?P<alone>(?:[\dIVX]{{1,3}}[.)] *)?(?i:{lower}))[ \t.:]*\r?$"
    shouted = rf"(?<![A-Z] )(?<!\w)(?P<shouted>{upper})(?!\w| [A-Z]{{2}})"
    return re.compile(rf"{alone}|{shouted}|^[ \t]*(?P<opening>{openings})", re.MULTILINE)


_HEADINGS = {
    CLAIMS: _heading(
        "conclusioni(?: delle parti)?|conclusioni per .{3,30}|the claims?", "Conclusioni (?:per|di parte) "
    ),
    FACTS: _heading(
        "svolgimento del processo|(?:ritenuto|premesso|rilevato|osserva) in fatto|fatt[oi] d(?:i|ella) causa"
        "|(?:in )?fatto|(?:rilevato|premesso) che|(?:factual )?background|(?:the )?facts|introduction",
        r"(?:Ritenuto|Premesso|Rilevato)(?: in fatto)?,? che\b",
    ),
    REASONS: _heading(
        "(?:motivi|ragioni)(?: (?:in|di) fatto e (?:in |di )?diritto)? della decisione|motivazione"
        "|considerato (?:in diritto|che)|(?:concisa )?esposizione delle ragioni.{0,60}"
        "|(?:(?:ritenuto |considerato )?in )?fatto e (?:considerato )?(?:in )?diritto"
        "|(?:in )?diritto|discussion|analysis|reasons|the law",
        r"Considerato(?: in diritto)?,? che\b",
    ),
    DECISION: _heading(
        r"p[.]? ?[qt][.]? ?m[.]?|per (?:questi|tali) motivi|dispositivo|conclusion|disposition|order|disposal",
        r"Per questi motivi\b|For these reasons\b|(?i:it is (?:hereby )?ordered)",
    ),
    SIGNATURES: re.compile(r"\b(?P<opening>Cos(?:ì|i['’\u0300]?) deciso|COS(?:Ì|I') DECISO)\b"),
}
_DATELINE = re.compile(
    r"^[ \t]*(?P<opening>[A-Z][\w' ]{2,25}, (?:l[iì] |il )?\d\d?\W.{2,14}\d\d\.?)[ \t\r]*$", re.MULTILINE
)


def sections_of(document: Document) -> list[Section]:
    """They cover the text, in the order of `TYPES`. A text with none of the headings has none.

    Each begins at its first heading after the last section, but the decision at its last, as reasons may quote another.
    """
    text = document.text
    found = {name: [m.start(m.lastgroup or 0) for m in heading.finditer(text)] for name, heading in _HEADINGS.items()}
    limit = max(found[DECISION], default=len(text))
    starts = {HEADER: 0}
    for name, following in ((CLAIMS, (FACTS, REASONS)), (FACTS, (REASONS,)), (REASONS, ())):
        end = min([limit, *(at for later in following for at in found[later][:1])])
        if places := [at for at in found[name] if max(starts.values()) <= at < end]:
            starts[name] = places[0]
    if found[DECISION]:
        starts[DECISION] = limit
        datelines = (match.start(1) for match in _DATELINE.finditer(text, limit))
        found[SIGNATURES] = found[SIGNATURES] or list(datelines)[:1]
    if places := [at for at in found[SIGNATURES] if at > max(starts.values())]:
        starts[SIGNATURES] = places[-1]
    ends = [*list(starts.values())[1:], len(text)]
    spans = {name: document.span(start, end) for (name, start), end in zip(starts.items(), ends, strict=True)}
    return [
        Section(s.text, s.start, s.end, page=s.page, type=name)
        for name, s in spans.items()
        if s.text and len(spans) > 1
    ]
