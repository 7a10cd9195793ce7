"""The public API, which `import verbale` offers. Each command of the command line calls the function of its name."""

from verbale.api.demonstration import demo
from verbale.api.files import Summary, read, write
from verbale.api.learning import extract, score, train
from verbale.core.errors import InputError, ModelError, SchemaError, VerbaleError
from verbale.core.records import Document, Event, Mention, Span
from verbale.core.schema import Schema
from verbale.core.schema_file import load_schema
from verbale.models.folder import Model
from verbale.readers import Columns
from verbale.scoring import Scores

__all__ = [
    "Columns",
    "Document",
    "Event",
    "InputError",
    "Mention",
    "Model",
    "ModelError",
    "Schema",
    "SchemaError",
    "Scores",
    "Span",
    "Summary",
    "VerbaleError",
    "demo",
    "extract",
    "load_schema",
    "read",
    "score",
    "train",
    "write",
]
