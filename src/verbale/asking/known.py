"""The facts that a project knows at one moment, imported and its own, and what it has learned about questions."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

import msgspec

from verbale.asking.answers import MAX_ROWS, Answer, Evidence
from verbale.core.schema import Schema
from verbale.knowledge.graph import Graph, Stated
from verbale.knowledge.questions.lessons import Lesson, Lessons
from verbale.knowledge.questions.lexicon import gloss_of
from verbale.knowledge.questions.likeness import Likeness
from verbale.knowledge.questions.names import Question
from verbale.knowledge.questions.reasoning import Reasoner
from verbale.knowledge.questions.relations import Relations
from verbale.knowledge.table import FactTable
from verbale.store.database import Database
from verbale.store.facts.imports import Import, data_of, imports_of
from verbale.store.facts.own import OwnFacts
from verbale.store.facts.sources import Source, quote
from verbale.store.settings import load_settings


class Shelf:
    """The imported files that have been read, which never change."""

    def __init__(self, database: Database) -> None:
        self._database, self._tables = database, dict[int, FactTable]()

    def active(self) -> list[tuple[Import, FactTable]]:
        files = [file for file in imports_of(self._database, "facts") if file.active]
        self._tables = {
            file.id: self._tables.get(file.id) or FactTable.from_bytes(data_of(self._database, file.id))
            for file in files
        }
        return [(file, self._tables[file.id]) for file in files]


class Known:
    """The graph's tables are the imported `files`, and then the project's `own`. With the keys of some `documents`,
    there are only their facts."""

    def __init__(
        self, database: Database, shelf: Shelf, likeness: Likeness, documents: Collection[int] | None, mentions: bool
    ) -> None:
        self._database, self._sources = database, list[Source | None]()
        self.files = shelf.active() if documents is None else []
        self.own = self._table_of(OwnFacts(database, documents, mentions))
        self.graph = Graph([*(table for _, table in self.files), self.own], _glosses(load_settings(database).schema))
        self.relations = Relations(self.graph, likeness)

    def answer(self, question: Question) -> Answer | None:
        """None if it is not a question about these facts."""
        if not self.graph.sizes or (finding := self._reasoner.answer(question)) is None:
            return None
        query, answers, facts, columns, rows, caveat = finding
        if not answers:
            return Answer(question.text, reason="No fact answers it.", query=query)
        return Answer(question.text, answers, self.evidence(facts), "facts", caveat, query, columns, rows[:MAX_ROWS])

    def evidence(self, facts: Sequence[Stated]) -> list[Evidence]:
        own = len(self.files)
        sources = [self._sources[each.origin] if each.table == own else None for each in facts]
        quotations = quote(self._database, [*filter(None, sources)])
        return [
            Evidence.of_quotation(next(quotations), fact)
            if source
            else Evidence.of_fact(fact, *(() if table == own else (self.files[table][0].name, origin)))
            for (fact, table, origin), source in zip(facts, sources, strict=True)
        ]

    @cached_property
    def _reasoner(self) -> Reasoner:
        kept = (data_of(self._database, each.id) for each in imports_of(self._database, "lessons") if each.active)
        lessons = [lesson for data in kept for lesson in msgspec.json.decode(data, type=list[Lesson])]
        return Reasoner(self.relations, Lessons(lessons, self.graph.sizes))

    def _table_of(self, own: OwnFacts) -> FactTable:
        def numbered() -> Iterable[tuple[str, str, str, int]]:
            for subject, relation, object, source in own:
                yield subject, relation, object, len(self._sources)
                self._sources.append(source)

        return FactTable.of(numbered(), own.aliases)


def _glosses(schema: Schema | None) -> dict[str, str]:
    """Roles may have names such as `AUT`, so their definitions speak for them."""
    return {
        name: " ".join(gloss_of(role.definition, event.definition))
        for event in (schema.events.values() if schema else ())
        for name, role in event.roles.items()
    }
