"""The prefix index, against a plain set of facts."""

import io
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, decoders, models

from verbale import Fact, FactIndex, InputError, index_facts
from verbale.knowledge.prefixes import sorting, write_index, writing

ADA = Fact("Ada Quill", "born in", "Bath")
labels = st.lists(st.sampled_from(["a", "b", "Bath", " ", "19", "5", "é", "> .", "s", "\\", "\n"]), max_size=3)


def many(count):
    rng = random.Random(0)
    return [Fact(*("".join(rng.choices("abit 19", k=size)).strip() or "a" for size in (3, 1, 5))) for _ in range(count)]


def built(facts, tokenizer, scratch):
    write_index(facts, tokenizer, file := io.BytesIO(), scratch)
    return file.getvalue()


@settings(max_examples=40, derandomize=True, deadline=None)
@given(facts=st.lists(st.builds(Fact, *[labels.map("".join)] * 3), max_size=12))
def test_an_index_holds_each_fact_and_its_inverse_once(tokenizer, facts):
    index, expected = FactIndex.of(facts * 2, tokenizer), {*facts, *map(Fact.inverted, facts)}
    assert sorted(index) == sorted(expected)
    assert len(index) == len(expected)
    assert all(fact in index and fact._replace(object=f"{fact.object}t") not in index for fact in facts)


def test_each_node_has_the_tokens_and_leaf_count_of_its_facts(tokenizer):
    facts = {fact for fact in many(300) if "  " not in fact.text}
    index, skipped = FactIndex.of(facts, tokenizer, inverses=False), len(tokenizer.encode("Fact:"))
    sequences = [tuple(tokenizer.encode(f"Fact: {fact.text}")[skipped:]) for fact in facts]  # as a model would write
    counts = Counter(tokens[:length] for tokens in sequences for length in range(len(tokens) + 1))
    for prefix, count in counts.items():
        node = index.find(prefix)
        assert node.leaves == count
        following = [counts[(*prefix, token)] for token in index.following(node).tolist()]
        assert all(following) and sum(following) == (0 if prefix in sequences else count)


def test_workers_and_many_runs_give_the_same_file(piece_tokenizer, tmp_path, monkeypatch):
    facts, tokenizer = many(1_000) + [ADA] * 300, piece_tokenizer
    expected = built(facts, tokenizer, None)
    for module, name, value in [(sorting, "RUN_TOKENS", 2_000), (sorting, "PIECE", 7), (writing, "_BATCH", 50)]:
        monkeypatch.setattr(module, name, value)
    assert built(facts, tokenizer, None) == built(facts, tokenizer, tmp_path) == expected
    assert not list(tmp_path.iterdir())


def test_token_ids_may_be_large():
    characters = "a <>.Ab1c"
    vocabulary = {character: 0xD7FE + 4_000 * number for number, character in enumerate(characters)}
    tokenizer = Tokenizer(models.BPE(vocabulary, []))
    tokenizer.decoder = decoders.Fuse()
    facts = [Fact("a", "b", "c"), Fact("a", "b", "1"), Fact("c c", "A", "a")]
    assert sorted(FactIndex.of(facts, tokenizer, inverses=False)) == sorted(facts)


def test_facts_that_cannot_be_written_are_left_out_with_a_warning(piece_tokenizer, caplog):
    facts = [Fact("Ada", "born in", "東京7"), Fact("Ada", "born in", "a b " * 300), ADA._replace(object="1951")]
    assert list(FactIndex.of(facts, piece_tokenizer, inverses=False)) == facts[2:]
    assert "leaves out 2 of the facts" in caplog.text


def test_another_tokenizer_or_a_damaged_file_is_refused(byte_tokenizer, piece_tokenizer, tmp_path):
    path, data = tmp_path / "index", built([ADA], byte_tokenizer, tmp_path)
    path.write_bytes(data)
    assert ADA in FactIndex.open(path, byte_tokenizer)
    with pytest.raises(InputError, match="was built for the tokenizer"):
        FactIndex.open(path, piece_tokenizer)
    for content in (b"", b"a|b|c", data[:20], data[:-9], data[:20] + bytes(8) + data[28:]):
        path.write_bytes(content)
        with pytest.raises(InputError, match=r"damaged|not an index"):
            list(FactIndex.open(path, byte_tokenizer))


def test_a_failed_build_leaves_the_old_index(byte_tokenizer, tmp_path, monkeypatch):
    triples, prose, path = tmp_path / "facts.txt", tmp_path / "prose.txt", tmp_path / "index"
    triples.write_text("".join("|".join(fact) + "\n" for fact in many(200)) + "a|b\n")
    prose.write_text("No facts here.\n")
    facts, bad_lines = index_facts(triples, path, byte_tokenizer)
    assert bad_lines == 1
    monkeypatch.setattr(writing, "_BATCH", 5)
    with pytest.raises(InputError, match="holds no triples"):
        index_facts([triples, prose], path, byte_tokenizer, inverses=False)
    monkeypatch.setattr("sys.executable", "false")
    with pytest.raises(InputError, match="a process that sorts the facts failed"):
        index_facts(triples, path, byte_tokenizer, inverses=False)
    assert len(FactIndex.open(path, byte_tokenizer)) == facts
    assert len(list(tmp_path.iterdir())) == 3
