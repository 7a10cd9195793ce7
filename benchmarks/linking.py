"""Reproduces the figures on linking in docs/benchmarks.md.

    python benchmarks/linking.py DATA [PART...] [--lines odd] [--entities 1000000]

DATA holds the folders `eneide` and `bc5cdr`. Lines are counted from 0. The weights were set on the even lines of the
dev files, so the figures are those of the odd lines.
"""

import argparse
import itertools
import random
import resource
import tempfile
import time
from collections import Counter
from pathlib import Path

import msgspec
import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_matrix

import verbale
from verbale.api.linking import entries_in
from verbale.core.entries import Entry

CORPORA = {
    "Moro": ("eneide/moro_dev.jsonl", "eneide/kb.jsonl"),
    "Zibaldone": ("eneide/zibaldone_dev.jsonl", "eneide/kb.jsonl"),
    "BC5CDR chemicals": ("bc5cdr/dev.jsonl", "bc5cdr/kb_chemicals_from_train.jsonl"),
}
LINES = {"even": slice(0, None, 2), "odd": slice(1, None, 2), "all": slice(None)}


def report(name, result):
    print(f"{name:<44} {result}", flush=True)


def trigram_baseline(documents, entries, threshold):
    """The nearest name by TF-IDF over character trigrams. Below the threshold, equal strings form a new entity."""
    names = [(entry.id, name) for entry in entries for name in (entry.name, *entry.aliases)]
    texts = [name for _, name in names] + [mention.text for each in documents for mention in each.mentions]
    grams = [Counter(f" {text.lower()} "[at : at + 3] for at in range(len(text))) for text in texts]
    spread = Counter(gram for each in grams[: len(names)] for gram in each)
    column = {gram: at for at, gram in enumerate({gram: None for each in grams for gram in each})}
    cells = [
        (count * (1 + np.log((1 + len(names)) / (1 + spread[gram]))), row, column[gram])
        for row, each in enumerate(grams)
        for gram, count in each.items()
    ]
    values, *places = zip(*cells, strict=True)
    matrix = csr_matrix((values, places))
    matrix = csr_matrix(matrix.multiply(1 / np.sqrt(matrix.power(2).sum(axis=1))))
    rows = iter((matrix[len(names) :] @ matrix[: len(names)].T).toarray())

    def linked(mention):
        row = next(rows)
        entity = names[row.argmax()][0] if row.max() >= threshold else f"new:{mention.text.lower()}"
        return replace(mention, entity=entity)

    return [replace(each, mentions=list(map(linked, each.mentions))) for each in documents]


class Benchmarks:
    def __init__(self, data: Path, lines: str, entities: int) -> None:
        self.data, self.lines, self.entities = data, lines, entities

    def accuracy(self) -> None:
        """The baseline's threshold is tuned for each corpus, on the even lines."""
        eneide = Counter()
        for corpus in CORPORA:
            (gold, entries), (tuning, _) = self._load(corpus, self.lines), self._load(corpus, "even")
            threshold = max(
                (0.5, 0.6, 0.7, 0.8, 0.9, 0.99),
                key=lambda each: self._score(tuning, trigram_baseline(tuning, entries, each), entries).all.link_or_nil,
            )
            results = {"Verbale": verbale.link(gold, entries), "trigrams": trigram_baseline(gold, entries, threshold)}
            for system, predicted in results.items():
                scores = self._score(gold, predicted, entries)
                self._report(f"{corpus}, {system}", scores)
                if "eneide" in CORPORA[corpus][0]:
                    eneide.update({system: scores.all.link_or_nil * scores.all.mentions})
            eneide.update(mentions=scores.all.mentions * ("eneide" in CORPORA[corpus][0]))
        for system in results:
            report(f"ENEIDE, {system}", f"link-or-NIL {eneide[system] / eneide['mentions']:.1f}")

    def batches(self) -> None:
        """In the order of `meta.batch`."""
        gold, entries = self._load("BC5CDR chemicals", self.lines)
        gold.sort(key=lambda document: document.meta["batch"])
        scores = self._score(gold, verbale.link(gold, entries), entries)
        self._report("BC5CDR chemicals, by batch", scores)
        for measure in ("link_or_nil", "incremental"):
            report(f"  {measure}", " ".join(f"{getattr(each, measure):.1f}" for each in scores.batches.values()))
        last = [document for document in gold if document.meta["batch"] == gold[-1].meta["batch"]]
        alone = self._score(last, verbale.link(last, entries), entries)
        report("  last batch with no earlier ones", f"link-or-NIL {alone.all.link_or_nil:.1f}")

    def calibration(self) -> None:
        bins = {}
        for corpus in CORPORA:
            gold, entries = self._load(corpus, self.lines)
            known = {entry.id for entry in entries}
            for wanted, given in zip(gold, verbale.link(gold, entries), strict=True):
                for one, other in zip(wanted.mentions, given.mentions, strict=True):
                    details = {"probability": 0} | other.meta["link"]
                    is_right = one.entity == other.entity if one.entity in known else other.entity not in known
                    band = f"probability from {min(int(details['probability'] * 5), 4) / 5}"
                    for key in (
                        band if other.entity else "waiting",
                        "doubtful" if "doubts" in details else "not doubtful",
                    ):
                        bins.setdefault(key, []).append((details["probability"], is_right))
        for key, cases in sorted(bins.items()):
            report(key, "{:,} mentions, mean {:.2f}, right {:.2f}".format(len(cases), *np.mean(cases, axis=0)))

    def learning(self) -> None:
        """The links of the even lines stand in for people's decisions."""
        for corpus in CORPORA:
            (decided, entries), (gold, _) = self._load(corpus, "even"), self._load(corpus, "odd")
            blank = [replace(d, mentions=[replace(m, entity=None) for m in d.mentions]) for d in gold]
            predicted = list(verbale.link(decided + blank, entries, keep_links=True))[len(decided) :]
            self._report(f"{corpus}, after decisions", self._score(gold, predicted, entries))

    def speed(self) -> None:
        """Invented people, places and firms, whose words follow Zipf's law. Times are CPU time."""
        rng = random.Random(0)
        syllables = [a + b for a in [*"bcdfglmnprstvz", "br", "tr", "ss", "ll"] for b in "aeiou"]

        def words(count):
            pool = ["".join(rng.choices(syllables, k=rng.randint(2, 4))).title() for _ in range(count)]
            weights = list(itertools.accumulate(1 / (rank + 10) for rank in range(count)))
            return lambda: rng.choices(pool, cum_weights=weights)[0]

        first, last, common = words(5_000), words(self.entities // 2), words(20_000)

        def entry(number):
            type = rng.choice(["PER", "PER", "LOC", "ORG"])
            name = {"PER": f"{first()} {last()}", "LOC": last(), "ORG": f"{common()} {last()} di {last()}"}[type]
            aliases = [f"{first()} {name}"] * (number % 2)
            return Entry(f"Q{number}", name, aliases, " ".join(common() for _ in range(4)).lower(), type)

        def document(number):
            text, mentions = "", []
            for each in rng.choices(sample, k=10):
                name = rng.choice(
                    [each.name] * 2 + [each.name.split()[-1], each.name[:-2] + "x", f"{first()} {last()}"]
                )
                mentions.append(verbale.Mention(name, len(text), len(text) + len(name), type=each.type))
                text += f"{name} {' '.join(common() for _ in range(15)).lower()}. "
            return verbale.Document(str(number), text, mentions=mentions)

        with tempfile.TemporaryDirectory() as folder:
            path, sample = Path(folder, "kb.jsonl"), []
            with path.open("wb") as file:
                for number in range(self.entities):
                    file.write(msgspec.json.encode(made := entry(number)) + b"\n")
                    sample += [made] * (number % 20 == 0)
            documents, start = list(map(document, range(1_000))), time.process_time()
            linked, loaded = verbale.link(documents, path), time.process_time()
            mentions = sum(len(each.mentions) for each in linked)
        report(f"loading {self.entities:,} entities", f"{loaded - start:.0f} s")
        report("linking", f"{mentions / (time.process_time() - loaded):,.0f} mentions a second")
        report("peak memory", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.2f} GB")

    def _load(self, corpus, lines):
        path, kb = CORPORA[corpus]
        documents = list(verbale.read(self.data / path))[LINES[lines]]
        for document in documents:
            document.mentions = [mention for mention in document.mentions if mention.type != "Disease"]
        return documents, list(entries_in(self.data / kb))

    def _score(self, gold, predicted, entries):
        return verbale.score(gold, predicted, kb=entries).linking

    def _report(self, name, scores):
        figures = {"link-or-NIL": scores.all.link_or_nil, "incremental": scores.all.incremental}
        figures |= {kind: each.incremental for kind, each in scores.kinds.items()} | {"R@10": scores.recall_at[10]}
        figures |= {name: each.f1 for name, each in scores.metrics.items() if name != "end_to_end"}
        report(f"{name} ({scores.all.mentions:,})", ", ".join(f"{key} {value:.1f}" for key, value in figures.items()))


if __name__ == "__main__":
    parts = [name for name in vars(Benchmarks) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--lines", choices=LINES, default="odd")
    parser.add_argument("--entities", type=int, default=1_000_000)
    options = parser.parse_args()
    benchmarks = Benchmarks(options.data, options.lines, options.entities)
    for part in options.parts or parts:
        getattr(benchmarks, part)()
