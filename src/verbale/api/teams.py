"""The extractor that some `Annotators` describe."""

import threading
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from verbale.api.annotators import Annotators
from verbale.api.embedding import load_embedder
from verbale.api.files import Inputs, readable, stream
from verbale.api.recognisers import finished, needs_no_model, recognisers, vote_weights, with_built_in
from verbale.committee import Committee
from verbale.core.errors import InputError
from verbale.core.extractor import Extractor, done
from verbale.core.labels import infer_schema, with_labels
from verbale.core.progress import log
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.core.schema_file import load_schema
from verbale.extraction import ModelExtractor
from verbale.extraction.rules import Rules
from verbale.grounding import Grounder
from verbale.grounding.meaning import by_meaning
from verbale.models.embedder import Embedder
from verbale.models.folder import Model
from verbale.models.llm import LLM, Client
from verbale.prompting.asking import Confirmer, LLMExtractor
from verbale.prompting.examples import Similar, shot_of, varied
from verbale.prompting.replies import Replies, ReplyExtractor, parse_replies
from verbale.readers import Columns
from verbale.readers.decoding import decode

_RUN_TEMPERATURE = 0.7
_LOADING = threading.Lock()


class Team:
    """An `Extractor`, to load once and use many times. LLM replies are kept in the folder `cache`, if there is one.

    `examples` and `models` add what is already loaded to those of `annotators`. `sources` lists the files that it read,
    and `files` the paths of its own, which are no documents to extract from. `values_of` is a schema whose
    variables replace those of the same event types.
    """

    def __init__(
        self,
        annotators: Annotators,
        *,
        cache: str | Path | None = None,
        examples: Sequence[Document] = (),
        models: Sequence[Model] = (),
        columns: Columns | None = None,
        threads: int | None = None,
        values_of: Schema | None = None,
    ) -> None:
        if threads is not None and threads < 1:
            raise InputError(f"--threads must be 1 or more, not {threads}.")
        annotators = annotators if models else with_built_in(annotators)
        if not (models or annotators.members or (annotators.schema and needs_no_model(load_schema(annotators.schema)))):
            raise InputError("Say what is to extract: --model, --llm, --replies, --rules or --schema entities.")
        self._cache, self.clients = cache, list[Client]()
        loaded = [*models, *map(Model, annotators.models)]
        self.sources = [*annotators.replies, *annotators.rules, *annotators.examples]
        self.sources += [annotators.gazetteer] if annotators.gazetteer else []
        self.files = [*annotators.replies, *annotators.rules, *(m.folder for m in loaded), *([cache] if cache else [])]
        self.files += [annotators.gazetteer] if annotators.gazetteer else []
        known = load_schema(annotators.schema) if annotators.schema else next((m.schema for m in loaded), None)
        shown: list[str | Document] = [*annotators.examples, *examples]
        if not known and not shown:
            raise InputError("Say what to look for, with --schema.")
        self.examples = load_labelled(shown, "examples", known, columns) if shown else []
        self.schema, self.values_of = known or infer_schema(self.examples), values_of
        folders, schema = tuple(str(model.folder) for model in loaded), annotators.schema and self.schema
        self.annotators = replace(annotators, models=folders, schema=schema, examples=())

        grounder = Grounder(self.schema, self.examples, by_meaning(_embedder) if annotators.by_meaning else None)
        members: list[Extractor] = [ModelExtractor(model, threads) for model in loaded if model.manifest.geometry]
        members += [ReplyExtractor(Path(path).stem, load_replies(path), grounder) for path in annotators.replies]
        rules = [Rules(Path(path), self.schema) for path in annotators.rules]
        members += [*rules, *recognisers(annotators.recognisers, self.schema, rules, threads), *self._askers(grounder)]
        weights = vote_weights(rules) if annotators.recognisers else None
        found = finished(self._together(members, weights), annotators) if members else None
        if found is None or self.schema.events:
            from verbale.api.coders import make_coder
            from verbale.coding.asking import Asker

            asker = Asker(self._client(annotators.llms[0]), annotators.chunk_size) if annotators.llms else None
            found = make_coder(_coded_as(self.schema, values_of), loaded, annotators.gazetteer, found, asker)
        self._extractor: Extractor = found
        self.name = found.name

    @classmethod
    def of(
        cls,
        model: Any = None,
        *,
        schema: str | Path | Schema | None = None,
        llm: LLM | Sequence[LLM] | None = None,
        replies: str | Path | Sequence[str | Path] = (),
        rules: str | Path | Sequence[str | Path] = (),
        recogniser: str | Path | Sequence[str | Path] = (),
        examples: Inputs = (),
        cache: str | Path | None = None,
        columns: Columns | None = None,
        threads: int | None = None,
        **settings: Any,
    ) -> "Team":
        """From keywords named like the options of `verbale extract`; `settings` are further fields of `Annotators`."""
        if isinstance(model, Team):
            if schema or llm or replies or rules or recogniser or examples or cache or threads or settings:
                raise InputError("A team that is already made takes no further options.")
            return model
        models, shown = several(model), several(examples)
        files = {"models": models, "replies": several(replies), "rules": several(rules), "examples": shown}
        files["recognisers"] = several(recogniser)
        if settings.get("gazetteer"):
            settings["gazetteer"] = str(settings["gazetteer"])
        settings |= {
            name: tuple(str(f) for f in given if isinstance(f, str | PathLike)) for name, given in files.items()
        }
        annotators = Annotators(str(schema) if isinstance(schema, Path) else schema, llms=(*several(llm),), **settings)
        loaded, documents = [m for m in models if isinstance(m, Model)], [e for e in shown if isinstance(e, Document)]
        return cls(annotators, cache=cache, examples=documents, models=loaded, columns=columns, threads=threads)

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        repairs, rejects = Counter[str](), Counter[str]()
        try:
            for document in self._relevant_only(documents):
                repairs.update(document.repairs)
                rejects.update(reject.reason.partition(",")[0] for reject in document.rejects)
                yield document
        finally:
            self._report({"Replies repaired": repairs, "Values rejected": rejects})

    def _relevant_only(self, documents: Iterable[Document]) -> Iterator[Document]:
        """What `triage` set aside is done, with nothing in it. It goes by as a failure, which no member reads."""
        aside: deque[Document | None] = deque()

        def masked(document: Document) -> Document:
            aside.append(document if document.meta.get("set_aside") and not document.failed else None)
            return Document.failure(document.id, "set aside") if aside[-1] else document

        for result in self._extractor(map(masked, documents)):
            own = aside.popleft()
            yield done(with_labels(own, self.schema, {}), self._extractor) if own else result

    def _together(self, members: list[Extractor], weights: dict[str, float] | None) -> Extractor:
        votes, confirm = self.annotators.votes, self.annotators.confirm
        if votes and votes > len(members):
            raise InputError(f"--votes is {votes}, but only {len(members)} can vote.")
        if confirm and len(members) == 1:
            raise InputError("An LLM confirms what only one of several members found, but there is only one member.")
        if len(members) == 1 and members[0].schema.labels().keys() == self.schema.labels().keys():
            return members[0]
        confirmer = Confirmer(self._client(confirm), self.schema) if confirm else None
        return Committee(members, self.schema, votes, confirmer, weights, self.examples)

    def _askers(self, grounder: Grounder) -> Iterator[Extractor]:
        """Each further run has other examples and another seed. With no examples to spare, it is sampled."""
        settings = self.annotators
        complete = [example for example in self.examples if not example.unchecked] if settings.llms else []
        shots = [shot_of(example, self.schema) for example in complete]
        for llm in settings.llms if self.schema.labels() else ():
            for run in range(settings.runs):
                repeats = run > 0 and llm.temperature is None and not 0 < settings.shots * (run + 1) <= len(shots)
                own = replace(llm, seed=llm.seed + run, temperature=_RUN_TEMPERATURE if repeats else llm.temperature)
                pick = Similar(shots, settings.shots, _embedder, run) if settings.similar else None
                yield LLMExtractor(
                    self._client(own), grounder, pick or varied(shots, settings.shots, run), settings.chunk_size
                )

    def _client(self, llm: LLM) -> Client:
        """Clients of one model share its connection, its limit on parallel requests and its count of tokens."""
        for client in self.clients:
            if replace(llm, seed=client.llm.seed, temperature=client.llm.temperature) == client.llm:
                return client.sampling(llm.seed, llm.temperature)
        self.clients.append(Client(llm, self._cache))
        return self.clients[-1]

    def _report(self, counts: dict[str, Counter[str]]) -> None:
        for what, kinds in counts.items():
            if kinds:
                log.info("%s: %s.", what, ", ".join(f"{kind} {count:,}" for kind, count in kinds.most_common()))
        for client in self.clients:
            log.info("%s: %s.", client.llm.model, client.usage)
        if self.clients and self._cache and Path(self._cache).exists():
            log.info("The replies, which quote your documents, are kept in %s. You may delete it.", self._cache)


def _coded_as(schema: Schema, other: Schema | None) -> Schema:
    shared = {name: kind for name, kind in other.events.items() if name in schema.events} if other else {}
    events = {name: replace(schema.events[name], values=kind.values) for name, kind in shared.items()}
    return replace(schema, events=schema.events | events)


def load_labelled(inputs: Inputs, what: str, schema: Schema | None, columns: Columns | None) -> list[Document]:
    found = [d for d in readable(stream(inputs, schema, columns, examples=True), what) if d.labelled]
    if not found:
        raise InputError(f"No document in the {what} has a label. They need `annotation`, `events` or `mentions`.")
    return found


def load_replies(path: str | Path) -> Replies:
    try:
        return parse_replies(decode(Path(path).read_bytes()), Path(path))
    except InputError as error:
        raise InputError(f"Cannot read the replies in {path}: {error}") from None


def several(given: Any) -> list[Any]:
    """None, one thing or several, as a list."""
    if isinstance(given, str | PathLike | Model | LLM | Document):
        return [given]
    return list(given or ())


def _embedder() -> Embedder:
    """Parallel requests wait for one conversion, rather than each start its own."""
    with _LOADING:
        return load_embedder()
