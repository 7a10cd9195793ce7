"""Statements about ids, kept in a temporary database until each id can be given a label that no other has."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from typing import Literal
from urllib.parse import unquote

from verbale.core.facts import Fact
from verbale.readers.triples.files import tidy

_TABLES = """
    PRAGMA journal_mode = OFF;
    PRAGMA cache_size = -200000;
    CREATE TABLE statements (subject, relation, object, value, place, line);
    CREATE TABLE names (id, kind, rank, text, place, line, PRIMARY KEY (id, kind)) WITHOUT ROWID;
    CREATE TABLE labels (is_relation, id, name, description, label, PRIMARY KEY (is_relation, id)) WITHOUT ROWID;
"""
_NAME = """
    INSERT INTO names VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
    SET (rank, text, place, line) = (excluded.rank, excluded.text, excluded.place, excluded.line)
    WHERE excluded.rank < rank
"""
_LABEL = """
    INSERT INTO labels
    SELECT is_relation, used.id, coalesce(name.text, readable(used.id, is_relation)), description.text, NULL
    FROM (SELECT 0 AS is_relation, subject AS id FROM statements
          UNION SELECT 0, object FROM statements WHERE object IS NOT NULL
          UNION SELECT 1, relation FROM statements) AS used
    LEFT JOIN names AS name ON name.id = used.id AND name.kind = 'label'
    LEFT JOIN names AS description ON description.id = used.id AND description.kind = 'description';
    UPDATE labels SET label = name;
"""
_DISTINGUISH = """
    UPDATE labels SET label = coalesce(name || ' (' || {} || ')', label) WHERE (is_relation, label) IN
    (SELECT is_relation, label FROM labels GROUP BY is_relation, label HAVING count(*) > 1)
"""
_DISTINCTIONS = "description", "coalesce(description || ', ', '') || nullif(local(id), name)", "id"
_FACTS = """
    SELECT subject.label, relation.label, coalesce(object.label, value), place, line FROM statements
    CROSS JOIN labels AS subject ON subject.is_relation = 0 AND subject.id = statements.subject
    CROSS JOIN labels AS relation ON relation.is_relation = 1 AND relation.id = statements.relation
    LEFT JOIN labels AS object ON object.is_relation = 0 AND object.id = statements.object
    UNION ALL
    SELECT label, 'description', text, place, line FROM names
    CROSS JOIN labels ON is_relation = 0 AND labels.id = names.id WHERE kind = 'description'
"""


class Graph:
    """`place` and `line` say where a statement stands. SQLite deletes the database's file as soon as it opens it."""

    def __init__(self, languages: Sequence[str]) -> None:
        wanted = dict.fromkeys([*map(str.lower, languages), "mul", ""])  # `mul` is the same in every language
        self._ranks = {language: rank for rank, language in enumerate(wanted)}
        self._hosts: set[str] = set()
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.executescript(_TABLES)
        self._database.create_function("readable", 2, self._readable)
        self._database.create_function("local", 1, _local)

    def close(self) -> None:
        self._database.close()

    def link(self, subject: str, relation: str, object: str, place: int, line: int) -> None:
        self._state(subject, relation, object, None, place, line)

    def value(self, subject: str, relation: str, text: str, place: int, line: int) -> None:
        self._state(subject, relation, None, text, place, line)

    def name(
        self, id: str, kind: Literal["label", "description"], text: str, language: str | None, place: int, line: int
    ) -> None:
        """The first in the best language is kept. Any language is better than none."""
        tag, ranks = (language or "").lower(), self._ranks
        rank = ranks.get(tag, ranks.get(tag.partition("-")[0], len(ranks)) + 0.5)  # en-GB comes just after en
        self._database.execute(_NAME, (id, kind, rank, text, place, line))

    def facts(self) -> Iterator[tuple[Fact, int, int]]:
        """Where names clash, a description is added to each; where that is not enough, the id."""
        self._database.executescript(_LABEL)
        for distinction in _DISTINCTIONS:
            if not self._database.execute(_DISTINGUISH.format(distinction)).rowcount:
                break
        for subject, relation, object, place, line in self._database.execute(_FACTS):
            yield Fact(subject, relation, object), place, line

    def _state(self, subject: str, relation: str, *rest: str | int | None) -> None:
        self._hosts.update((_host(subject), _host(relation)))
        self._database.execute("INSERT INTO statements VALUES (?, ?, ?, ?, ?, ?)", (subject, relation, *rest))

    def _readable(self, id: str, is_relation: bool) -> str:
        """The name of an id that has no label. An address on a site that the graph says nothing about stays whole."""
        return _local(id) if is_relation or id.startswith("_:") or _host(id) in self._hosts else tidy(id) or repr(id)


def _local(id: str) -> str:
    end = re.split("[/#]" if "/" in id else ":", id.rstrip("/#"))[-1]
    return tidy(unquote(end).replace("_", " ")) or tidy(id) or repr(id)


def _host(id: str) -> str:
    return "/".join(id.split("/", 3)[:3]) if "://" in id else id.partition(":")[0] if ":" in id else ""
