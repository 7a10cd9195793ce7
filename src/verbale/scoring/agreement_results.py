"""Agreement as records."""

from msgspec import Struct


class ValueAgreement(Struct):
    """F1 from 0 to 100 over the `counts` values that each side gave, by four ever looser ways to match."""

    exact: float
    normalised: float
    token_f1: float
    embedding: float | None
    counts: tuple[int, int]


class SpanAgreement(Struct):
    """Between span sets A and B, with N spans in their union. All but the kappas are from 0 to 100.

    `joint` is |A∩B|/N, `conditional` is |A∩B|/|A| and |A∩B|/|B|, and `coverage` is |A|/N and |B|/N. `kappa` is
    Cohen's over words. `union_kappa` is Cohen's over the union, with the chance term |A||B|/N²; it is never above 0.
    """

    f1: float
    joint: float
    conditional: tuple[float | None, float | None]
    coverage: tuple[float, float]
    kappa: float | None
    union_kappa: float | None
    counts: tuple[int, int]


class PairAgreement(Struct):
    """Two annotators, on the `documents` that both labelled: over all labels, and by label."""

    annotators: tuple[str, str]
    documents: int
    values: ValueAgreement | None
    spans: SpanAgreement | None
    values_by_label: dict[str, ValueAgreement]
    spans_by_label: dict[str, SpanAgreement]


class Alpha(Struct):
    """Krippendorff's, over the `documents` that two or more coded. It is None where all give one answer throughout."""

    alpha: float | None
    documents: int


class Agreement(Struct):
    pairs: list[PairAgreement]
    categories: dict[str, Alpha]
    warnings: list[str]
