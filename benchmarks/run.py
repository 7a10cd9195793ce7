"""Reproduces the figures in docs/benchmarks.md.

    python benchmarks/run.py DATA [PART...] [--work FOLDER] [--spacy-python PYTHON]

DATA holds the folders `dice` and `kind`. Models are kept in the work folder, and trained only if they are not there.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import verbale
from verbale.core.labels import labels_of, value_text

HERE = Path(__file__).parent
VERBALE = (sys.executable, "-m", "verbale", "--quiet")


class Usage(NamedTuple):
    seconds: float
    gigabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.gigabytes:.2f} GB"


def gigabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def timed(*command: object) -> Usage:
    """The wall time and peak memory of a whole process."""
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(map(str, command))}")
    return Usage(time.perf_counter() - started, gigabytes(usage))


def report(name: str, result: object) -> None:
    print(f"{name:<44} {result}", flush=True)


def figures(gold: Path, predicted: Path | list[verbale.Document]) -> str:
    micro = verbale.score(gold, predicted).micro
    metrics = {name: getattr(micro, name.lower()) for name in ("EM", "PM", "LS", "Strict")}
    return ", ".join(f"{name} {m.f1:.1f} ({m.low:.1f}-{m.high:.1f})" for name, m in metrics.items() if m)


def count(path: Path) -> int:
    with path.open("rb") as lines:
        return sum(1 for _ in lines)


class Benchmarks:
    def __init__(self, data: Path, work: Path, spacy_python: str | None) -> None:
        self.data, self.work, self.spacy_python = data, work, spacy_python
        self.few, validation, self.test, self.pool = (
            data / "dice" / f"{name}.jsonl" for name in ("example", "validation", "test", "pool")
        )
        theft = ["--schema", "theft"]
        self.recipes = {
            "accurate": [self.few, validation, *theft],
            "fast": [self.few, validation, *theft, "--preset", "fast", "--unlabelled", self.pool],
            "few": [self.few, *theft],
            "few-adapted": [self.few, *theft, "--unlabelled", self.pool],
            "entities": [data / "kind" / "wikinews_train.jsonl", "--minutes", 3],
        }
        self.output = work / "output.jsonl"
        work.mkdir(parents=True, exist_ok=True)

    def baselines(self) -> None:
        """Checks the metrics against published figures."""
        report("predicting nothing", figures(self.test, []))
        replies = self.data / "dice" / "llm-outputs" / "mixtral-8x7b-2shot-a.jsonl"
        report("Mixtral 8x7B, 2-shot, just parsed", figures(self.test, list(parsed_replies(replies))))

    def accurate(self) -> None:
        """Always trains, to compare the model with its own weights before quantisation."""
        script = HERE / "unquantised.py", self.work / "accurate", self.test, self.output, *self.recipes["accurate"][:2]
        report("accurate: training", subprocess.check_output([sys.executable, *script], text=True).strip())
        report("accurate: test.jsonl, PyTorch fp32", figures(self.test, self.output))
        self._quality("accurate", self.test)

    def fast(self) -> None:
        self._quality("fast", self.test)

    def few_examples(self) -> None:
        self._quality("few", self.test)

    def adaptation(self) -> None:
        self._quality("few-adapted", self.test)

    def entities(self) -> None:
        self._quality("entities", self.data / "kind" / "wikinews_dev.jsonl")

    def speed(self) -> None:
        """Whole processes, start-up included."""
        articles = self._articles(1_000)
        self._rate("accurate, 1,000 articles", articles, *self._extraction("accurate", articles))
        self._rate("fast, the pool", self.pool, *self._extraction("fast", self.pool))
        for suffix in ("csv", "xlsx", "html"):
            self._rate(f"fast, the pool, to {suffix}", self.pool, *self._extraction("fast", self.pool, suffix))
        code = "import sys, verbale\nfor document in verbale.extract(*sys.argv[1:]): pass"
        self._rate("fast, the pool, from Python", self.pool, sys.executable, "-c", code, self.pool, self._model("fast"))

    def peers(self) -> None:
        script, articles = HERE / "peers.py", self._articles(150)
        for name, *model in (["transformers"], ["verbale", self._model("accurate")]):
            rate = subprocess.check_output([sys.executable, script, name, articles, *model], text=True)
            report(f"{name}, 150 articles, once loaded", f"{rate.strip()} articles/s")
        if self.spacy_python:
            self._rate("spaCy NER, the pool", self.pool, self.spacy_python, script, "spacy", self.pool)
        else:
            report("spaCy NER", "not run: give --spacy-python")

    def start_up(self) -> None:
        commands = {f"{name}, one article": self._extraction(name, self._articles(1)) for name in ("accurate", "fast")}
        for name, command in {"--help": (*VERBALE, "--help"), **commands}.items():
            report(name, f"{statistics.median(timed(*command).seconds for _ in range(5)):.2f} s")
        report("demo", timed(*VERBALE, "demo", "-o", self.work / "demo"))

    def memory(self) -> None:
        for size in (1_000, 100_000):
            report(f"fast, {size:,} articles", timed(*self._extraction("fast", self._articles(size))))

    def _model(self, name: str) -> Path:
        if not (self.work / name).exists():
            report(f"{name}: training", timed(*VERBALE, "train", *self.recipes[name], "-o", self.work / name))
        return self.work / name

    def _extraction(self, model: str, articles: Path, suffix: str = "jsonl") -> tuple[object, ...]:
        return *VERBALE, "extract", articles, "--model", self._model(model), "-o", self.output.with_suffix(f".{suffix}")

    def _quality(self, model: str, gold: Path) -> None:
        timed(*self._extraction(model, gold))
        report(f"{model}: {gold.name}", figures(gold, self.output))
        expected = json.loads((self._model(model) / "model.json").read_bytes())["training"]["quality"]["micro"]
        report(f"{model}: expected from held-out", ", ".join(f"{name} {m['f1']:.1f}" for name, m in expected.items()))
        report(f"{model}: calibration error", f"{calibration_error(gold, self.output, self._model(model)):.3f}")

    def _rate(self, name: str, articles: Path, *command: object) -> None:
        usage = timed(*command)
        report(name, f"{count(articles) / usage.seconds:.1f} articles/s, {usage}")

    def _articles(self, size: int) -> Path:
        """The pool's first articles, repeated under new ids if there are too few."""
        path = self.work / f"articles-{size}.jsonl"
        texts = islice(cycle(document.text for document in verbale.read(self.pool)), size)
        verbale.write((verbale.Document(str(number), text) for number, text in enumerate(texts)), path)
        return path


def parsed_replies(path: Path) -> Iterator[verbale.Document]:
    """Each reply's first JSON object. A missing outer brace is supplied; nothing else is repaired or grounded."""

    def strings(value: object) -> list[str]:
        return [string for item in value for string in strings(item)] if isinstance(value, list) else [str(value)]

    for line in path.read_text(encoding="utf-8").splitlines():
        reply = json.loads(line)
        text, roles = reply["completion"].strip(), {}
        with suppress(ValueError):
            roles, _ = json.JSONDecoder().raw_decode(("" if text.startswith("{") else "{") + text + "}")
        lists = {role: items if isinstance(items, list) else [items] for role, items in roles.items() if items}
        annotation = {role: [strings(item) for item in items] for role, items in lists.items()}
        yield verbale.Document(reply["id"], "", annotation=annotation)


def calibration_error(gold: Path, predicted: Path, model: Path) -> float:
    """The mean gap between the values' confidence and the share of them that are right, over ten bins."""
    schema, bins = verbale.load_schema(model / "schema.yaml"), [[] for _ in range(11)]
    for reference, prediction in zip(verbale.read(gold), verbale.read(predicted), strict=True):
        wanted = labels_of(reference, schema)
        for heading, fillers in labels_of(prediction, schema).items():
            right = {value_text(value).lower() for filler in wanted[heading] for value in filler}
            for span in (span for filler in fillers for span in filler):
                bins[int(span.score * 10)].append(span.score - (span.text.lower() in right))
    return sum(abs(sum(gaps)) for gaps in bins) / sum(map(len, bins))


if __name__ == "__main__":
    parts = [name for name in vars(Benchmarks) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all if none is given")
    parser.add_argument("--work", type=Path, default=Path("build/benchmarks"))
    parser.add_argument("--spacy-python", help="a Python that has spaCy and it_core_news_md")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    benchmarks = Benchmarks(arguments.data, arguments.work, arguments.spacy_python)
    for part in arguments.parts or parts:
        getattr(benchmarks, part)()
