"""A trained role model's folder."""

from pathlib import Path

import msgspec

from verbale.arguments.choosing import Choice
from verbale.arguments.sheets import Layout
from verbale.core.errors import ModelError
from verbale.core.records import Record
from verbale.core.schema import EventType
from verbale.models.folder import MANIFEST, load_tokenizer, loading
from verbale.models.runtime import Runtime

ROLE_FORMAT = 1
"""Raise it when a folder would mean something else: with a new sheet layout, or new features."""


class RoleTraining(Record):
    """`quality` has the exact-match F1 on the `held_out` events' reports and sources, before they were learned from."""

    verbale: str
    encoder: str
    seed: int
    examples: int
    held_out: int
    pairs: int
    unreadable: int
    seconds: int
    quality: dict[str, float]


class RoleManifest(Record):
    """`judge` has the weights of the same-event features, and `events` the types that the examples defined."""

    role_format: int
    layout: Layout
    report: Choice
    source: Choice
    judge: dict[str, float]
    training: RoleTraining
    events: dict[str, EventType]


class RoleModel:
    """A model that fills roles from their definitions, loaded from its folder. Load it once to use it many times."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder)
        self.name = self.folder.resolve().name
        with loading(folder):
            fields = msgspec.json.decode(path.read_bytes()) if (path := self.folder / MANIFEST).is_file() else {}
            if "role_format" not in fields:
                raise ModelError(f"{folder} is not a model that fills roles. Make one with `verbale train-roles`.")
            if fields["role_format"] > ROLE_FORMAT:
                raise ModelError(f"The model in {folder} is of a newer format than {ROLE_FORMAT}. Upgrade Verbale.")
            self.manifest = msgspec.convert(fields, RoleManifest)
            self.tokenizer, self.network = load_tokenizer(self.folder), Runtime(self.folder)
