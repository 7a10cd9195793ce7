"""An incident as one row of a table, with the bounds, quotes and sources of its values."""

from collections import Counter
from collections.abc import Mapping, Sequence

from verbale.coding.reconciling import Claim, Coded, Report
from verbale.core.records import Detail
from verbale.core.schema import MODALITY, Schema, Variable
from verbale.core.variables import as_cell

Cell = str | int | float | None

_OWN = ("incident", "type", MODALITY, "documents", "sources")
_PARTS = {"integer": ("low", "high"), "place": ("country", "latitude", "longitude")}


def headings(schema: Schema) -> list[str]:
    return [*_OWN, *_columns(schema).values()]


def incident_row(id: str, reports: Sequence[Report], coded: Mapping[str, Coded], schema: Schema) -> dict[str, Cell]:
    documents = list(dict.fromkeys(report.document for report in reports))
    modality = coded[MODALITY].value if MODALITY in coded else None
    own = id, commonest_type(reports), modality, len(documents), "; ".join(documents)
    cells = {name: value_cells(value) for name, value in coded.items()}
    values = {heading: cells.get(name, {}).get(part) for (name, part), heading in _columns(schema).items()}
    return dict(zip(_OWN, own, strict=True)) | values


def commonest_type(reports: Sequence[Report]) -> str | None:
    counts = Counter(sorted(report.event.type for report in reports if report.event.type))
    return max(counts, key=counts.__getitem__, default=None)


def value_cells(coded: Coded) -> dict[str, Cell]:
    """Quotes and sources are those of the chosen value, and `conflict` lists the other claims with theirs."""
    detail = coded.detail or Detail("derived")
    chosen = next((claim for claim in coded.claims if claim.value == coded.value), None)
    sources = chosen.sources if chosen else []
    others = [_described(claim) for claim in coded.claims if claim is not chosen and (coded.conflict or not chosen)]
    exact = coded.value if type(coded.value) is int and (detail.low, detail.high) == (None, None) else None
    low, high = (detail.low, detail.high) if exact is None or detail.approximate else (exact, exact)
    place = {part: getattr(detail.place, part, None) for part in _PARTS["place"]}
    return place | {
        "value": as_cell(coded.value),
        "low": low,
        "high": high,
        "rule": f"overruled by {coded.overruling.by}" if coded.overruling else coded.rule,
        "conflict": "; ".join(others) or None,
        "quotes": " | ".join(dict.fromkeys(quote.text for source in sources for quote in source.quotes)) or None,
        "sources": "; ".join(dict.fromkeys(source.document for source in sources)) or None,
    }


def _described(claim: Claim) -> str:
    documents = ", ".join(dict.fromkeys(source.document for source in claim.sources))
    return f"{as_cell(claim.value, claim.detail)} ({documents})"


def _columns(schema: Schema) -> dict[tuple[str, str], str]:
    """By variable and part. A heading that is taken gains a prefix."""
    variables: dict[str, Variable] = {name: v for kind in schema.events.values() for name, v in kind.values.items()}
    columns, taken = {}, set(_OWN)
    for name, variable in variables.items():
        for part in ("value", *_PARTS.get(variable.type, ()), "rule", "conflict", "quotes", "sources"):
            heading = name if part == "value" else f"{name}_{part}"
            while heading.casefold() in taken:
                heading = f"value_{heading}"
            taken.add(heading.casefold())
            columns[name, part] = heading
    return columns
