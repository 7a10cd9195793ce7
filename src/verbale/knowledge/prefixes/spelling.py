"""Facts as tokens.

A *key* is a sequence of tokens held as a string, one character a token, so that Python sorts, cuts and compares it at
the speed of C. Characters count from 1: NUL is free to separate keys.
"""

import hashlib
import string
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import msgspec
import numpy as np
from tokenizers import Tokenizer

from verbale.core.errors import InputError
from verbale.core.facts import Fact

MAX_TOKENS = 256  # in one fact

_MAX_CHARACTERS = 16 * MAX_TOKENS  # a longer fact is not even tokenised
_ANCHOR = "a"  # words are tokenised and decoded after it, because tokenizers treat the start of a text apart
_GROUP = 128  # words
_UNSPELLABLE = chr(0x10FFFF)
_UTF32 = "utf-32-le", "surrogatepass"
_ZEROED = bytes.maketrans(string.digits.encode(), b"0" * 10)


def key_of(tokens: Iterable[int]) -> str:
    return "".join([chr(token + 1) for token in tokens])


def tokens_of(key: str) -> list[int]:
    return [ord(character) - 1 for character in key]


def fingerprint(tokenizer: Any) -> str:
    """The same for all tokenizers that give the same ids to the same tokens. Added tokens do not count."""
    return speller_of(tokenizer).fingerprint


class Speller:
    """What the index needs of a tokenizer, be it of Transformers or of Tokenizers.

    `texts` has what each token adds to a text, which for special tokens is nothing.
    """

    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer = backend = getattr(tokenizer, "backend_tokenizer", tokenizer)
        if not isinstance(backend, Tokenizer):
            raise InputError(f"An index of facts needs a fast tokenizer, which {type(tokenizer).__name__} is not.")
        self.name = str(getattr(tokenizer, "name_or_path", ""))
        self._encoder = Tokenizer(backend.model)  # with no added tokens, `<s>` in a fact is plain text
        self._encoder.normalizer, self._encoder.pre_tokenizer = backend.normalizer, backend.pre_tokenizer
        self._anchor: list[int] = self._encoder.encode(_ANCHOR).ids
        vocabulary = sorted((id, token) for token, id in self._encoder.get_vocab().items())
        self.fingerprint = hashlib.sha256(msgspec.json.encode(vocabulary)).hexdigest()[:16]
        self.size = vocabulary[-1][0] + 1
        ids = range(max([self.size - 1, *backend.get_added_tokens_decoder()]) + 1)
        self.texts: list[str] = [t[len(_ANCHOR) :] for t in backend.decode_batch([[*self._anchor, id] for id in ids])]
        self._spaced = np.array([text.startswith(" ") for text in self.texts])
        self._digits = self._lone_digits()
        if not self.keys([example := Fact("A", "b", "1").text], {}):
            raise InputError(f"The tokenizer {self.name} cannot write `{example}`, so it cannot write facts.")

    def text(self, tokens: Iterable[int]) -> str:
        return str(self.tokenizer.decode([*self._anchor, *tokens]))[len(_ANCHOR) :]

    def fact(self, key: str) -> Fact:
        if not (fact := Fact.parse(self.text(tokens_of(key)))):
            raise InputError("The index of facts is damaged. Build it again.")
        return fact

    def keys(self, texts: Sequence[str], known: dict[str, str]) -> list[str]:
        """The keys of facts' texts, less those that are too long or that the tokenizer would not give back unchanged.

        Tokens do not cross spaces, so each word is tokenised once, and then `known`. Where digits stand alone, they
        are put in afterwards, so that all the dates, numbers and ids of one shape are one word.
        """
        if not (joined := " \n ".join([text for text in texts if len(text) <= _MAX_CHARACTERS])):
            return []
        if self._digits:
            data = joined.encode()
            codes = np.frombuffer(self._spell(data.translate(_ZEROED).decode(), known).encode(*_UTF32), "<u4").copy()
            digits = np.frombuffer(data, np.uint8) - ord("0")
            codes[codes == ord(self._digits[0])] = np.array(list(map(ord, self._digits)))[digits[digits < 10]]
            spelled = codes.tobytes().decode(*_UTF32)
        else:
            spelled = self._spell(joined, known)
        return [key for key in spelled.split("\0") if len(key) <= MAX_TOKENS and _UNSPELLABLE not in key]

    def _spell(self, text: str, known: dict[str, str]) -> str:
        known["\n"] = "\0"
        words = text.split(" ")
        spelled: list[Any] = list(map(known.get, words))
        missing = [at for at, key in enumerate(spelled) if key is None]
        self._learn(list({words[at] for at in missing}), known)
        for at in missing:
            spelled[at] = known[words[at]]
        return "".join(spelled)

    def _learn(self, words: list[str], known: dict[str, str], size: int = _GROUP) -> None:
        """Words are tokenised in groups, and told apart by their spaces. Where that fails, they are tried alone."""
        groups = [words[start : start + size] for start in range(0, len(words), size)]
        texts = [" ".join([_ANCHOR, *group]) for group in groups]
        encodings = [encoding.ids for encoding in self._encoder.encode_batch_fast(texts)]
        decoded, doubtful = self.tokenizer.decode_batch(encodings), []
        for group, text, back, ids in zip(groups, texts, decoded, encodings, strict=True):
            tokens = np.array(ids[len(self._anchor) :], "<u4")
            parted = np.insert(tokens + 1, np.flatnonzero(self._spaced[tokens]), 0)
            before, *keys = parted.tobytes().decode(*_UTF32).split("\0")
            if back == text and not before and len(keys) == len(group):
                known.update(zip(group, keys, strict=True))
            elif size > 1:
                doubtful += group
            else:
                known[group[0]] = _UNSPELLABLE + self._digits[:1] * group[0].count("0")
        if doubtful:
            self._learn(doubtful, known, 1)

    def _lone_digits(self) -> str:
        """The key of 0123456789, if no token has a digit beside anything else."""
        if any(len(text) > 1 and not set(text).isdisjoint(string.digits) for text in self.texts[: self.size]):
            return ""
        tokens = self._encoder.encode(_ANCHOR + string.digits).ids[len(self._anchor) :]
        return key_of(tokens) if self.text(tokens) == string.digits else ""


speller_of = lru_cache(maxsize=2)(Speller)
