"""Errors meant for users to read: each message names the cause and, where there is one, the fix."""


class VerbaleError(Exception):
    """The root of all errors that Verbale raises on purpose."""


class InputError(VerbaleError):
    """A file, an example or an option cannot be used as given."""


class ModelError(VerbaleError):
    """A model or an encoder cannot be found or loaded."""


class SchemaError(VerbaleError):
    """A schema has mistakes; `problems` lists all of them."""

    def __init__(self, source: str, problems: list[str]) -> None:
        self.problems = problems
        super().__init__("\n  - ".join([f"The schema {source} cannot be used:", *problems]))


class NotFoundError(InputError):
    """A project, or something in one, does not exist."""


class ConflictError(VerbaleError):
    """An edit rests on a state that has changed since. Nothing was saved."""


class StoreError(VerbaleError):
    """A project's database cannot be reached, read or written."""
