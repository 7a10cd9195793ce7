"""What a project keeps about review in its settings: who sees what, and the last lesson."""

from typing import Literal

from msgspec import Struct

from verbale.core.errors import InputError

Order = Literal["uncertain", "random"]
_LOTS = 10_000


class Plan(Struct, forbid_unknown_fields=True):
    """The shares of the documents that go `blind`, to two reviewers (`double`), and into the random `audit`."""

    order: Order = "uncertain"
    blind: float = 0.0
    double: float = 0.0
    audit: float = 0.1

    def __post_init__(self) -> None:
        if self.order not in ("uncertain", "random"):
            raise InputError(f"The order is `uncertain` or `random`, not {self.order!r}.")
        for name in ("blind", "double", "audit"):
            if not 0 <= (share := getattr(self, name)) <= 1:
                raise InputError(f"`{name}` is a share from 0 to 1, such as 0.1, not {share}.")

    def conditions(self, lot: int) -> tuple[bool, bool]:
        """Whether a document goes blind, and to two reviewers. One draw decides both, so that they coincide as far as
        the shares allow: two people who start from the same suggestions agree too easily."""
        draw = lot % _LOTS / _LOTS
        return draw < self.blind, draw < self.double

    def is_audit(self, number: int) -> bool:
        """Whether the item that is handed out as that number is drawn at random."""
        return self.order == "random" or int(number * self.audit) > int((number - 1) * self.audit)


class Comparison(Struct):
    """F1 from 0 to 100 over people's `values`, with no `before` where there was nothing to compare with."""

    before: float | None
    after: float
    values: int


class Lesson(Struct):
    """A model `trained` on some reviewed documents, against its predecessor on others that were `held_out`.

    `gain` is the 95% interval of the difference in F1.
    """

    time: str
    trained: int
    held_out: int
    overall: Comparison
    fields: dict[str, Comparison]
    gain: tuple[float, float] | None
    kept: bool
