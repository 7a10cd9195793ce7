"""Comparing predictions with gold labels."""

from pathlib import Path

from verbale.api.files import Inputs, SchemaSource, stream
from verbale.api.linking import Entries, entries_in
from verbale.arguments.reports import with_verdict
from verbale.core.schema_file import load_schema
from verbale.models.llm import LLM, Client
from verbale.readers import Columns
from verbale.readers.questions import has_questions, read_questions
from verbale.scoring import Scores, score_documents
from verbale.scoring.answers import score_answers


def score(
    gold: Inputs,
    predicted: Inputs,
    *,
    schema: SchemaSource | None = None,
    kb: Entries = (),
    columns: Columns | None = None,
    llm: LLM | None = None,
) -> Scores:
    """Score predictions against the gold documents with the same ids, by the metrics that fit the schema.

    `kb` is the knowledge base that was linked to, which tells the gold entities that had to be discovered.
    Files of questions are scored by their answers, which an `llm` judges where they do not match exactly.
    """
    if isinstance(gold, str | Path) and isinstance(predicted, str | Path) and has_questions(Path(gold)):
        judge = Client(llm) if llm else None
        return score_answers([*read_questions(Path(gold))], [*read_questions(Path(predicted))], judge)
    given = None if schema is None else load_schema(schema)
    wanted, found = (map(with_verdict, stream(side, given, columns, examples=True)) for side in (gold, predicted))
    return score_documents(wanted, found, given, known={entry.id for entry in entries_in(kb)} or None)
