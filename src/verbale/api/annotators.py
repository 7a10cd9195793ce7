"""Saying who extracts, in a form that can be stored."""

from verbale.core.errors import InputError
from verbale.core.records import Record
from verbale.core.schema import Schema
from verbale.models.llm import LLM

_LEAST = {"shots": 0, "runs": 1, "chunk_size": 200, "votes": 1}


class Annotators(Record, forbid_unknown_fields=True):
    """Trained `models`, `llms` that each answer `runs` times, files of `replies` and of `rules`, and `recognisers`.

    Several of them vote. The fields are the options of `verbale extract`, and none holds a secret.
    """

    schema: str | Schema | None = None
    models: tuple[str, ...] = ()
    llms: tuple[LLM, ...] = ()
    replies: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    shots: int = 4
    similar: bool = False
    runs: int = 1
    chunk_size: int = 6_000
    by_meaning: bool = False
    votes: int | None = None
    confirm: LLM | None = None
    recognisers: tuple[str, ...] = ()
    gazetteer: str | None = None

    def __post_init__(self) -> None:
        for name, least in _LEAST.items():
            if (value := getattr(self, name)) is not None and value < least:
                raise InputError(f"--{name.replace('_', '-')} must be {least} or more, not {value}.")

    @property
    def members(self) -> int:
        return (
            len(self.models) + len(self.llms) * self.runs + len(self.replies) + len(self.rules) + len(self.recognisers)
        )
