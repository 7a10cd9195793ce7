"""Facts as tokens.

A *key* is a sequence of tokens held as a string, one character a token, so that Python sorts, cuts and compares it at
the speed of C. Characters count from 1: NUL is free to separate keys.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

import msgspec
from tokenizers import Tokenizer

from verbale.core.errors import InputError
from verbale.core.facts import Fact

MAX_TOKENS = 256  # in one fact

_MAX_CHARACTERS = 16 * MAX_TOKENS  # a longer fact is not even tokenised
_ANCHOR = "a"  # words are tokenised and decoded after it, because tokenizers treat the start of a text apart
_KNOWN_WORDS = 2_500_000  # about 400 MB
_UNSPELLABLE = chr(0x10FFFF)


def key_of(tokens: Iterable[int]) -> str:
    return "".join([chr(token + 1) for token in tokens])


def tokens_of(key: str) -> list[int]:
    return [ord(character) - 1 for character in key]


def fingerprint(tokenizer: Any) -> str:
    """The same for all tokenizers that give the same ids to the same tokens. Added tokens do not count."""
    return speller_of(tokenizer).fingerprint


class Speller:
    """What the index needs of a tokenizer, be it of Transformers or of Tokenizers."""

    def __init__(self, tokenizer: Any) -> None:
        self._decoder = backend = getattr(tokenizer, "backend_tokenizer", tokenizer)
        if not isinstance(backend, Tokenizer):
            raise InputError(f"An index of facts needs a fast tokenizer, which {type(tokenizer).__name__} is not.")
        self.name = str(getattr(tokenizer, "name_or_path", ""))
        self._encoder = Tokenizer(backend.model)  # with no added tokens, `<s>` in a fact is plain text
        self._encoder.normalizer, self._encoder.pre_tokenizer = backend.normalizer, backend.pre_tokenizer
        self._anchor: list[int] = self._encoder.encode(_ANCHOR).ids
        vocabulary = sorted((id, token) for token, id in self._encoder.get_vocab().items())
        self.fingerprint = hashlib.sha256(msgspec.json.encode(vocabulary)).hexdigest()[:16]
        self.size = vocabulary[-1][0] + 1
        if not self.keys([Fact("A", "b", "1")], {}):
            raise InputError(f"The tokenizer {self.name} cannot write `<A> <b> <1> .`, so it cannot write facts.")

    @cached_property
    def texts(self) -> list[str]:
        """What each token adds to a text. Special tokens add nothing."""
        size = max([self.size - 1, *self._decoder.get_added_tokens_decoder()]) + 1
        decoded = self._decoder.decode_batch([[*self._anchor, token] for token in range(size)])
        return [text[len(_ANCHOR) :] for text in decoded]

    def text(self, tokens: Iterable[int]) -> str:
        return str(self._decoder.decode([*self._anchor, *tokens]))[len(_ANCHOR) :]

    def fact(self, key: str) -> Fact:
        if not (fact := Fact.parse(self.text(tokens_of(key)))):
            raise InputError("The index of facts is damaged. Build it again.")
        return fact

    def keys(self, facts: Sequence[Fact], known: dict[str, str]) -> list[str]:
        """The keys of the facts, less those that are too long or that the tokenizer would not give back unchanged.

        Tokens do not cross spaces, so each word is tokenised once, and then `known`.
        """
        if len(known) > _KNOWN_WORDS:
            known.clear()
        known["\n"] = "\0"
        words = " \n ".join([text for fact in facts if len(text := fact.text) <= _MAX_CHARACTERS]).split(" ")
        spelled: list[Any] = list(map(known.get, words))
        if missing := [at for at, key in enumerate(spelled) if key is None]:
            self._learn(list({words[at] for at in missing}), known)
            for at in missing:
                spelled[at] = known[words[at]]
        keys = "".join(spelled).split("\0") if len(words) > 1 else []
        return [key for key in keys if len(key) <= MAX_TOKENS and _UNSPELLABLE not in key]

    def _learn(self, words: list[str], known: dict[str, str]) -> None:
        texts, skipped = [f"{_ANCHOR} {word}" for word in words], len(self._anchor)
        spelled = [encoding.ids[skipped:] for encoding in self._encoder.encode_batch_fast(texts)]
        decoded = self._decoder.decode_batch([self._anchor + tokens for tokens in spelled])
        for word, text, tokens, back in zip(words, texts, spelled, decoded, strict=True):
            known[word] = key_of(tokens) if back == text else _UNSPELLABLE


speller_of = lru_cache(maxsize=2)(Speller)
