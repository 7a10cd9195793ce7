"""The parts of the training loop."""

import math
import random

import numpy as np
import pytest
import torch

import verbale
from verbale import sample
from verbale.models.runtime import Runtime
from verbale.training import budget
from verbale.training.budget import Budget, Work
from verbale.training.encoder import EncoderTagger, load_encoder
from verbale.training.examples import place
from verbale.training.export import export
from verbale.training.loss import span_loss
from verbale.training.noise import Noise
from verbale.training.samples import Bag, Sample, samples_of


@pytest.fixture(scope="module")
def samples(event_model):
    examples = [place(document, event_model.schema) for document in verbale.read(sample.EXAMPLES)]
    geometry = event_model.manifest.geometry
    return [each for example in examples for each in samples_of(example, event_model.tokenizer, geometry)]


def test_one_occurrence_is_enough_for_a_bag():
    def loss(*odds):
        scores = torch.tensor([[[[value, 0.0] for value in odds]]])
        bag = Bag(0, [(0, 0), (2, 2)], required=True)
        return span_loss(scores, [Sample(np.zeros(3), *np.ones((2, 3), bool), [bag])], 1, 1.0).item()

    assert loss(3, -20, -20) == pytest.approx(loss(-20, -20, 3))
    assert loss(3, -20, -20) < 0.3
    assert loss(-20, -20, -20) == pytest.approx(20 - math.log(2))
    assert loss(3, 20, -20) - loss(3, -20, -20) == pytest.approx(20)


def test_noise_keeps_labels_on_values_of_that_label(samples, event_model):
    def values(each):
        return {(bag.label, tuple(each.ids[a : b + 1])) for bag in each.bags for a, b in bag.spans}

    known = set().union(*map(values, samples))
    noise = Noise(samples, event_model.tokenizer, None, 510, random.Random(0))
    varied = [noise(each) for each in samples * 5]
    assert all(values(each) <= known for each in varied)
    assert all(each.opens[a] and each.closes[b] for each in varied for bag in each.bags for a, b in bag.spans)
    assert sum(values(new) != values(old) for new, old in zip(varied, samples * 5, strict=True)) > len(varied) / 2


def test_the_quantised_network_agrees_with_pytorch(samples, small_encoder, tmp_path):
    torch.manual_seed(0)
    tagger = EncoderTagger(load_encoder(small_encoder).encoder, labels=4, layers=3)
    torch.nn.init.normal_(tagger.head.weight, std=0.2)
    export(tagger, samples[:40], tmp_path)
    ids = samples[-1].ids[None]
    exact, quantised = tagger.predict(ids).sum(-1), Runtime(tmp_path)(ids).sum(-1)
    assert 0 < np.abs(exact - quantised).mean() < exact.std() / 10


def test_a_plan_shrinks_to_what_is_affordable():
    shrunk = Budget({"a": Work(1000, 3), "b": Work(1000, 1)}, operations=2000, seconds=1000)
    with shrunk.stage("a") as advance:
        assert [advance(250), advance(250)] == [0.5, 1]
    assert (shrunk.shrunk, shrunk.hurried) == (True, False)


def test_a_huge_pool_does_not_starve_the_first_stage():
    plan = Budget({"a": Work(300, 1), "b": Work(1e6, 1), "c": Work(6e6, 1)}, operations=1000, seconds=1000).plan
    assert [work.tokens for work in plan.values()] == pytest.approx([300, 100, 600])


def test_the_clock_ends_a_stage_on_a_slow_machine(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(budget.time, "monotonic", lambda: now[0])
    slow = Budget({"a": Work(1000, 1), "b": Work(1000, 1)}, operations=1e9, seconds=100)
    with slow.stage("a") as advance:
        now[0] = 50
        assert advance(1) == 1
    assert slow.hurried
