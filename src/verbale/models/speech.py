"""Whisper, in this process. It invents words where there are none, so it hears only what may be speech."""

import zlib
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from verbale.core.errors import InputError, ModelError
from verbale.models.pretrained import from_hub

_WINDOW, _TICK, _MARGIN = 30.0, 0.02, 0.3  # seconds: heard at once; between time tokens; kept around speech
_PAUSE = 5.0  # seconds of quiet that end a window
_NO_SPEECH, _REPETITIVE = 0.6, 2.4  # the thresholds of Whisper's paper, for a probability and a compression ratio


class Phrase(NamedTuple):
    text: str
    time: float
    until: float


class Transcript(NamedTuple):
    """`gaps` are the seconds in which the model only repeated itself."""

    phrases: list[Phrase]
    language: str | None
    gaps: list[tuple[float, float]]


class Transcriber:
    def __init__(self, name: str) -> None:
        def load(name: str, options: dict[str, Any]) -> tuple[Any, Any]:
            model = transformers.WhisperForConditionalGeneration.from_pretrained(name, dtype=torch.float32, **options)
            return model.eval(), transformers.WhisperProcessor.from_pretrained(name, **options)

        try:
            self._model, processor = from_hub(name, load)
        except (OSError, ValueError) as error:
            raise ModelError(f"the Whisper model {name} cannot be loaded ({error!s:.200}).") from None
        self._features, self._tokenizer = processor.feature_extractor, processor.tokenizer
        settings = self._model.generation_config
        self._languages = {token.strip("<|>"): id for token, id in getattr(settings, "lang_to_id", {}).items()}
        self._start, self._first_time = settings.decoder_start_token_id, settings.no_timestamps_token_id + 1
        self._silence = settings.no_timestamps_token_id - 1

    def __call__(self, samples: NDArray[np.float32], voiced: NDArray[np.float64], language: str | None) -> Transcript:
        """`voiced` has the seconds at which there may be speech. With no `language`, the first words settle it."""
        if language and self._languages and language not in self._languages:
            raise InputError(f"Whisper has no language `{language}`. Give --speech-language a code such as it or en.")
        rate, phrases, gaps, done = self._features.sampling_rate, list[Phrase](), [], 0.0
        while len(voiced := voiced[voiced >= done]):
            start = max(done, float(voiced[0]) - _MARGIN)
            within = voiced[voiced < start + _WINDOW]
            within = within[: np.argmax(np.diff(within, append=np.inf) > _PAUSE) + 1]
            end = min(float(within[-1]) + _MARGIN, start + _WINDOW, len(samples) / rate)
            heard, language = self._hear(samples[int(start * rate) : int(end * rate)], language)
            said, done = "".join(phrase.text for phrase in heard).encode(), end
            if len(said) > _REPETITIVE * len(zlib.compress(said)):
                gaps.append((start, end))
                continue
            heard = [Phrase(text, start + time, min(start + until, end)) for text, time, until in heard]
            heard = [each for each in heard if ((within > each.time - _MARGIN) & (within < each.until)).any()]
            if end == start + _WINDOW and len(heard) > 1 and heard[-1].until > end - 1:
                heard.pop()  # it may have been cut in two
            if heard and heard[-1].until > start + 1 and (within > heard[-1].until + _MARGIN).sum() > 10:
                done = heard[-1].until  # the model stopped early
            phrases += heard
        return Transcript(phrases, language if self._languages else "en", gaps)

    @torch.inference_mode()
    def _hear(self, samples: NDArray[np.float32], language: str | None) -> tuple[list[Phrase], str | None]:
        features = self._features(samples, sampling_rate=self._features.sampling_rate, return_tensors="pt")
        encoded = self._model.get_encoder()(features.input_features)
        first = self._model(encoder_outputs=encoded, decoder_input_ids=torch.tensor([[self._start]])).logits[0, 0]
        if first.softmax(0)[self._silence] > _NO_SPEECH:
            return [], language
        language = language or max(self._languages, key=lambda code: float(first[self._languages[code]]), default=None)
        task = {"language": language, "task": "transcribe"} if self._languages else {}
        tokens = self._model.generate(
            encoder_outputs=encoded, return_timestamps=True, force_unique_generate_call=True, max_new_tokens=300, **task
        )
        return self._phrases(tokens[0].tolist()), language

    def _phrases(self, tokens: list[int]) -> list[Phrase]:
        phrases, words, time = [], list[int](), 0.0
        for token in (*tokens, self._first_time + round(_WINDOW / _TICK)):
            if token < self._first_time:
                words.append(token)
                continue
            until = (token - self._first_time) * _TICK
            if any(map(str.isalnum, text := self._tokenizer.decode(words, skip_special_tokens=True).strip())):
                phrases.append(Phrase(text, time, until))
            words, time = [], until
        return phrases


@lru_cache(maxsize=1)
def load_transcriber(name: str) -> Transcriber:
    return Transcriber(name)
