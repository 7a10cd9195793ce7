"""A long text in parts that end with a sentence."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import sentencex

from verbale.core.language import detect_language
from verbale.core.text import Range, is_boundary


def chunks(text: str, size: int, overlap: int) -> Iterator[Range]:
    """Parts of about equal length, of at most `size` characters, that cover the text.

    Each repeats up to `overlap` characters of the one before, so that a value on the border is whole in one of them.
    """
    language, start, overlap = detect_language(text) or "en", 0, min(overlap, size // 4)
    while (left := len(text) - start) > size:
        even = math.ceil((left - overlap) / math.ceil((left - overlap) / (size - overlap))) + overlap
        window = text[start : start + size + 1]
        ends = [start + sentence["end_index"] for sentence in sentencex.get_sentence_boundaries(language, window)[:-1]]
        late = ends[bisect_left(ends, start + size // 2) : bisect_right(ends, start + size)]
        end = min(late, key=lambda at: abs(at - start - even)) if late else _word_start(text, start + even, size // 8)
        yield start, end
        repeated = ends[bisect_left(ends, end - overlap) : bisect_left(ends, end)]
        start = repeated[0] if repeated else _word_start(text, end - overlap // 2, overlap // 2)
    yield start, len(text)


def _word_start(text: str, at: int, reach: int) -> int:
    """The nearest place, up to `reach` before `at`, that cuts no word."""
    places = range(at, at - reach - 1, -1)
    after_space = (place for place in places if text[place - 1].isspace())
    return next(after_space, None) or next((place for place in places if is_boundary(text, place)), at)
