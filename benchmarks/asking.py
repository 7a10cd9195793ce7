"""Scores `verbale ask` with no language model, and times it.

python benchmarks/asking.py facts DATA SCRATCH [--split dev]   MetaQA, before and after learning
python benchmarks/asking.py documents DATA SCRATCH             SQuAD-it, on the articles with odd numbers
python benchmarks/asking.py time DATA SCRATCH                  after `facts`
"""

import argparse
import json
import random
import re
import subprocess
import sys
import time
from pathlib import Path

import verbale
from verbale.scoring.answers import score_answers
from verbale.store.facts.sources import keys_of

HOPS, SAMPLE, MADE_FACTS = (1, 2, 3), 300, 2_000_000
# Model-written questions that the graph cannot answer. None of them was used in development.
LACKING_OF_FILMS = """who financed X|what company released X|who did the special effects for X
|in what city does X take place|what is the age rating of X in Germany|how many tickets did X sell|what song opens X
|who narrated the trailer of X|what is X a remake of|which festival premiered X
|who was the casting agent for X|what camera was used for X|how does X end|who is the villain in X
|what is the aspect ratio of X|who dubbed X|what did X cost|who owns the rights to X"""
LACKING_OF_PEOPLE = """who is the mother of X|what is the net worth of X|where did X grow up|who did X divorce
|what religion is X|which team does X support|what is the real name of X|who is the agent of X|when did X retire
|which songs did X record|what car does X drive|which university did X graduate from"""


def records(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def scored(project, gold, **options):
    answers = verbale.ask_each(project, [turn.question for turn in gold], **options)
    return score_answers(gold, [verbale.Turn(answer.question, answer.answers) for answer in answers]).answers


def counting(record):
    """The list question as a count question, if it opens with `who`, or with `what` or `which` and a plural."""
    made, found = re.subn(r"^(?:what|which) (?=(?!is|was|does)\w+s )", "how many ", record["question"])
    if not found:
        made, found = re.subn(r"^who (?=(?!is|was|are)\w+ )", "how many people ", made)
    return [verbale.Turn(made, [str(len(record["answers"]))])] if found else []


def unanswerable(data, questions):
    """Unknown names are made of the words of known ones, and half are in lower case."""
    rng, facts = random.Random(7), [line.split("|") for line in (data / "kb.txt").read_text("utf-8").splitlines()]
    films, people = [fact[0] for fact in facts], [fact[2] for fact in facts if fact[1] == "starred_actors"]
    known, titles, unknown = {name.lower() for fact in facts for name in fact}, set(films), []
    for number, record in enumerate(rng.sample(questions, SAMPLE)):
        pool = films if record["topic"] in titles else people
        name = f"{rng.choice(pool).split()[0]} {rng.choice(pool).split()[-1]}"
        if name.lower() not in known:
            unknown.append(record["question"].replace(record["topic"], name.lower() if number % 2 else name))
    lacking = [
        template.strip().replace("X", rng.choice(pool))
        for templates, pool in ((LACKING_OF_FILMS, films), (LACKING_OF_PEOPLE, people))
        for template in templates.split("|") * 5
    ]
    return {"unknown name": unknown, "lacking relation": lacking}


def facts(data, scratch, split):
    data, project = data / "metaqa", scratch / "metaqa"
    verbale.facts(project, data / "kb.txt")
    verbale.forget_questions(project)
    sets = {hops: records(data / f"{hops}hop_{split}.jsonl")[:1_000] for hops in HOPS}
    everything = [record for own in sets.values() for record in own]
    tasks = {f"{hops} hop": [verbale.Turn(r["question"], r["answers"]) for r in own] for hops, own in sets.items()}
    tasks["counts"] = [turn for record in everything for turn in counting(record)]
    tasks |= {name: list(map(verbale.Turn, own)) for name, own in unanswerable(data, everything).items()}
    with verbale.Project(project) as opened:
        for stage in "no lessons", "learned":
            if stage == "learned":
                print(verbale.learn_questions(opened, *(data / f"{hops}hop_train.jsonl" for hops in HOPS)))
            for name, gold in tasks.items():
                print(f"{stage}, {name}, {len(gold)} questions: {scored(opened, gold)}", flush=True)
    made = (f"person {n}|knows {n % 20}|person {n * 7919 % (MADE_FACTS // 4)}\n" for n in range(MADE_FACTS))
    (scratch / "made.txt").write_text("".join(made))


def documents(data, scratch, _):
    """A question is off-topic once its own article is left out of the scope."""
    data, project = data / "squad_it", scratch / "squad"
    if not project.exists():
        verbale.add(project, data / "passages.jsonl")
        verbale.run(project, link=False)
    passages = {each["id"]: each for each in records(data / "passages.jsonl")}
    held_out = [each for each in records(data / "questions.jsonl") if int(each["passage"].split("-")[1]) % 2]
    questions = random.Random(0).sample(held_out, SAMPLE)
    with verbale.Project(project) as opened:
        answers = list(verbale.ask_each(opened, [each["question"] for each in questions]))
        hits = [
            [
                found.document == gold["passage"]
                and any(found.start <= a["start"] < found.end for a in gold["answers"])
                for found in answer.evidence
                if answer.method == "passages"
            ]
            for gold, answer in zip(questions, answers, strict=True)
        ]
        answered, first = sum(bool(answer.answers) for answer in answers), sum(any(own[:1]) for own in hits)
        print(f"Of {SAMPLE}: answered {answered}, first sentence right {first}, among three {sum(map(any, hits))}")
        others = [each["question"] for each in records(data.parent / "metaqa/1hop_dev.jsonl")[: SAMPLE // 6]]
        silent = sum(not answer.answers for answer in verbale.ask_each(opened, others))
        print(f"Of {len(others)} English questions about films: no answer {silent}")
        silent = 0
        for gold in questions[: SAMPLE // 3]:
            article = gold["passage"].rpartition("-")[0]
            ids = [("main", id) for id in passages if id.rpartition("-")[0] != article]
            scope = frozenset(keys_of(opened.database, ids).values())
            silent += not opened.asker().ask(gold["question"], scope, None, "auto", ()).answers
        print(f"Of {SAMPLE // 3} without their article: no answer {silent}")


def timed(data, scratch, _):
    def seconds(*arguments):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "verbale", *map(str, arguments)], check=True, capture_output=True)
        return time.perf_counter() - start

    project, large = scratch / "metaqa", scratch / f"large-{time.time_ns()}"
    print(f"One learned question: {seconds('ask', project, 'who directed Alien'):.2f} s")
    print(f"One that needs the encoder: {seconds('ask', project, 'name the author behind Alien'):.2f} s")
    for hops in HOPS:
        rate = 1_000 / seconds("ask", project, "--questions", data / f"metaqa/{hops}hop_dev.jsonl")
        print(f"{hops} hop: {rate:.0f} questions a second, with the start")
    print(f"Importing {MADE_FACTS:,} facts: {seconds('facts', large, scratch / 'made.txt'):.1f} s")
    print(f"One question about them: {seconds('ask', large, 'who does person 7 know'):.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=(tasks := {"facts": facts, "documents": documents, "time": timed}))
    parser.add_argument("data", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--split", default="dev")
    options = parser.parse_args()
    tasks[options.task](options.data, options.scratch, options.split)
