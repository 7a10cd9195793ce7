"""Reproduces the comparison of review orders in docs/benchmarks.md, and draws its plot.

    python benchmarks/review_order.py DATA [--seeds N] [--work FOLDER] [--plot FILE.svg]

DATA holds the folder `dice`. Gold labels stand in for the reviewer. Each seed starts from ten random articles of the
200 in `example` and `validation`; then a model is trained, the queue is ordered, more articles are reviewed, and so
on. Every model's predictions are kept in the work folder, so a run that was stopped goes on where it was.
"""

import argparse
import json
import random
import tempfile
from pathlib import Path

import numpy as np
from run import report

import verbale
from verbale.scoring import score_documents
from verbale.store.layers import from_layer, remarks_of
from verbale.store.reviewing.uncertainty import uncertainty

ENCODER, LAYERS, POSITIONS = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", 2, 258
SIZES = 10, 25, 50, 100
EPOCHS = {10: 16, 25: 9, 50: 6, 100: 4}
STYLES = {
    "uncertain": ("The most doubtful first", 'stroke="#2b50c7"'),
    "random": ("At random", 'stroke="#c2570c" stroke-dasharray="6 4"'),
}
TITLES = {
    "reporting half": "The model: strict F1 on 101 test articles",
    "database": "The database: strict F1 on its 200 articles",
}


class Experiment:
    def __init__(self, data: Path, work: Path) -> None:
        self.pool = list(verbale.read([data / "dice/example.jsonl", data / "dice/validation.jsonl"], schema="theft"))
        self.test = list(verbale.read(data / "dice/test.jsonl", schema="theft"))
        self.work = work
        work.mkdir(parents=True, exist_ok=True)

    def rounds(self, order, seed):
        """The reviewed articles, and what the model trained on them predicts, at each size."""
        waiting, reviewed = random.Random(seed).sample(self.pool, len(self.pool)), []
        for size in SIZES:
            reviewed, waiting = reviewed + waiting[: size - len(reviewed)], waiting[size - len(reviewed) :]
            predicted = self._predictions(reviewed, seed, f"{order if size > SIZES[0] else 'start'}-{size}-{seed}")
            yield reviewed, predicted
            if order == "uncertain":
                waiting.sort(key=lambda each: -uncertainty(_state(predicted[each.id])))

    def measures(self, order, seed):
        """At each size. The database is the pool: gold where it was reviewed, and the latest model's elsewhere."""
        return [
            {
                "deciding half": quality(self.test[::2], predicted),
                "reporting half": quality(self.test[1::2], predicted),
                "database": quality(self.pool, predicted | {each.id: each for each in reviewed}),
                "thousand characters read": sum(len(each.text) for each in reviewed) / 1000,
            }
            for reviewed, predicted in self.rounds(order, seed)
        ]

    def _predictions(self, reviewed, seed, name):
        if not (path := self.work / f"{name}.jsonl").exists():
            with tempfile.TemporaryDirectory() as folder:
                options = {"encoder": self._encoder(), "epochs": EPOCHS[len(reviewed)], "minutes": 600, "seed": seed}
                model = verbale.train(reviewed, folder, schema="theft", **options)
                texts = [verbale.Document(each.id, each.text) for each in self.pool + self.test]
                verbale.write(verbale.extract(texts, model, threads=1), path)
        return {each.id: each for each in verbale.read(path)}

    def _encoder(self):
        """Cut down for speed: its first layers, short windows, no dropout, and only the words of these articles."""
        if not (folder := self.work / "encoder").exists():
            import torch
            import transformers
            from tokenizers import Tokenizer

            changes = {"num_hidden_layers": LAYERS, "hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
            model = transformers.AutoModel.from_pretrained(ENCODER, **changes)
            whole = transformers.AutoTokenizer.from_pretrained(ENCODER)
            used = {id for each in self.pool + self.test for id in whole(each.text).input_ids}
            kept, description = sorted(used | {0, 1, 2, 3}), json.loads(whole.backend_tokenizer.to_str())
            description["model"]["vocab"] = [description["model"]["vocab"][id] for id in kept]
            description["added_tokens"] = [token for token in description["added_tokens"] if token["id"] <= 3]
            tokenizer = Tokenizer.from_str(json.dumps(description))
            transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, mask_token="<mask>").save_pretrained(
                folder
            )
            tables = model.embeddings
            for table, rows in (
                (tables.word_embeddings, [*kept, whole.mask_token_id]),
                (tables.position_embeddings, range(POSITIONS)),
            ):
                table.weight = torch.nn.Parameter(table.weight[list(rows)])
            model.config.update({"vocab_size": len(kept) + 1, "max_position_embeddings": POSITIONS})
            model.save_pretrained(folder)
        return folder


def quality(gold, predicted):
    schema = verbale.load_schema("theft")
    return score_documents(gold, [predicted[each.id] for each in gold], schema, resamples=0).micro.strict.f1


def plot(curves, path):
    """A panel for each measure: thin lines for the seeds, and a thick one for their mean."""
    parts = ['<rect width="860" height="340" fill="white"/>']
    for panel, (title, by_order) in enumerate(curves.items()):
        left, figures = 50 + 430 * panel, np.array(list(by_order.values()))
        step = 5 if np.ptp(figures) < 30 else 10
        low, high = step * int(figures.min() // step), step * int(figures.max() // step + 1)
        xs = left + 360 * np.array(SIZES) / SIZES[-1]

        def y(figure, low=low, high=high):
            return round(280 - 235 * (figure - low) / (high - low), 1)

        parts.append(f'<text x="{left}" y="24" font-weight="600">{title}</text>')
        for tick in range(low, high + 1, step):
            parts.append(f'<path d="M{left} {y(tick)}h360" stroke="#e3e3e3"/>')
            parts.append(f'<text x="{left - 8}" y="{y(tick) + 4}" text-anchor="end">{tick}</text>')
        parts += [f'<text x="{x}" y="298" text-anchor="middle">{n}</text>' for x, n in zip(xs, SIZES, strict=True)]
        parts.append(f'<text x="{left + 180}" y="322" text-anchor="middle">Documents reviewed</text>')
        for row, (order, runs) in enumerate(by_order.items()):
            name, stroke = STYLES[order]
            for run, width, opacity in [*((run, 1, 0.4) for run in runs), (np.mean(runs, axis=0), 2.5, 1)]:
                points = " ".join(f"{x},{y(figure)}" for x, figure in zip(xs, run, strict=True))
                parts.append(
                    f'<polyline points="{points}" fill="none" {stroke} stroke-width="{width}" opacity="{opacity}"/>'
                )
            parts.append(f'<path d="M{left + 10} {58 + 18 * row}h24" {stroke} stroke-width="2.5"/>')
            parts.append(f'<text x="{left + 40}" y="{62 + 18 * row}">{name}</text>')
    opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 860 340" font-family="sans-serif" font-size="13">'
    path.write_text("\n".join([opening, *parts, "</svg>\n"]), encoding="utf-8")


def _state(document):
    return from_layer(document.layer, document, 0) | {"remarks": remarks_of(document)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--work", type=Path, default=Path("build/benchmarks/review-order"))
    parser.add_argument("--plot", type=Path)
    given = parser.parse_args()
    experiment = Experiment(given.data, given.work)
    runs = {order: [experiment.measures(order, seed) for seed in range(given.seeds)] for order in STYLES}
    curves = {
        name: {order: np.array([[step[name] for step in run] for run in own]) for order, own in runs.items()}
        for name in runs["random"][0][0]
    }
    for name, by_order in curves.items():
        for order, figures in by_order.items():
            report(f"{name}, {order}, at {SIZES}", figures.mean(axis=0).round(1))
        gains = (by_order["uncertain"] - by_order["random"])[:, 1:].mean(axis=1)
        report(f"{name}, mean difference by seed", gains.round(1))
    if given.plot:
        plot({title: curves[name] for name, title in TITLES.items()}, given.plot)
