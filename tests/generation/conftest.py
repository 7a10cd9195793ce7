"""Small tokenizers of the two common families, trained on the spot."""

import pytest
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers
from transformers import PreTrainedTokenizerFast

WORDS = "Fact: <Ada Quill> <born in> <Bath> . Fact:\nFact:< Fa ct: ct:: <Bathurst> (inverse) <a> <b> <ab>"


def trained(tokenizer, text, **options):
    tokenizer.train_from_iterator([text], trainers.BpeTrainer(show_progress=False, **options))
    return tokenizer


def wrapped(tokenizer):
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, eos_token="<s>", pad_token="<s>", padding_side="left")


@pytest.fixture(scope="session")
def byte_tokenizer():
    """As GPT-2's, with tokens of several digits, and tokens that run past `Fact:`."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    return wrapped(trained(tokenizer, f"{WORDS} 1951 19", initial_alphabet=pre_tokenizers.ByteLevel.alphabet()))


@pytest.fixture(scope="session")
def piece_tokenizer():
    """As Llama 2's, which puts a space before every text and has a token for each digit; but it lacks most letters."""
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    trained(tokenizer, WORDS, special_tokens=["<unk>"], initial_alphabet=list("0123456789\\é"))
    tokenizer.pre_tokenizer = None
    tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])
    tokenizer.decoder = decoders.Sequence([decoders.Replace("▁", " "), decoders.Fuse(), decoders.Strip(" ", 1)])
    return wrapped(tokenizer)


@pytest.fixture(scope="session", params=["byte_tokenizer", "piece_tokenizer"])
def tokenizer(request):
    return request.getfixturevalue(request.param)
