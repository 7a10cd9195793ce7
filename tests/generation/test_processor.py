"""Whatever a model prefers, what follows `Fact:` in its text is a fact of the index, and a new one."""

import random

import pytest
import torch
from transformers import GPT2Config, GPT2LMHeadModel

from verbale import Fact, FactIndex, FactProcessor, InputError
from verbale.knowledge.prefixes.constraint import Constraint
from verbale.knowledge.prefixes.spelling import speller_of
from verbale.knowledge.prefixes.transcript import Transcript

FACTS = [
    Fact("Ada Quill", "born in", "Bath"),
    Fact("Ada Quill", "born in", "Bathurst"),
    Fact("Ada Quill", "born in", "1951"),
    Fact("Ada", "a", "s"),
    Fact("Bath", "in", "a> ."),
]


@pytest.fixture(scope="module")
def network(tokenizer):
    torch.manual_seed(0)
    end = tokenizer.eos_token_id
    sizes = {"vocab_size": len(tokenizer) + 3, "n_embd": 8, "n_layer": 1, "n_head": 1, "initializer_range": 0.5}
    return GPT2LMHeadModel(GPT2Config(**sizes, bos_token_id=end, eos_token_id=end, pad_token_id=end)).eval()


def eager(tokenizer):
    """A processor that makes a random model keen to write `Fact:` and more, in any tokens."""
    texts = speller_of(tokenizer).texts
    rests = ["Fact:"[at:] for at in range(5)]
    keen = [[t for t, text in enumerate(texts) if text and text[: len(rest)] == rest[: len(text)]] for rest in rests]

    def process(sequences, scores):
        scores = scores.clone()
        for row, sequence in enumerate(sequences.tolist()):
            text = "".join(texts[token] for token in sequence if token < len(texts))
            if text.rfind("Fact:") <= text.rfind(" ."):
                scores[row] -= 1_000
                scores[row, keen[max(at for at in range(5) if text.endswith("Fact:"[:at]))]] += 1_000
        return scores

    return process


def assert_only_new_facts(text, allowed):
    """Returns the whole facts."""
    texts, found = {f" {fact.text}": fact for fact in allowed}, []
    pieces = text.split("Fact:")[1:]
    for number, piece in enumerate(pieces, 1):
        if whole := [start for start in texts if piece.startswith(start)]:
            found.append(texts.pop(whole[0]))
        else:
            assert number == len(pieces) and any(start.startswith(piece) for start in texts), text
    return found


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"num_beams": 3, "num_return_sequences": 3},
        {"do_sample": True, "top_k": 3, "num_return_sequences": 3},
        {"do_sample": True, "num_beams": 2},
        {"no_repeat_ngram_size": 4},
    ],
    ids=str,
)
def test_a_random_model_writes_only_new_facts(tokenizer, network, options):
    torch.manual_seed(1)
    indexes = [FactIndex.of(facts, tokenizer, inverses=False) for facts in (FACTS[:3], [], FACTS[2:])]
    processor = FactProcessor(indexes, tokenizer)
    prompts = tokenizer(["a Fa", f"Fact: {FACTS[0].text} Fact: <b> <b> <b> . a b"], padding=True, return_tensors="pt")
    width = prompts["input_ids"].shape[1]
    processors = [eager(tokenizer), processor]
    sequences = network.generate(**prompts, logits_processor=processors, max_new_tokens=80, **options)
    for row, sequence in enumerate(sequences):
        text = "Fa" * (row < len(sequences) / 2) + tokenizer.decode(sequence[width:], skip_special_tokens=True)
        found = assert_only_new_facts(text, FACTS)
        assert len(found) > 1
        assert found == processor.facts(sequence[:width], sequence[width:])


def test_a_processor_serves_again_and_with_lookahead(tokenizer, network):
    processor = FactProcessor(FactIndex.of(FACTS, tokenizer), tokenizer)
    prompt = tokenizer("<Ada Quill> <born in> <a> . Fact:", return_tensors="pt")
    options = {"logits_processor": [eager(tokenizer), processor], "max_new_tokens": 40}
    first = network.generate(**prompt, **options)
    assert torch.equal(network.generate(**prompt, **options, prompt_lookup_num_tokens=3), first)


def test_random_walks_write_every_fact_once_and_then_no_trigger(tokenizer):
    for seed in range(12):
        rng = random.Random(seed)
        parts = [rng.sample(FACTS, rng.randint(0, 4)) for _ in range(2)]
        constraint = Constraint([FactIndex.of(part, tokenizer) for part in parts])
        expected = {either for part in parts for fact in part for either in (fact, fact.inverted())}
        texts, state, tokens = constraint.speller.texts, constraint.start([]), []
        spare = 30  # steps after the last fact
        while spare := spare - (len(state.written) == len(expected)):
            if (allowed := constraint.allowed(state)) is None:
                rest, banned = "Fact:"[state.matched :], set(constraint.banned(state).tolist())
                keen = [t for t, text in enumerate(texts) if text[:1] in (rest[0], "") and t not in banned]
                allowed = keen if keen and rng.random() < 0.95 else list(set(range(len(texts))) - banned)
            tokens.append(int(rng.choice(list(allowed))))
            state = constraint.advance(state, tokens[-1])
            assert len(tokens) < 5_000
        text = tokenizer.decode(tokens, skip_special_tokens=True)
        assert len(assert_only_new_facts(text, expected)) == text.count("Fact:") == len(expected)


def test_a_prompt_may_begin_a_fact(tokenizer, network):
    def reply(prompt, facts=FACTS):
        processor = FactProcessor(FactIndex.of(facts, tokenizer), tokenizer)
        inputs = tokenizer(prompt, return_tensors="pt")
        (sequence,) = network.generate(**inputs, logits_processor=[processor], max_new_tokens=25)
        return processor.facts(inputs["input_ids"][0], written := sequence[inputs["input_ids"].shape[1] :]), written

    assert reply("a Fact: <Ada Quill> <born in>")[0][0] in FACTS[:3]
    assert reply("a Fact: ")[0][0].stated() in FACTS
    assert reply("Fact:", [])[1].tolist() == [tokenizer.eos_token_id]
    with pytest.raises(InputError, match="no fact in the index"):
        reply("Fact: <Ada Bath>")


def test_a_processor_refuses_another_tokenizer(byte_tokenizer, piece_tokenizer):
    with pytest.raises(InputError, match="another tokenizer"):
        FactProcessor(FactIndex.of(FACTS, byte_tokenizer), piece_tokenizer)


def test_half_a_fact_is_never_shown(byte_tokenizer):
    constraint = Constraint([FactIndex.of(FACTS, byte_tokenizer)])
    whole = f"Zoë\nFact: {FACTS[0].text}\n"
    tokens = byte_tokenizer.encode(f"{whole}Fact: {FACTS[1].text}")[:-2]
    transcript = Transcript(byte_tokenizer, constraint, "", (pieces := []).append)
    for token in tokens:
        transcript.extend([token])
    assert transcript.close() == "".join(pieces) == whole
    assert f"Fact: {FACTS[0].text}" in pieces
    assert transcript.facts == FACTS[:1]
