"""FAMuS: roles from reports and sources, by a trained model and from published replies; and same-event pairs.

    python benchmarks/arguments.py FAMUS_FOLDER MODEL [model] [replies] [pairs]

MODEL is trained on train.jsonl if it does not exist. Replies and pairs are scored on the lines of odd index (from 0),
because the even ones served to choose settings.
"""

import json
import sys
import time
from pathlib import Path

import verbale
from verbale.arguments.reports import as_report
from verbale.arguments.topic import terms

REPLIES = "llm-outputs/claude-3-5-sonnet-20241022_FS_{}_dev.jsonl"


def show(title, gold, predictions, side):
    wall, cpu = time.perf_counter(), time.process_time()
    predicted = list(predictions)
    pace = f"{len(gold) / (time.perf_counter() - wall):.1f}/s, {time.process_time() - cpu:.0f} s of CPU"
    scores = verbale.score(gold, predicted)
    micro = (scores.source if side == "source" else scores).micro
    metrics = {"F1": scores.same_event} if side == "pairs" else {"phi3": micro.phi3, "a": micro.a}
    figures = "  ".join(
        f"{name} {m.f1:.1f} ({m.low:.1f}-{m.high:.1f}; P {m.precision:.1f}, R {m.recall:.1f})"
        for name, m in metrics.items()
    )
    print(f"{side:7}{title:30}{figures}  [{pace}, {sum(d.failed for d in predicted)} failed]", flush=True)


def published(path, field, side):
    """The answers as their authors scored them, without the empty ones."""
    for reply in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        answer = verbale.Document(reply["id"], "-", annotation={role: [s] for role, s in reply[field].items() if s})
        yield answer if side == "report" else verbale.Document(reply["id"], "-", source=answer)


def model(data, trained):
    dev = list(verbale.read(data / "dev.jsonl"))
    for side in ("report", "source"):
        show("trained model, all of dev", dev, verbale.fill_roles(dev, trained, side=side), side)


def replies(data, trained):
    odd = list(verbale.read(data / "dev.jsonl"))[1::2]
    for side in ("report", "source"):
        path = data / REPLIES.format(side)
        show("as answered", odd, published(path, "as_scored", side), side)
        show("published span matching", odd, published(path, "span_matched", side), side)
        show("grounded", odd, verbale.fill_roles(odd, replies=path), side)
        show("grounded, with examples", odd, verbale.fill_roles(odd, replies=path, examples=data / "train.jsonl"), side)
        show("grounded, with the model", odd, verbale.fill_roles(odd, trained, replies=path), side)


def pairs(data, trained):
    odd = list(map(as_report, verbale.read(data / "source-validation-dev.jsonl")))[1::2]
    for title, rule in {"always yes": lambda _: True, "trigger's stem in the source": has_trigger}.items():
        show(title, odd, (verbale.Document(pair.id, pair.text, same_event=rule(pair)) for pair in odd), "pairs")
    show("trained model", odd, verbale.same_event(odd, trained), "pairs")


def has_trigger(pair):
    return set(terms(pair.meta["trigger"]["text"])) <= set(terms(pair.source.text))


if __name__ == "__main__":
    data, folder = map(Path, sys.argv[1:3])
    trained = verbale.RoleModel(folder) if folder.exists() else verbale.train_roles(data / "train.jsonl", folder)
    for part in (model, replies, pairs):
        if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
            part(data, trained)
