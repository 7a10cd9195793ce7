"""Fits the default weights of grouping, and reproduces its figures in docs/benchmarks.md.

    python benchmarks/grouping.py DATA PART... [--work FOLDER] [--articles 100000]

DATA holds the folders `ecbplus`, `gvc` and `dice`. The parts:

    fit       writes src/verbale/grouping/weights.json, from the train splits of ECB+ and GVC
    folds     the same fit, cross-validated on those splits
    dev       set F1 on the dev splits: at once, and ten documents at a time in a project
    prepare   makes the articles and the project that the next two parts time
    file      times `verbale group`
    project   times the stage `group` of a run, and then 100 more articles

Only a document's text, title and date are ever shown to the code that groups.
"""

import argparse
import json
import random
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

import verbale
from verbale.api.grouping import profiler
from verbale.core.records import Document, Event
from verbale.grouping import weights as stored
from verbale.grouping.clustering import Clustering
from verbale.grouping.corpus import Corpus
from verbale.grouping.fitting import fitted, lessons_in
from verbale.grouping.profiles import Profile, profile_of
from verbale.grouping.reports import reports_of
from verbale.scoring.incidents import set_f1

CORPORA = "ecbplus", "gvc"
FITTED = {
    "odds: at first": -9.0,
    "odds: both are many": 0.0,
    "wording: words": 22.0,
    "wording: phrases": 0.0,
    "names: more or less alike than the words": 0.0,
    "place: shared": 0.0,
    "participants: same ages": 0.0,
    "participants: other ages": 0.0,
    "time: published apart": 0.0,
    "time: same days": 0.0,
    "time: other days": 0.0,
    "time: other weekdays": 0.0,
    "time: same years": 0.0,
    "time: other years": 0.0,
}
"""With the weights that the first lessons are collected under."""

CHOSEN = {
    # By cross-validation on the train splits, and by reading what they do to unlabelled Italian news.
    "odds: one is much reported": 0.35,
    "odds: it rests on one report": -5.0,
    "time: another day, and few names": -6.0,
    "time: another day, in the same words": -8.0,
    "meaning: alike": 1.0,
    # Neither corpus has extracted events. These were checked on those that the schema `incident` finds in GVC train.
    "odds: another type": -1.5,
    "place: another town": -2.0,
    "participants: shared": 2.0,
    "participants: others": -1.0,
    "time: happened together": 1.0,
    "time: happened apart": -0.3,
}


class Example(NamedTuple):
    dated: Profile
    undated: Profile
    incident: str
    topic: str


def gold(data, corpus, split):
    return [json.loads(line) for line in (data / corpus / f"{split}.jsonl").open(encoding="utf-8")]


def bare(record, number):
    meta = {name: record["meta"][name] for name in ("title", "date") if record["meta"][name]}
    return Document(str(number), record["text"], meta | {"lang": "en"})


def examples(data, corpus, work):
    records = gold(data, corpus, "train")
    reports = [reports_of(bare(record, number))[0] for number, record in enumerate(records)]
    if not (cached := work / f"{corpus}.meanings").exists():
        cached.write_bytes(msgspec.msgpack.encode([each.meaning for each in profiler(None, True)(reports)]))
    for record, report, meaning in zip(records, reports, msgspec.msgpack.decode(cached.read_bytes()), strict=True):
        undated = report._replace(document=replace(report.document, meta={"lang": "en"}))
        incident = str(record["meta"]["incident_id"])
        topic = str(record["meta"].get("topic", incident))
        yield Example(profile_of(report, meaning), profile_of(undated, meaning), incident, topic)


def task(some, dated=True):
    profiles = [each.dated if dated else each.undated for each in some]
    return Clustering(Corpus(profiles, range(len(some)))), [each.incident for each in some]


def sample(source, topics, chance, most=None):
    """Some topics, with up to a random number of each incident's reports."""
    names = sorted({each.topic for each in source})
    chosen = set(chance.sample(names, min(topics, len(names))))
    room = Counter(
        {id: chance.randint(1, most) if most else len(source) for id in sorted({e.incident for e in source})}
    )
    for each in chance.sample(source, len(source)):
        if each.topic in chosen and room[each.incident]:
            room[each.incident] -= 1
            yield each


def tasks(ecb, gvc, chance):
    """Corpora of many sizes, with few and with many reports to an incident, with dates and without."""
    yield from (task(gvc), task([*sample(gvc, 60, chance)], dated=False))
    yield from (
        task([*sample(ecb, topics, chance, most)]) for topics, most in ((25, 6), (12, None), (8, None), (3, None))
    )
    yield from (task([*sample(gvc, topics, chance)], chance.random() < 0.7) for topics in (35, 35, 8, 4, 2))
    yield from (task([*sample(ecb, topics, chance, 3)]) for topics in (4, 2, 1))


def trained(ecb, gvc):
    """Each round learns from the choices that the weights so far lead to."""
    chance, lessons, weights = random.Random(0), [], FITTED
    for _ in range(3):
        lessons += [lesson for each in tasks(ecb, gvc, chance) for lesson in lessons_in(*each, weights)]
        weights = fitted(lessons, dict.fromkeys(FITTED, 0.0), 0.5) | CHOSEN
    return weights


def fit(options):
    weights = trained(*([*examples(options.data, corpus, options.work)] for corpus in CORPORA))
    stored.FILE.write_text(json.dumps(weights, indent=2, sort_keys=True) + "\n")
    print(stored.FILE.read_text())


def folds(options):
    sources, scores = [[*examples(options.data, corpus, options.work)] for corpus in CORPORA], []
    for fold in range(3):
        held = [set(sorted({each.topic for each in source})[fold::3]) for source in sources]
        weights = trained(
            *([e for e in source if e.topic not in own] for source, own in zip(sources, held, strict=True))
        )
        ecb, gvc = ([e for e in source if e.topic in own] for source, own in zip(sources, held, strict=True))
        scores.append([set_f1(truth, each.run(weights)) for each, truth in (task(ecb), task(gvc), task(gvc, False))])
    print("ECB+ {:.1f}, GVC {:.1f}, GVC with no dates {:.1f}".format(*np.mean(scores, axis=0)))


def dev(options):
    for corpus in CORPORA:
        records = gold(options.data, corpus, "dev")
        random.Random(0).shuffle(records)  # the files are in the order of their incidents
        documents = [bare(record, number) for number, record in enumerate(records)]
        wanted = [
            replace(d, incidents=[str(r["meta"]["incident_id"])]) for d, r in zip(documents, records, strict=True)
        ]
        with tempfile.TemporaryDirectory() as folder, verbale.Project(folder, create=True) as project:
            for at in range(0, len(documents), 10):
                verbale.add(project, documents[at : at + 10])
                verbale.run(project, group=True, link=False, embedder="none")
            ways = {"ten at a time": list(project.documents.stream())}
        ways |= {"at once": verbale.group(documents), "no meaning": verbale.group(documents, meaning=False)}
        for name, grouped in ways.items():
            found = verbale.score(wanted, grouped).incidents
            print(f"{corpus}, {name}: set F1 {found.sets.f1:.1f}, {found.identical} of {found.gold} sets identical")


def articles(data, count):
    """Editions of the Italian pool, each with its own names and a third of its own words, dates, and one event."""
    pool = [json.loads(line)["text"] for line in (data / "dice" / "pool.jsonl").open(encoding="utf-8")]
    for number in range(count):
        edition, at = divmod(number, len(pool))
        mark = chr(ord("a") + edition % 26) + "x"
        text = re.sub(r"\b(?:[A-Z]\w{3,}|[a-d]\w{5,})", rf"\g<0>{mark}", pool[at])
        document = Document(f"a{number}", text, {"date": str(date(2015, 1, 1) + timedelta(at // 4)), "lang": "it"})
        names, words = (
            [document.span(*m.span()) for m in re.finditer(p, text[:600])] for p in (r"[A-Z]\w{4,}", r"\w{8,}")
        )
        roles = {"LOC": [names[:2]], "OBJ": [[word] for word in words[:2]], "AUT": [words[2:4]]}
        event = Event("theft", f"a{number}/0", {role: own for role, own in roles.items() if own and all(own)})
        yield replace(document, events=[event], made_by=["a stand-in"])


def prepare(options):
    made = articles(options.data, options.articles + 100)
    verbale.write((next(made) for _ in range(options.articles)), options.work / "articles.jsonl")
    verbale.write(made, options.work / "more.jsonl")
    shutil.rmtree(options.work / "prepared", ignore_errors=True)
    verbale.add(options.work / "prepared", options.work / "articles.jsonl", schema="theft")
    verbale.run(options.work / "prepared", group=False, link=False, embedder="none")


def timed(name, *command):
    started, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "verbale", "-q", *map(str, command)], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = used.ru_utime + used.ru_stime - before.ru_utime - before.ru_stime
    print(f"{name}: {time.perf_counter() - started:.1f} s, {cpu:.1f} s of CPU, peak {used.ru_maxrss / 2**20:.2f} GB")


def file(options):
    timed("group", "group", options.work / "articles.jsonl", "--no-meaning", "-o", options.work / "grouped.jsonl")


def project(options):
    shutil.rmtree(copy := options.work / "project", ignore_errors=True)
    shutil.copytree(options.work / "prepared", copy)
    timed("run", "run", copy, "--group")
    verbale.add(copy, options.work / "more.jsonl")
    timed("run, 100 more", "run", copy)
    print(verbale.sql(copy, "SELECT count(*), max(documents) FROM incidents").rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (fit, folds, dev, prepare, file, project)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir(), "verbale-grouping"))
    parser.add_argument("--articles", type=int, default=100_000)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for part in arguments.parts:
        parts[part](arguments)
