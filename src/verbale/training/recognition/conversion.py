"""The built-in weights, or a token-classification model, to the files that `recognition.network` runs."""

from pathlib import Path
from typing import Any

import msgspec
import torch
import transformers
from torch import nn

from verbale.core.errors import ModelError
from verbale.models.folder import TOKENIZER
from verbale.models.manifest import Geometry
from verbale.recognition.built_in import BACKBONE, BUILT_IN, GEOMETRY, LABELS, WEIGHTS
from verbale.recognition.network import DESCRIPTION, Description
from verbale.training.encoder import expect_padding, load_encoder
from verbale.training.export import export_network
from verbale.training.recognition.adapters import AdaptedTagger

_TYPICAL = Path(__file__).parent / "texts" / "typical.txt"


class _Tags(nn.Module):
    def __init__(self, classifier: Any) -> None:
        super().__init__()
        self.classifier = classifier

    def forward(self, embeddings: torch.Tensor) -> torch.Tensor:
        """Probabilities, as [sequence, tag, token]."""
        chances: torch.Tensor = self.classifier(inputs_embeds=embeddings).logits.softmax(-1).transpose(1, 2)
        return chances


def convert_recogniser(name: str, folder: Path) -> None:
    """Quantisation takes its ranges from a bundled text, so that every machine makes the same network."""
    network: nn.Module
    if name == BUILT_IN:
        encoder, tokenizer, _, _ = load_encoder(BACKBONE)
        network, description = AdaptedTagger(encoder), Description(GEOMETRY, labels=list(LABELS))
        network.absorb(WEIGHTS)
    else:
        encoder, tokenizer, window, _ = load_encoder(name, transformers.AutoModelForTokenClassification)
        if not any("TokenClassification" in kind for kind in encoder.config.architectures or ()):
            raise ModelError(
                f"{name} is not a token-classification model. To teach it your labels, use `verbale train`."
            )
        tags = [encoder.config.id2label[index] for index in range(encoder.config.num_labels)]
        network, description = _Tags(encoder), Description(Geometry(min(window, 256), GEOMETRY.width), tags=tags)
    lines = _TYPICAL.read_text(encoding="utf-8").splitlines()
    texts = [*lines, *(" ".join(lines[at : at + 6]) for at in range(0, len(lines), 6))]
    typical = [tokenizer.frame(tokenizer.tokenize(text).ids[: description.geometry.window]) for text in texts]
    expect_padding(encoder, False)
    export_network(network, encoder.get_input_embeddings().weight, typical, folder)
    tokenizer.backend.save(str(folder / TOKENIZER), pretty=False)
    (folder / DESCRIPTION).write_bytes(msgspec.json.encode(description))
