"""Relevance on DICE beside a TF-IDF SVM, and the speed of finding copies. The SVM needs scikit-learn.

Usage: python benchmarks/triage.py relevance|copies DICE_FOLDER
"""

import json
import sys
import time
from pathlib import Path

import numpy as np

import verbale

RELEVANT = "single theft"


def figures(kept, truths):
    hits = (kept & truths).sum()
    precision, recall = hits / kept.sum(), hits / truths.sum()
    return f"P {100 * precision:.1f}  R {100 * recall:.1f}  F1 {200 * hits / (kept.sum() + truths.sum()):.1f}"


def relevance(data):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    files = [data / f"relevance-{split}.jsonl" for split in ("train", "test")]
    train, test = ([json.loads(line) for line in file.open()] for file in files)
    truths = np.array([row["label"] == RELEVANT for row in test])
    for weights in None, "balanced":
        svm = make_pipeline(TfidfVectorizer(), LinearSVC(class_weight=weights))
        svm.fit([row["text"] for row in train], [row["label"] == RELEVANT for row in train])
        print(f"SVM, class weights {weights}:", figures(svm.predict([row["text"] for row in test]), truths))
    found = list(verbale.triage(files[1], examples=files[0], relevant=[RELEVANT]))
    print("Verbale, relevance 0.5:", figures(np.array([each.meta["relevance"] >= 0.5 for each in found]), truths))
    print("Verbale, recall 0.95:", figures(np.array(["set_aside" not in each.meta for each in found]), truths))


def copies(data):
    documents, started = list(verbale.read(data / "pool.jsonl")), time.perf_counter()
    found = sum("copy_of" in each.meta for each in verbale.triage(documents))
    print(f"{found} copies in {len(documents)}: {len(documents) / (time.perf_counter() - started):.0f} a second")


if __name__ == "__main__":
    {"relevance": relevance, "copies": copies}[sys.argv[1]](Path(sys.argv[2]))
