"""Documents in, documents with events and mentions out: `scanner` finds spans, `values` decides among them."""

from collections.abc import Iterable, Iterator

from verbale.core.records import Document
from verbale.extraction.scanner import Scanner
from verbale.extraction.values import Decider
from verbale.models.folder import Model
from verbale.models.runtime import cores


def extract_documents(documents: Iterable[Document], model: Model, threads: int | None = None) -> Iterator[Document]:
    """Annotate a stream of documents, in order. Those that had already failed pass through."""
    scanner = Scanner(model.tokenizer, model.network, model.manifest.geometry, threads or cores())
    decider = Decider(model.schema, model.manifest.decisions)
    for document, candidates in scanner.scan(documents):
        yield document if document.failed else decider.annotate(document, candidates)
