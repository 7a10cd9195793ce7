"""Reproduces the figures on LLM replies in docs/benchmarks.md. No LLM runs: the replies are the published ones.

    python benchmarks/llm.py DATA [PART...] [--split validation] [--work FOLDER] [--langextract-python PYTHON]

DATA holds the folder `dice`.
"""

import argparse
import json
import statistics
import subprocess
from collections import Counter
from contextlib import suppress
from itertools import product
from pathlib import Path

from aligner import fastest
from run import figures, parsed_replies, report

import verbale
from verbale.api.teams import load_replies
from verbale.core.labels import labels_of, value_text
from verbale.core.schema import EventType, Role
from verbale.grounding import Grounder
from verbale.prompting.repair import ReplyReader
from verbale.scoring import normalise


class Benchmarks:
    def __init__(self, data: Path, split: str, work: Path, langextract_python: str | None) -> None:
        dice, self.work, self.langextract_python = data / "dice", work, langextract_python
        self.few, self.validation, self.gold = (dice / f"{name}.jsonl" for name in ("example", "validation", split))
        self.two_shot, self.zero_shot = (sorted(dice.glob(f"llm-outputs/*-{shots}shot*")) for shots in (2, 0))
        self.schema = verbale.load_schema("theft")
        self.texts = [verbale.Document(document.id, document.text) for document in verbale.read(self.gold)]

    def single(self) -> None:
        """Each run merely parsed, then repaired and grounded without and with the 10 examples."""
        rows = []
        for path in self.two_shot:
            ids = {document.id for document in self.texts}
            parsed = [document for document in parsed_replies(path) if document.id in ids]
            results = parsed, self._extract(replies=path), self._extract(replies=path, examples=self.few)
            rows.append([verbale.score(self.gold, result, schema=self.schema).micro.em.f1 for result in results])
            report(f"{path.stem}: EM", ", ".join(f"{em:.1f}" for em in rows[-1]))
        report("mean", ", ".join(f"{statistics.mean(column):.1f}" for column in zip(*rows, strict=True)))

    def repairs(self) -> None:
        for path in self.two_shot + self.zero_shot:
            found = self._extract(replies=path)
            kinds = Counter(kind for document in found for kind in document.repairs)
            report(path.stem, f"{sum(document.failed for document in found)} failed; {dict(sorted(kinds.items()))}")

    def vote(self) -> None:
        variants = {"no examples": {}, "10 examples": {"examples": self.few}}
        for name, options in variants.items():
            report(f"vote, {name}", figures(self.gold, self._extract(replies=self.two_shot, **options)))

    def student(self) -> None:
        """It learns from the validation articles, so only the test split is a fair measure."""
        folder = self.work / "student"
        if not folder.exists():
            texts = [verbale.Document(document.id, document.text) for document in verbale.read(self.validation)]
            verbale.distil(texts, folder, schema=self.schema, replies=self.two_shot, examples=self.few)
        report("student", figures(self.gold, list(verbale.extract(self.texts, folder))))

    def aligner(self) -> None:
        """Both get the same repaired strings. A span is right if it is a gold string of its role."""
        if not self.langextract_python:
            return report("langextract", "not run: give --langextract-python")
        read, gold = ReplyReader(self.schema), list(verbale.read(self.gold))
        cases = []
        for replies, document in product(map(load_replies, self.two_shot), gold):
            with suppress(verbale.VerbaleError):  # it is cut off
                cases.append((document, read(replies[document.id].text).strings))

        def values(document: verbale.Document) -> list[tuple[str, str]]:
            labels = labels_of(document, self.schema)
            return [(role, value_text(value)) for role in labels for filler in labels[role] for value in filler]

        def summary(seconds: float, found: list) -> str:
            wanted, given = (
                {(case, role, normalise(string, "it")) for case, pairs in enumerate(side) for role, string in pairs}
                for side in ([values(document) for document, _ in cases], found)
            )
            return f"{len(cases) / seconds:.0f} replies/s, {len(wanted & given)} right spans of {len(given)}"

        command = [self.langextract_python, Path(__file__).with_name("aligner.py")]
        given = json.dumps([(document.text, strings) for document, strings in cases])
        report("langextract", summary(*json.loads(subprocess.check_output(command, input=given, text=True))))
        plain = {role: Role(fillers=label.fillers) for role, label in self.schema.labels().items()}
        bare = verbale.Schema("plain", "it", events={"theft": EventType(plain)})
        grounders = {"no conventions": Grounder(bare), "theft": Grounder(self.schema, list(verbale.read(self.few)))}
        for name, ground in grounders.items():
            seconds, found = fastest(lambda ground=ground: [ground(*case) for case in cases])
            report(f"Verbale, {name}", summary(seconds, list(map(values, found))))

    def _extract(self, **options: object) -> list[verbale.Document]:
        return list(verbale.extract(self.texts, schema=self.schema, **options))


if __name__ == "__main__":
    parts = [name for name in vars(Benchmarks) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all if none is given")
    parser.add_argument("--split", choices=["test", "validation"], default="test")
    parser.add_argument("--work", type=Path, default=Path("build/benchmarks"))
    parser.add_argument("--langextract-python", help="a Python that has langextract")
    given = parser.parse_args()
    benchmarks = Benchmarks(given.data, given.split, given.work, given.langextract_python)
    for part in given.parts or parts:
        getattr(benchmarks, part)()
