"""Every operation, in the order of the manual."""

from verbale.server.routes import (
    annotations,
    collections,
    documents,
    entities,
    exporting,
    gatenlp,
    history,
    jobs,
    project,
    querying,
)

_TOPICS = project, collections, documents, annotations, gatenlp, entities, querying, history, exporting, jobs
OPERATIONS = [operation for topic in _TOPICS for operation in topic.route.operations]
