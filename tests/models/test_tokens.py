import pytest
import tokenizers
import transformers
from hypothesis import given, settings
from hypothesis import strategies as st

from verbale.core.text import is_boundary
from verbale.models.tokens import Tokenizer, windows
from verbale.training.options import DEFAULT_ENCODER
from verbale.training.samples import token_spans

AWKWARD = ["İ", "ß", "ﬁ", "e\u0301", "👩‍👩‍👧", "👍🏽", "\r\n", "\u00a0", "\u200b", "\0", "北京", "a", "’", " ", "</s>"]
noise = st.lists(st.sampled_from(AWKWARD), max_size=8).map("".join)


@pytest.fixture(
    scope="module",
    params=[DEFAULT_ENCODER, "sentence-transformers/all-MiniLM-L6-v2", "FacebookAI/roberta-base"],
    ids=["unigram", "wordpiece", "byte-pairs"],
)
def tokenizer(request):
    backend = transformers.AutoTokenizer.from_pretrained(request.param).backend_tokenizer
    return Tokenizer(tokenizers.Tokenizer.from_str(backend.to_str()))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(before=noise, value=st.sampled_from(["Forli\u0300", "İzmir", "Straße 5", "via\r\nRoma", "R.M."]), after=noise)
def test_a_value_maps_to_tokens_and_back_exactly(tokenizer, before, value, after):
    text = f"{before} x {value} x {after}"
    tokens = tokenizer.tokenize(text)
    [(first, last)] = token_spans(tokens, [(len(before) + 3, len(before) + 3 + len(value))])
    assert text[tokens.starts[first] : tokens.ends[last]] == value
    assert all(is_boundary(text, at) for at in [*tokens.starts[tokens.opens], *tokens.ends[tokens.closes]])


@pytest.mark.parametrize("filler", ["parola ", "字", "\n"])
def test_offsets_hold_to_the_end_of_a_long_text(tokenizer, filler):
    text = filler * 25_000 + " end"
    tokens = tokenizer.tokenize(text)
    assert (tokens.starts[-1], tokens.ends[-1]) == (len(text) - 3, len(text))


def test_special_tokens_in_a_text_are_just_text(tokenizer):
    assert tokenizer.suffix[0] not in tokenizer.tokenize("a [SEP] b").ids
    assert len(tokenizer.tokenize("")) == len(tokenizer.tokenize(" \n")) == 0


@settings(derandomize=True, max_examples=500)
@given(length=st.integers(0, 3000), size=st.integers(16, 510), data=st.data())
def test_every_token_is_owned_once_with_room_for_its_spans(length, size, data):
    width = data.draw(st.integers(1, size // 4))
    cut = list(windows(length, size, 2 * width))
    assert [token for window in cut for token in range(window.own_start, window.own_end)] == list(range(length))
    for window in cut:
        assert window.start <= window.own_start < window.own_end <= window.end <= min(window.start + size, length)
        assert window.end == length or window.end - window.own_end >= width
