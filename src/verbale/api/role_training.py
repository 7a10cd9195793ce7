"""Learning to fill roles from their definitions."""

from collections import Counter
from pathlib import Path

from verbale.api.files import Inputs, SchemaSource, readable, stream
from verbale.arguments.examples import Example, examples_of, pairs_of
from verbale.arguments.model import RoleModel
from verbale.arguments.reports import as_report
from verbale.core.errors import InputError
from verbale.core.language import detect_language
from verbale.core.progress import log
from verbale.core.schema_file import load_schema
from verbale.models.folder import new_folder, save_trained_on
from verbale.readers import Columns
from verbale.training.arguments.options import ENGLISH_ENCODER
from verbale.training.options import DEFAULT_ENCODER, DEFAULT_MINUTES, Options

_MIN_EXAMPLES = 5


def train_roles(
    examples: Inputs,
    output: str | Path,
    *,
    schema: SchemaSource | None = None,
    encoder: str | Path | None = None,
    minutes: float = DEFAULT_MINUTES,
    epochs: float | None = None,
    seed: int = 0,
    columns: Columns | None = None,
) -> RoleModel:
    """Learn to fill roles and to judge sources, and save the model in the folder `output`.

    `examples` are reports with labelled roles, perhaps with labelled sources, and pairs marked `same_event`. The
    default `encoder` is an English one for English examples, and otherwise multilingual.
    """
    given = None if schema is None else load_schema(schema)
    with new_folder(Path(output)) as folder:
        documents = list(stream(examples, given, columns, [output], examples=True))
        reports = list(map(as_report, readable(documents, "examples")))
        labelled = _enough(examples_of(reports, given))
        pairs = pairs_of(reports, given)
        chosen = str(encoder or _default_encoder(labelled))
        options = Options(encoder=chosen, minutes=minutes, epochs=epochs, seed=seed)
        log.info("Learning from %d events with %s.", len(labelled), chosen)

        from verbale.training.arguments.recipe import RoleRecipe  # PyTorch takes seconds to load

        RoleRecipe(labelled, options, folder).run(pairs, unreadable=len(documents) - len(reports))
        save_trained_on(folder, (text.text for report in reports for text in (report, report.source) if text))
    return RoleModel(output)


def _default_encoder(examples: list[Example]) -> str:
    """A text whose language cannot be told may be English, but one in twenty in Italian rules that encoder out."""
    languages = Counter(detect_language(example.question.report.text) for example in examples)
    return ENGLISH_ENCODER if languages["en"] > max(languages[None], 20 * languages["it"]) else DEFAULT_ENCODER


def _enough(examples: list[Example]) -> list[Example]:
    if (count := sum(any(example.in_report.values()) for example in examples)) < _MIN_EXAMPLES:
        raise InputError(f"Training needs at least {_MIN_EXAMPLES} events with filled roles; found {count}.")
    if not any(example.source for example in examples):
        log.warning("No example has a labelled source, so the model will do poorly on sources.")
    return examples
