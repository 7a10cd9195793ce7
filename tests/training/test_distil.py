"""Learning from models' labels, and from documents in which some labels were never looked for."""

import json
import random
from collections import defaultdict

import numpy as np
import pytest
import torch

import verbale
from verbale import Document, Event, InputError, Schema, Span
from verbale.core.records import Reject
from verbale.core.schema import EventType, Role
from verbale.extraction.scanner import Candidate
from verbale.training.calibration import calibrate
from verbale.training.examples import place
from verbale.training.loss import span_loss
from verbale.training.options import Options
from verbale.training.samples import Bag, Sample
from verbale.training.selection import split, usable_examples

SCHEMA = Schema("s", "en", events={"e": EventType({"who": Role(), "town": Role()})})


def gradient(scores, **labels):
    sample = Sample(np.zeros(3, np.int32), np.ones(3, bool), np.ones(3, bool), **labels)
    return torch.autograd.grad(span_loss(scores, [sample], 1, 1.0), scores)[0][0]


def test_an_unchecked_label_gives_no_loss():
    who, town = gradient(torch.zeros(1, 2, 3, 2, requires_grad=True), unchecked=(1,))
    assert (bool(who.all()), bool(town.any())) == (True, False)


def test_an_unchecked_label_moves_no_threshold():
    checked = [Document(str(n), f"Ada {n} Bath", annotation={"who": ["Ada"], "town": ["Bath"]}) for n in range(5)]
    unchecked = [Document(str(n), f"Ada {n} Bath", annotation={"who": ["Ada"]}, unchecked=["Town"]) for n in range(9)]
    shown, held = [place(d, SCHEMA) for d in checked], [place(d, SCHEMA) for d in unchecked]
    ada, bath = Candidate(4.0, 0, 0, 3), Candidate(4.0, 1, 6, 10)
    decisions, _ = calibrate(shown, [(example, [ada, bath]) for example in held], SCHEMA)
    assert decisions == calibrate(shown, [(example, [ada]) for example in held], SCHEMA)[0]
    assert decisions.first_thresholds["town"] < decisions.threshold


def test_a_committees_values_are_learned_by_their_share_of_the_vote():
    ada, ivo = Span("Ada", 0, 3, 0.6, votes=["a", "b", "c"]), Span("Ivo", 4, 7, 0.2, votes=["d"])
    voted = Document(
        "d", "Ada Ivo", events=[Event("e", roles={"who": [[ada]]})], rejects=[Reject("who", "Ivo", "", ivo)]
    )
    reviewed = place(voted, SCHEMA)
    assert ([target.belief for _, target in reviewed.targets()], reviewed.outvoted) == ([1], [])
    voted.made_by = ["a", "b", "c", "d", "e"]
    example = place(voted, SCHEMA)
    assert [target.belief for _, target in [*example.targets(), *example.outvoted]] == [0.6, 0.2]
    even = torch.zeros(1, 1, 3, 2, requires_grad=True)
    pull = gradient(even, bags=[Bag(0, [(0, 0)], True, 0.6), Bag(0, [(1, 1)], True, 0.2)])[0, :, 0]
    assert pull[0] < 0 < pull[1] < pull[2]


def test_peoples_few_examples_outrank_the_models_and_are_all_learned_from():
    people = [Document(f"p{n}", f"Ada {n}", annotation={"who": ["Ada"]}) for n in range(5)]
    models = [Document(f"m{n}", f"Ada {n}", annotation={"town": ["Ada"]}, made_by=["m"]) for n in range(40)]
    shown, held_out = split(usable_examples(people + models, SCHEMA, Options()), random.Random(0))
    assert {e.document.id for e in shown} >= {document.id for document in people}
    assert (len(shown) + len(held_out), {tuple(e.document.made_by) for e in held_out}) == (40, {("m",)})


@pytest.mark.slow
def test_a_student_learns_from_a_vote_in_one_command(cli, tmp_path, mention_examples, small_encoder):
    verbale.write(mention_examples[:3], tmp_path / "few.jsonl")
    verbale.write((Document(d.id, d.text) for d in mention_examples[3:]), tmp_path / "texts.jsonl")
    for member in "abc":
        with (tmp_path / f"{member}.jsonl").open("w") as file:
            for document in mention_examples[3:-1]:
                answer = defaultdict(list, {"PER": [], "LOC": ["market"] * (member == "a")})
                for mention in document.mentions:
                    answer[mention.type].append(mention.text)
                print(json.dumps({"id": document.id, "completion": answer}), file=file)
    teachers = ["--replies", "a.jsonl", "b.jsonl", "c.jsonl", "--examples", "few.jsonl", "--labels", "labels.jsonl"]
    result = cli(
        "distil", "texts.jsonl", *teachers, "--encoder", small_encoder, "--layers", 2, "--epochs", 12, "-o", "m"
    )
    assert result.returncode == 1, result.stderr  # the last text has no reply
    assert "Agreement with the models' labels" in result.stderr
    assert next(verbale.read(tmp_path / "labels.jsonl")).made_by == ["a", "b", "c"]
    [found] = verbale.extract(Document("x", "Nora Ashby was seen in Dover. The market stayed shut."), tmp_path / "m")
    assert [(mention.text, mention.type) for mention in found.mentions] == [("Nora Ashby", "PER"), ("Dover", "LOC")]


def test_a_mistake_in_the_options_costs_no_call(scripted_llm, tmp_path):
    server = scripted_llm(lambda body: "{}")
    (tmp_path / "mine.txt").write_text("Ada")
    for output, options in [(tmp_path, {}), (tmp_path / "m", {"minutes": 0}), (tmp_path / "m", {"labels": "a.doc"})]:
        with pytest.raises(InputError):
            verbale.distil(Document("d", "Ada"), output, schema=SCHEMA, llm=server.llm, **options)
    assert server.requests == []
