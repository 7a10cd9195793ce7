"""Every operation, in the order of the manual."""

from verbale.server.routes import (
    annotations,
    asking,
    chats,
    collections,
    documents,
    doubts,
    entities,
    exporting,
    gatenlp,
    history,
    incidents,
    jobs,
    project,
    querying,
    reviewing,
    statistics,
    triage,
)

_TOPICS = (
    project,
    collections,
    documents,
    triage,
    annotations,
    reviewing,
    gatenlp,
    entities,
    doubts,
    incidents,
    querying,
    asking,
    statistics,
    chats,
    history,
    exporting,
    jobs,
)
OPERATIONS = [operation for topic in _TOPICS for operation in topic.route.operations]
