"""Extraction by a trained model, where `scanner` finds spans and `values` decides among them; and by `rules`."""

from collections.abc import Iterable, Iterator

from verbale.core.extractor import done
from verbale.core.records import Document
from verbale.extraction.scanner import Scanner
from verbale.extraction.values import Decider
from verbale.models.folder import Model
from verbale.models.runtime import cores


class ModelExtractor:
    def __init__(self, model: Model, threads: int | None = None) -> None:
        self.name, self.schema = model.folder.resolve().name, model.schema
        self._scanner = Scanner(model.tokenizer, model.network, model.manifest.geometry, threads or cores())
        taught_by_models = "by_models" in model.manifest.training.quality
        self._decider = Decider(model.schema, model.manifest.decisions, tidy_edges=taught_by_models)

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document, candidates in self._scanner.scan(documents):
            yield document if document.failed else done(self._decider.annotate(document, candidates), self)
