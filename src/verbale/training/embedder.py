"""A pretrained sentence encoder to the files that `models.embedder` runs."""

from pathlib import Path

import msgspec
import torch
from torch import nn

import verbale.sample as sample
from verbale.core.records import Document
from verbale.models.embedder import MAX_TOKENS
from verbale.models.folder import TOKENIZER
from verbale.training.encoder import expect_padding, load_encoder
from verbale.training.export import export_network

_SHORT = 8  # tokens: queries are far shorter than passages, and take other values


class _MeanOfTokens(nn.Module):
    def __init__(self, encoder: nn.Module) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, embeddings: torch.Tensor) -> torch.Tensor:
        return nn.functional.normalize(self.encoder(inputs_embeds=embeddings).last_hidden_state.mean(1), dim=-1)


def convert_embedder(name: str, folder: Path) -> None:
    """Quantisation takes its ranges from the bundled sample, so that every machine makes the same vectors."""
    encoder, tokenizer, _, _ = load_encoder(name)
    documents = msgspec.json.Decoder(Document).decode_lines(sample.EXAMPLES.read_bytes())
    sequences = [tokenizer.tokenize(document.text).ids for document in documents]
    typical = [tokenizer.frame(ids[:length]) for ids in sequences for length in (_SHORT, MAX_TOKENS)]
    expect_padding(encoder, False)
    export_network(_MeanOfTokens(encoder), encoder.get_input_embeddings().weight, typical, folder)
    tokenizer.backend.save(str(folder / TOKENIZER), pretty=False)
