from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from verbale.prompting.chunks import chunks

PIECES = st.sampled_from(["Ada went home. ", "word ", "x" * 150, "😀", "\r\n\r\n", "北京。", "R.M. ", " " * 90])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(PIECES, max_size=80).map("".join), st.integers(200, 600), st.integers(0, 200))
def test_chunks_cover_the_text_within_their_size(text, size, overlap):
    parts = list(chunks(text, size, overlap))
    assert (parts[0][0], parts[-1][1]) == (0, len(text))
    assert all(end - start <= size for start, end in parts)
    assert all(before[0] < after[0] <= before[1] < after[1] for before, after in pairwise(parts))


def test_chunks_are_whole_sentences_that_overlap():
    text = " ".join(f"This is the sentence with the number {number}." for number in range(40))
    parts = list(chunks(text, 400, 100))
    assert all(text[start:end].startswith("This") and text[start:end].rstrip().endswith(".") for start, end in parts)
    assert all(after[0] < before[1] for before, after in pairwise(parts))
