"""One value for each of an incident's variables, chosen among all that its documents claim."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Any, Literal

from verbale.coding.comparing import Stated, agree, height, identity, specificity
from verbale.core.records import Detail, Event, Record, Span
from verbale.core.schema import MODALITY, MODALITY_VARIABLE, EventType, Pick, Variable
from verbale.core.variables import is_known

_UNDECLARED = Variable()


class Report(Record):
    """An event, with the id and the date of its document. A copy names its original."""

    document: str
    event: Event
    date: str | None = None
    copy_of: str | None = None


class Overruling(Record):
    """A person's choice. With no value, they say that it is unknown."""

    value: Any
    by: str
    reason: str = ""
    detail: Detail | None = None


class Source(Record):
    document: str
    event: str | None = None
    date: str | None = None
    quotes: list[Span] = []
    copy_of: str | None = None


class Claim(Record):
    """`reports` counts its sources, where copies of one article count once."""

    value: Any
    detail: Detail | None
    reports: int
    sources: list[Source]


class Coded(Record):
    """`claims` are ranked by the schema's rule. They are in `conflict` if two of them cannot both be true."""

    value: Any
    detail: Detail | None
    rule: Pick | Literal["overruled"]
    conflict: bool
    claims: list[Claim]
    overruling: Overruling | None = None


def reconcile(
    reports: Sequence[Report], kind: EventType | None, overrulings: Mapping[str, Overruling] | None = None
) -> dict[str, Coded]:
    """Each variable that is claimed or overruled, and the modality if there is one. Order does not matter."""
    variables, overrulings = kind.values if kind else {}, overrulings or {}
    reports = sorted(reports, key=lambda report: (report.date or "", report.document, report.event.id or ""))
    named = {*overrulings, *(name for report in reports for name in report.event.values)} - {MODALITY}
    names = [*(name for name in variables if name in named), *sorted(named - variables.keys())]
    if MODALITY in overrulings or any(report.event.modality for report in reports):
        names.append(MODALITY)
    coded = {}
    for name in names:
        variable = MODALITY_VARIABLE if name == MODALITY else variables.get(name, _UNDECLARED)
        claims = _ranked(_claims(reports, name, variable), variable, _first_dates(reports))
        stated = [_stated(claim, variable) for claim in claims if not _is_implied(claim)]
        conflict = not all(agree(a, b) for a, b in combinations(stated, 2))
        if ruling := overrulings.get(name):
            detail = ruling.detail or Detail("entered", by=ruling.by)
            coded[name] = Coded(ruling.value, detail, "overruled", conflict, claims, ruling)
        elif claims:
            coded[name] = Coded(claims[0].value, claims[0].detail, variable.pick, conflict, claims)
    return coded


def _claims(reports: Sequence[Report], name: str, variable: Variable) -> list[Claim]:
    """Silence is no claim, except that an event with no modality claims that it happened."""
    given = [(r, r.event.modality if name == MODALITY else r.event.values.get(name)) for r in reports]
    stated = [(r, Stated(v, r.event.details.get(name), variable)) for r, v in given if is_known(v) or name == MODALITY]
    resolved: dict[object, set[object]] = defaultdict(set)  # a bare name joins the one place that has it
    for own in (own for _, own in stated if own.place):
        resolved[own.words].add(identity(own))
    claims: dict[object, Claim] = {}
    for report, own in stated:
        key = identity(own)
        key = next(iter(resolved[key])) if len(resolved[key]) == 1 else key
        claim = claims.setdefault(key, Claim(own.value, own.detail, 0, []))
        if own.detail and (not claim.detail or _standing(own.detail) > _standing(claim.detail)):
            claim.value, claim.detail = own.value, own.detail
        quotes = report.event.evidence.get(name, [])
        claim.sources.append(Source(report.document, report.event.id, report.date, quotes, report.copy_of))
    for claim in claims.values():
        claim.reports = len(set(map(_article, claim.sources)))
    return list(claims.values())


def _standing(detail: Detail) -> tuple[bool, ...]:
    return detail.origin == "entered", detail.place is not None, detail.origin == "quoted"


def _article(source: Source | Report) -> str:
    return source.copy_of or source.document


def _first_dates(reports: Sequence[Report]) -> dict[str, str]:
    """When each article first appeared: a late copy is no later report."""
    return {_article(report): report.date for report in reversed(reports) if report.date}


def _ranked(claims: list[Claim], variable: Variable, dates: Mapping[str, str]) -> list[Claim]:
    """What a person entered comes first. A model's confidence and the other rules break the ties of the schema's."""
    measures: dict[Pick, Callable[[Claim], Any]] = {
        "most_reported": lambda claim: claim.reports,
        "latest": lambda claim: max(dates.get(_article(source), "") for source in claim.sources),
        "most_specific": lambda claim: specificity(_stated(claim, variable)),
        "highest": lambda claim: height(_stated(claim, variable)),
    }

    def rank(claim: Claim) -> list[Any]:
        is_entered = claim.detail is not None and claim.detail.origin == "entered"
        sureness = max((quote.score or 0 for source in claim.sources for quote in source.quotes), default=0)
        first = is_entered, not _is_implied(claim), measures[variable.pick](claim), claim.reports, sureness
        return [*first, *(measure(claim) for measure in measures.values())]

    return sorted(claims, key=rank, reverse=True)


def _is_implied(claim: Claim) -> bool:
    """A count that is not stated yields to any that is: "people died", or a model's zero for what a toll leaves out."""
    detail = claim.detail
    return bool(
        detail and detail.origin == "derived" and (claim.value == 0 or (detail.low in (1, 2) and not detail.high))
    )


def _stated(claim: Claim, variable: Variable) -> Stated:
    return Stated(claim.value, claim.detail, variable)
