"""Reproduces the figures on projects in docs/benchmarks.md.

    python benchmarks/projects.py DATA [PART...] --model MODEL [--work FOLDER] [--size N] [--postgresql URL]

DATA holds the folders `dice` and `squad_it`, and MODEL is a model of the `theft` schema. The peers need
`pip install tantivy`. URL is that of an empty database, to use in place of a folder.
"""

import argparse
import json
import random
import re
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path

import httpx2
import numpy as np
from msgspec.structs import replace
from run import VERBALE, report, timed

import verbale
from verbale.store import tables
from verbale.store.running.progress import Embedded, Embedding
from verbale.store.settings import load_settings

QUERIES, EMBEDDED = 300, 1_000
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-zà-ù]+(?: [A-Z][a-zà-ù]+)*")


def latencies(call: Callable[[object], object], items: Iterable[object]) -> str:
    times = []
    for item in items:
        started = time.perf_counter()
        call(item)
        times.append(1000 * (time.perf_counter() - started))
    return "median {:.1f} ms, p95 {:.1f} ms".format(*np.percentile(times, [50, 95]))


def with_names(document: verbale.Document) -> verbale.Document:
    """Capitalised words stand in for linked mentions."""
    names = NAME.finditer(document.text)
    return replace(document, mentions=[verbale.Mention(m[0], *m.span(), 0.9, type="NAME", entity=m[0]) for m in names])


class Benchmarks:
    def __init__(self, data: Path, work: Path, model: Path, size: int, postgresql: str | None) -> None:
        self.data, self.work, self.model, self.size = data, work, model, size
        self.project = postgresql or work / f"project-{size}"
        work.mkdir(parents=True, exist_ok=True)

    def recall(self) -> None:
        """The settings were chosen on the even lines of the questions, counting from 0; these are the odd ones."""
        project, queries = self.work / "squad", self.work / "questions.txt"
        questions = [json.loads(line) for line in (self.data / "squad_it/questions.jsonl").open(encoding="utf-8")][1::2]
        queries.write_text("\n".join(" ".join(each["question"].split()) for each in questions), encoding="utf-8")
        timed(*VERBALE, "add", project, self.data / "squad_it/passages.jsonl")
        report("squad_it: run", timed(*VERBALE, "run", project))
        for mode in ("hybrid", "keyword", "semantic"):
            command = *VERBALE, "search", project, "--queries", queries, "--mode", mode, "--limit", "5"
            hits = [[hit["id"] for hit in json.loads(line)] for line in subprocess.check_output(command).splitlines()]
            pairs = list(zip(questions, hits, strict=True))
            recalls = [100 * np.mean([each["passage"] in ids[:k] for each, ids in pairs]) for k in (1, 5)]
            report(f"squad_it: {mode}, {len(pairs):,} questions", "recall {:.1f} at 1, {:.1f} at 5".format(*recalls))

    def adding(self) -> None:
        """Whole processes. The last project is the one that the other parts use."""
        for name in ("texts", "events", "linked") if isinstance(self.project, Path) else ["linked"]:
            articles = self._articles(name)
            shutil.rmtree(self.project, ignore_errors=True)
            usage = timed(*VERBALE, "add", self.project, articles, "--schema", "theft")
            report(f"add, {name}", f"{self.size / usage.seconds:,.0f} articles/s, {usage}")
        report("add, all there already", timed(*VERBALE, "add", self.project, articles))
        self._copy_vectors()

    def rest(self) -> None:
        ids = random.Random(1).sample(range(self.size), QUERIES)
        with self._server() as client:

            def search(**options: object) -> Callable[[object], object]:
                return lambda query: client.post("/search", json={"query": query, **options}).raise_for_status()

            def opened(id: object) -> dict:
                return client.get(f"/collections/main/documents/{id}").raise_for_status().json()

            def edit(stored: dict) -> None:
                document, path = stored["document"], f"/collections/main/documents/{stored['document']['id']}"
                mention = {"type": "X", "start": 0, "end": 5, "text": document["text"][:5]}
                body = {"version": stored["sets"]["main"], "edits": [{"op": "create", "mention": mention}]}
                client.post(f"{path}/sets/main/edits", json=body).raise_for_status()

            search(facets=True)("primo")
            report("REST: hybrid search with facets", latencies(search(facets=True), self._queries()))
            filtered = search(facets=True, where={"date": "2022..2023", "type": "theft"})
            report("REST: the same, filtered", latencies(filtered, self._queries()))
            report("REST: keyword search", latencies(search(mode="keyword"), self._queries()))
            report("REST: phrase search", latencies(search(mode="keyword"), self._phrases()))
            report("REST: like a document", latencies(lambda id: search(like=str(id))(""), ids))
            report("REST: open a document", latencies(opened, ids))
            report("REST: save an edit", latencies(edit, map(opened, ids)))
            after_edits = (edit(opened(id)) or query for id, query in zip(ids, self._queries(), strict=True))
            report("REST: search with facets after an edit", latencies(search(facets=True), after_edits))

    def python(self) -> None:
        with verbale.Project(self.project) as project:
            project.search("primo", facets=True)
            for name, options in {"hybrid, facets": {"facets": True}, "keyword": {"mode": "keyword"}}.items():
                report(
                    f"Python: {name}", latencies(lambda query, o=options: project.search(query, **o), self._queries())
                )

    def commands(self) -> None:
        """It changes the project, so it comes after the parts that search."""
        counting = "SELECT substr(date, 1, 4), count(*) FROM theft WHERE obj LIKE '%bici%' GROUP BY 1"
        (backup := self.work / "backup.verbale").unlink(missing_ok=True)
        for name, (command, *arguments) in {
            "search": ["search", "bici rubata"],
            "search --mode keyword": ["search", "bici rubata", "--mode", "keyword"],
            "search --facets": ["search", "bici rubata", "--facets"],
            "status": ["status"],
            "run, nothing to do": ["run", "--no-link"],
            "sql, a count by year": ["sql", counting],
            "export": ["export", "-o", self.work / "export.jsonl"],
            "backup": ["backup", backup],
            "erase one document": ["erase", "--document", self.size - 1, "--yes"],
        }.items():
            report(f"verbale {name}", timed(*VERBALE, command, self.project, *arguments))

    def peers(self) -> None:
        """Each with Italian stemming, on the texts alone, once they are in memory."""
        import bm25s
        import Stemmer
        import tantivy

        texts, started = [document.text for document in verbale.read(self._articles("texts"))], time.perf_counter()
        shutil.rmtree(folder := self.work / "tantivy", ignore_errors=True)
        folder.mkdir()
        schema = tantivy.SchemaBuilder().add_text_field("text", stored=True, tokenizer_name="it").build()
        index, filters = tantivy.Index(schema, str(folder)), tantivy.Filter
        analyser = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple()).filter(filters.lowercase())
        index.register_tokenizer(
            "it", analyser.filter(filters.stopword("italian")).filter(filters.stemmer("italian")).build()
        )
        writer = index.writer()
        for text in texts:
            writer.add_document(tantivy.Document(text=text))
        writer.commit()
        writer.wait_merging_threads()
        index.reload()
        report("tantivy: index", f"{len(texts) / (time.perf_counter() - started):,.0f} articles/s")
        searcher = index.searcher()

        def with_snippets(text: object) -> object:
            query = index.parse_query_lenient(text, ["text"])[0]
            snippets = tantivy.SnippetGenerator.create(searcher, query, schema, "text")
            return [snippets.snippet_from_doc(searcher.doc(at)) for _, at in searcher.search(query, 10).hits]

        report("tantivy: search, count and snippets", latencies(with_snippets, self._queries()))

        options = {"stopwords": "it", "stemmer": Stemmer.Stemmer("italian"), "show_progress": False}
        started, ranker = time.perf_counter(), bm25s.BM25()
        ranker.index(bm25s.tokenize(texts, **options), show_progress=False)
        report("bm25s: index", f"{len(texts) / (time.perf_counter() - started):,.0f} articles/s")
        best = {"k": 10, "show_progress": False}
        ranked = latencies(lambda query: ranker.retrieve(bm25s.tokenize(query, **options), **best), self._queries())
        report("bm25s: ranking only", ranked)

    def _pool(self) -> Path:
        """A project of the distinct articles, extracted."""
        if not (pool := self.work / "pool").exists():
            timed(*VERBALE, "add", pool, self.data / "dice/pool.jsonl")
            report("the pool: run", timed(*VERBALE, "run", pool, "--model", self.model, "--embedder", "none"))
        return pool

    def _articles(self, name: str) -> Path:
        """The pool, repeated under new ids and dates."""
        if not (path := self.work / f"{name}-{self.size}.jsonl").exists():
            with verbale.Project(self._pool()) as pool:
                kinds = {"texts": lambda each: verbale.Document(each.id, each.text), "linked": with_names}
                articles = [kinds.get(name, replace)(each) for each in pool.documents.stream()]
            days = (str(date(2015, 1, 1) + timedelta(number * 3650 // self.size)) for number in range(self.size))
            repeated = enumerate(zip(cycle(articles), days))
            verbale.write((replace(each, id=str(n), meta={"date": day}) for n, (each, day) in repeated), path)
        return path

    def _copy_vectors(self) -> None:
        """Only the first articles are embedded. The rest get their vectors in turn, which cost the same to search."""
        if not (first := self.work / "embedded").exists():
            verbale.add(first, islice(verbale.read(self.data / "dice/pool.jsonl"), EMBEDDED))
            report(f"run, embedding {EMBEDDED:,} articles", timed(*VERBALE, "run", first))
        with verbale.Project(first) as pool, verbale.Project(self.project) as project:
            rows = pool.database.rows(tables.vectors.select().order_by(tables.vectors.c.document))
            vectors = cycle(Embedded(row.passages, row.vectors) for row in rows)
            task = Embedding(project.database, load_settings(project.database))
            for batch in task.pending():
                task.save({key: next(vectors) for key, _ in batch})

    def _openings(self, lengths: range) -> Iterator[str]:
        """Runs of words from articles that are not in the project."""
        rng = random.Random(0)
        for document in islice(cycle(verbale.read(self.data / "dice/validation.jsonl")), QUERIES):
            words, length = re.findall(r"\w+", document.text), rng.choice(lengths)
            start = rng.randrange(len(words) - length)
            yield " ".join(words[start : start + length])

    def _queries(self) -> list[str]:
        return list(self._openings(range(2, 11)))

    def _phrases(self) -> list[str]:
        return [f'"{words}"' for words in self._openings(range(2, 5))]

    @contextmanager
    def _server(self) -> Iterator[httpx2.Client]:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        with subprocess.Popen([*VERBALE, "serve", self.project, "--port", str(port)]) as server:
            try:
                with httpx2.Client(base_url=f"http://127.0.0.1:{port}/api", timeout=60, trust_env=False) as client:
                    for _ in range(100):
                        with suppress(httpx2.ConnectError):
                            client.get("/collections")
                            break
                        time.sleep(0.1)
                    yield client
            finally:
                server.terminate()


if __name__ == "__main__":
    parts = [name for name in vars(Benchmarks) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all if none is given")
    parser.add_argument("--model", type=Path, required=True)
    parser.add_argument("--work", type=Path, default=Path("build/benchmarks"))
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--postgresql", metavar="URL")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    benchmarks = Benchmarks(given.data, given.work, given.model, given.size, given.postgresql)
    for part in given.parts or parts:
        getattr(benchmarks, part)()
