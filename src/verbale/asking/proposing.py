"""A query that a language model proposes. It sees the question and the views' descriptions, and never a document."""

from verbale.asking.answers import MAX_ROWS, Answer, Evidence
from verbale.asking.scope import Scope
from verbale.core.errors import InputError
from verbale.models.llm import Client, Message
from verbale.models.llm.shapes import STRING, object_of
from verbale.store.database import Database
from verbale.store.records import Rows
from verbale.store.sql.queries import SECONDS, is_by_document, run_query
from verbale.store.sql.views import Views

_MAX_ROWS = 10_000
_INSTRUCTIONS = (
    "Write one {dialect} SELECT that answers the question from these views, with the answer in its first column. Use "
    'every condition of the question. Reply with a JSON object that has "query", which is empty if the views cannot '
    "answer it.\n\n{views}"
)
_CAVEAT = "A language model wrote the query. Check that it asks what you did."


def answer_by_query(client: Client, database: Database, question: str, scope: Scope) -> Answer:
    """A query that fails is sent back once, with no more than the fact: an error's text may quote a document."""
    with database.reading():
        views = Views(database)
    usable = [view for view in views.described if scope is None or is_by_document(view.name, views.queries[view.name])]
    listing = "\n".join(f"{view.name}({', '.join(view.columns)}): {view.description}" for view in usable)
    system = _INSTRUCTIONS.format(dialect="SQLite" if database.file else "PostgreSQL", views=listing)
    messages, failure = [Message("system", system), Message("user", question)], Answer(question)
    for _ in range(2):
        if not (query := client.ask(messages, object_of({"query": STRING}))["query"].strip()):
            return Answer(question, reason="The model found no query for it.")
        try:
            return _answer(question, query, run_query(database, query, SECONDS, _MAX_ROWS, scope), database)
        except InputError as error:
            failure = Answer(question, reason=str(error), query=query)
            messages += Message("assistant", query), Message("user", "That query cannot run. Write another.")
    return failure


def _answer(question: str, query: str, result: Rows, database: Database) -> Answer:
    """The rows are the evidence. A query that reads no view has only made them up."""
    rows = [row for row in result.rows if row[0] is not None][:MAX_ROWS]
    with database.reading():
        reads = bool(Views(database, query).queries) and "from" in query.lower()
    if not (rows and reads):
        return Answer(question, reason="The model's query finds nothing in the project.", query=query)
    evidence = [Evidence.of_row(row) for row in rows]
    return Answer(question, [str(row[0]) for row in rows], evidence, "query", _CAVEAT, query, result.columns, rows)
