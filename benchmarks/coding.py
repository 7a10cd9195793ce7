"""Reproduces the figures on coding in docs/benchmarks.md.

    python benchmarks/coding.py DATA [dev|cross-validation|speed]

DATA holds the folder `gvc`. The signs and their penalties were chosen by cross-validation on `train.jsonl`.
"""

import argparse
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

import verbale
from verbale.core.records import Document
from verbale.scoring.variables import ValueScores

FOLDS = 5


def coded(examples: list[Document], texts: list[Document]) -> list[Document]:
    """The model sees each text with its title and date alone."""
    bare = [Document(each.id, each.text, {key: each.meta.get(key) for key in ("title", "date")}) for each in texts]
    with tempfile.TemporaryDirectory() as folder:
        return list(verbale.extract(bare, verbale.train(examples, folder)))


def without_learned_zeros(document: Document) -> Document:
    events = []
    for event in document.events or []:
        kept = {name: v for name, v in event.values.items() if v != 0 or event.details[name].origin != "derived"}
        events.append(replace(event, values=kept))
    return replace(document, events=events)


def show(title: str, scores: ValueScores) -> None:
    print(f"\n{title}")
    for row in filter(None, scores.rows()):
        print(f"{row[0]:28}", *(f"{cell:>12}" for cell in row[1:] if cell))


def report(gold: list[Document], found: list[Document]) -> None:
    show("As coded", verbale.score(gold, found).values)
    show(
        "With the zeros that no text states left unknown", verbale.score(gold, map(without_learned_zeros, found)).values
    )


def dev(data: Path) -> None:
    gold = list(verbale.read(data / "gvc/dev.jsonl"))
    report(gold, coded(list(verbale.read(data / "gvc/train.jsonl")), gold))


def cross_validation(data: Path) -> None:
    gold = list(verbale.read(data / "gvc/train.jsonl"))
    folds = {id: at % FOLDS for at, id in enumerate(dict.fromkeys(each.meta["incident_id"] for each in gold))}
    found = []
    for fold in range(FOLDS):
        held = [each for each in gold if folds[each.meta["incident_id"]] == fold]
        found += coded([each for each in gold if folds[each.meta["incident_id"]] != fold], held)
    report(gold, found)


def speed(data: Path) -> None:
    documents = list(verbale.read(data / "gvc/train.jsonl"))
    verbale.locate("Carpi")  # builds the gazetteer's index, if this is its first use
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        model = verbale.train(documents, folder)
        print(f"Training on {len(documents)} articles: {time.perf_counter() - started:.0f} s")
        for name, team in ("the model", verbale.Team.of(model)), ("keywords", verbale.Team.of(schema="incident")):
            started = time.perf_counter()
            print(f"Coding by {name}: {len(list(team(documents))) / (time.perf_counter() - started):.0f} articles/s")


if __name__ == "__main__":
    parts = {"dev": dev, "cross-validation": cross_validation, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", nargs="?", choices=parts, default="dev")
    arguments = parser.parse_args()
    parts[arguments.part](arguments.data)
