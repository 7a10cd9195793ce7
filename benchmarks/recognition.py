"""Reproduces the figures for recognition in docs/benchmarks.md.

    python benchmarks/recognition.py DATA [PART...] [--work FOLDER] [--spacy-python PYTHON]

DATA holds the folders `kind`, `ner_en_open`, `bc5cdr`, `e3c` and `dice`. Models are trained only if they are not in the
work folder.
"""

import argparse
import json
import resource
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path

from msgspec.structs import replace
from run import HERE, VERBALE, report, timed

import verbale

PARTS = ("built_in", "other_italian", "english", "pharma", "kind_trained", "bc5cdr_trained", "speed")
NAMES = {name: name for name in ("PER", "LOC", "ORG")}


def retyped(documents: Iterable[verbale.Document], types: Mapping[str, str]) -> list[verbale.Document]:
    """With only the mentions of some types, under new names."""
    return [
        replace(d, mentions=[replace(m, type=types[m.type]) for m in d.mentions or [] if m.type in types], unchecked=[])
        for d in documents
    ]


class Benchmarks:
    def __init__(self, data: Path, work: Path, spacy_python: str | None) -> None:
        self.data, self.work, self.spacy_python = data, work, spacy_python
        work.mkdir(parents=True, exist_ok=True)

    def built_in(self) -> None:
        self._quality("kind/wikinews_dev", ["--schema", "entities"], NAMES)

    def other_italian(self) -> None:
        for part in ("fiction", "degasperi"):
            self._quality(f"kind/{part}_dev", ["--schema", "entities"], NAMES)

    def english(self) -> None:
        self._quality("ner_en_open/uner_ewt_test", ["--schema", "entities"], NAMES)

    def pharma(self) -> None:
        """The corpus does not tell symptoms from diseases, and has no type for drugs."""
        types = dict.fromkeys(("DISEASE", "SYMPTOM", "CLINENTITY"), "disorder")
        self._quality("e3c/it_test", ["--schema", "pharma"], types | dict.fromkeys(("BODY_PART", "BODYPART"), "body"))

    def kind_trained(self) -> None:
        self._quality("kind/wikinews_dev", self._model("kind/wikinews_train", "--epochs", 2), NAMES)

    def bc5cdr_trained(self) -> None:
        model = self._model("bc5cdr/train", "--epochs", 3)
        self._quality("bc5cdr/dev", model, {name: name for name in ("Chemical", "Disease")})

    def speed(self) -> None:
        """Whole processes, start-up included, on 1,000 articles."""
        with (self.data / "dice" / "pool.jsonl").open("rb") as pool:
            (articles := self.work / "articles.jsonl").write_bytes(b"".join(islice(pool, 1_000)))
        extract = *VERBALE, "extract", articles, "--schema", "entities", "-o", self.work / "speed.jsonl"
        self._run("built-in", *extract)
        self._run("no network", *extract, "--recogniser", "none")
        if self.spacy_python:
            self._run("spaCy", self.spacy_python, HERE / "peers.py", "spacy", articles)

    def _model(self, examples: str, *options: object) -> list[object]:
        if not (folder := self.work / examples.replace("/", "-")).exists():
            source = self.data / f"{examples}.jsonl"
            self._run(f"{examples}: training", *VERBALE, "train", source, *options, "--minutes", 240, "-o", folder)
            quality = json.loads((folder / "model.json").read_bytes())["training"]["quality"]
            report(f"{examples}: F1 expected", f"{quality['micro']['strict']['f1']:.1f}")
        return ["--model", folder]

    def _quality(self, split: str, options: list[object], types: Mapping[str, str]) -> None:
        gold, output = self.data / f"{split}.jsonl", self.work / f"{split.replace('/', '-')}{options[0]}.jsonl"
        self._run(f"{split}: extracting", *VERBALE, "extract", gold, *options, "-o", output)
        scores = verbale.score(*(retyped(verbale.read(side), types) for side in (gold, output)))
        for name, m in [*scores.spans.items(), *((label, own.strict) for label, own in scores.labels.items())]:
            report(
                f"{split}: {name}", f"P {m.precision:.1f}, R {m.recall:.1f}, F1 {m.f1:.1f} ({m.low:.1f}-{m.high:.1f})"
            )

    def _run(self, name: str, *command: object) -> None:
        before, usage = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), timed(*command)
        report(name, f"{usage}, {sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before:.1f} s of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"Some of: {', '.join(PARTS)}.")
    parser.add_argument("--work", type=Path, default=Path("build/benchmarks"))
    parser.add_argument("--spacy-python")
    given = parser.parse_args()
    for name in given.parts or PARTS:
        getattr(Benchmarks(given.data, given.work, given.spacy_python), name)()
