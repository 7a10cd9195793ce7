"""A pretrained encoder, from the hub or a folder, as a tagger."""

from functools import partial
from typing import Any, NamedTuple

import tokenizers
import torch
import transformers
from torch import nn
from transformers.integrations.sdpa_attention import sdpa_attention_forward

from verbale.core.errors import ModelError
from verbale.models.pretrained import from_hub
from verbale.models.tokens import Tokenizer
from verbale.training.tagger import Tagger

_MAX_WINDOW = 512
_RATE, _HEAD_RATE = 8e-5, 1.5e-3

# Extraction never pads, so in these architectures a mask hides nothing. Transformers builds none for an attention
# function that has no mask function registered beside it.
_FULL_ATTENTION = {"bert", "camembert", "distilbert", "electra", "roberta", "xlm-roberta"}
transformers.AttentionInterface.register("unmasked", sdpa_attention_forward)


class EncoderTagger(Tagger):
    """The embeddings and the lower layers are frozen, which is both faster and, with few examples, more accurate."""

    def __init__(self, encoder: Any, labels: int, layers: int | None, cues: int = 0) -> None:
        super().__init__(encoder.config.hidden_size, labels, cues)
        self.encoder = encoder.requires_grad_(False)
        self.embeddings = encoder.get_input_embeddings()
        depth = encoder.config.num_hidden_layers
        stack = next((m for m in encoder.modules() if isinstance(m, nn.ModuleList) and len(m) == depth), None)
        if stack is None:
            raise ModelError(f"The encoder {encoder.name_or_path} has no plain stack of layers, so it cannot be used.")
        # The top layers serve pretraining more than tagging.
        del stack[layers or (depth if depth <= 6 else depth * 3 // 4) :]
        encoder.config.num_hidden_layers = len(stack)
        self._frozen = stack[: len(stack) * 5 // 9].parameters
        self._tuned = stack[len(stack) * 5 // 9 :].requires_grad_(True).parameters
        self.eval()

    def encode(self, embeddings: torch.Tensor, mask: torch.Tensor | None) -> torch.Tensor:
        states: torch.Tensor = self.encoder(inputs_embeds=embeddings, attention_mask=mask).last_hidden_state
        return states

    def expect_padding(self, padded: bool) -> None:
        expect_padding(self.encoder, padded)

    def parameter_groups(self) -> list[tuple[list[nn.Parameter], float]]:
        return [(list(self._tuned()), _RATE), (list(self.head.parameters()), _HEAD_RATE)]

    def cost(self) -> float:
        return 2 * sum(p.numel() for p in self._frozen()) + 6 * sum(p.numel() for p in self._tuned())


def expect_padding(encoder: Any, padded: bool) -> None:
    if encoder.config.model_type in _FULL_ATTENTION:
        encoder.set_attn_implementation("eager" if padded else "unmasked")


class Pretrained(NamedTuple):
    encoder: Any
    tokenizer: Tokenizer
    window: int  # the tokens of text that it reads at once
    mask: int | None


def load_encoder(name: str, architecture: Any = transformers.AutoModel) -> Pretrained:
    """The hub is asked only for an encoder that is not on this machine yet."""
    try:
        encoder, loaded = from_hub(name, partial(_load, architecture))
    except (OSError, ValueError) as error:
        raise ModelError(
            f"Cannot load the encoder {name}. Give a Hugging Face name, which needs the network the first time, "
            f"or a folder with a model and its tokenizer. The cause: {str(error).splitlines()[0]}"
        ) from error
    if encoder.config.is_encoder_decoder or not loaded.is_fast:
        raise ModelError(f"{name} is not a BERT-like encoder with a `tokenizer.json`, so it cannot be used.")
    tokenizer = Tokenizer(tokenizers.Tokenizer.from_str(loaded.backend_tokenizer.to_str()))
    # RoBERTa and its kin start counting positions at 2.
    positions = min(_MAX_WINDOW, getattr(encoder.config, "max_position_embeddings", _MAX_WINDOW + 2) - 2)
    return Pretrained(
        encoder, tokenizer, positions - len(tokenizer.prefix) - len(tokenizer.suffix), loaded.mask_token_id
    )


def _load(architecture: Any, name: str, options: dict[str, Any]) -> tuple[Any, Any]:
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
    if tokenizer.vocab_size <= len(tokenizer.all_special_tokens) + 1:  # what Transformers builds from no files
        raise OSError("it has no tokenizer files")
    # On a CPU, plain attention trains faster than the fused kind.
    model = architecture.from_pretrained(name, attn_implementation="eager", dtype=torch.float32, **options)
    return model, tokenizer
