"""The constraint as a logits processor for Transformers."""

from collections.abc import Sequence
from typing import Any

import torch
import transformers

from verbale.core.errors import InputError
from verbale.core.facts import Fact
from verbale.knowledge.prefixes.constraint import Constraint, State
from verbale.knowledge.prefixes.index import FactIndex
from verbale.knowledge.prefixes.spelling import fingerprint

_UNLIKELY = -1e4


class FactProcessor(transformers.LogitsProcessor):
    """After `Fact:`, a model can only write a fact of the indexes that it has not yet written.

    Pass it to `model.generate` in `logits_processor`. It serves any number of calls, but one at a time.
    """

    def __init__(self, indexes: FactIndex | Sequence[FactIndex], tokenizer: Any) -> None:
        self._constraint = Constraint([indexes] if isinstance(indexes, FactIndex) else indexes)
        if fingerprint(tokenizer) != self._constraint.speller.fingerprint:
            raise InputError("The index of facts was built for another tokenizer. Build it again for this model.")
        self._end = torch.tensor([tokenizer.eos_token_id or 0])
        # Beams change places and assistants go back, so a state is found by its sequence's hash, not by its row.
        self._states: dict[int, State] = {}

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> Any:
        sequences = input_ids.cpu().numpy()
        states = [self._known(sequence) for sequence in sequences]
        if None in states:  # a new call of `generate`
            states = [self._constraint.start(sequence.tolist()) for sequence in sequences]
            self._states.clear()
        masked = scores
        for row, (sequence, state) in enumerate(zip(sequences, states, strict=True)):
            assert state is not None
            self._states[hash(sequence.tobytes())] = state
            allowed = self._constraint.allowed(state)
            if allowed is None and not len(banned := self._constraint.banned(state)):
                continue
            masked = scores.clone() if masked is scores else masked
            if allowed is None:
                masked[row].index_fill_(0, torch.from_numpy(banned).to(scores.device), -torch.inf)
                continue
            # Only a prompt can ask for a fact when none is left. Other processors may have ruled out all tokens.
            tokens = (torch.from_numpy(allowed) if len(allowed) else self._end).to(scores.device)
            kept = scores[row].index_select(0, tokens).clamp_(min=_UNLIKELY)
            masked[row].fill_(-torch.inf).index_copy_(0, tokens, kept)
        return masked

    def facts(self, prompt: Sequence[int], written: Sequence[int]) -> list[Fact]:
        """The whole facts among the tokens that were written after a prompt. One that was cut off is not among them."""
        state = self._constraint.start(list(map(int, prompt)))
        for token in written:
            state = self._constraint.advance(state, int(token))
        return [self._constraint.speller.fact(key) for key in state.written]

    def _known(self, sequence: Any) -> State | None:
        if state := self._states.get(hash(sequence[:-1].tobytes())):
            return self._constraint.advance(state, int(sequence[-1]))
        return None
