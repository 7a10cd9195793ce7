"""Extraction by a trained model, where `scanner` finds spans and `values` or `events` decides; and by `rules`."""

from collections.abc import Iterable, Iterator

from verbale.core.extractor import done
from verbale.core.records import Document
from verbale.extraction.events import decider_of
from verbale.extraction.scanner import Scanner
from verbale.models.folder import Model
from verbale.models.runtime import cores


class ModelExtractor:
    def __init__(self, model: Model, threads: int | None = None) -> None:
        assert model.manifest.geometry and model.manifest.decisions
        self.name, self.schema = model.folder.resolve().name, model.schema
        taught_by_models = "by_models" in model.manifest.training.quality
        self._decider = decider_of(model.schema, model.manifest.decisions, tidy_edges=taught_by_models)
        cues = len(self._decider.heads.cues)
        self._scanner = Scanner(model.tokenizer, model.network, model.manifest.geometry, threads or cores(), cues=cues)

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document, candidates in self._scanner.scan(documents):
            yield document if document.failed else done(self._decider.annotate(document, candidates), self)
