"""MUC-4: several events in a document, by slot F1.

    python benchmarks/events.py MUC4_FOLDER MODEL

MODEL is trained on train.jsonl, with no schema and the default options, if it does not exist.
"""

import sys
import time
from pathlib import Path

import verbale

if __name__ == "__main__":
    data, folder = map(Path, sys.argv[1:3])
    model = verbale.Model(folder) if folder.exists() else verbale.train(data / "train.jsonl", folder)
    gold = list(verbale.read(data / "dev.jsonl"))
    started = time.perf_counter()
    found = list(verbale.extract([verbale.Document(each.id, each.text, each.meta) for each in gold], model))
    print(f"{len(gold) / (time.perf_counter() - started):.1f} documents a second")
    for name, metric in verbale.score(gold, found).slots.items():
        interval = f"{metric.low:.1f}-{metric.high:.1f}"
        print(f"{name:12}F1 {metric.f1:.1f} ({interval}; P {metric.precision:.1f}, R {metric.recall:.1f})")
    for title, documents in {"Gold": gold, "Found": found}.items():
        counts = [len(each.events) for each in documents]
        print(f"{title}: {sum(counts)} events; none in {counts.count(0)} documents, one in {counts.count(1)}")
    quiet = [not own.events for each, own in zip(gold, found, strict=True) if not each.events]
    print(f"No event found in {sum(quiet)} of the {len(quiet)} documents that have none")
