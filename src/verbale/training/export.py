"""A trained tagger to the files that `models.runtime` runs."""

import logging
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch

from verbale.models.runtime import EMBEDDING_SCALES, EMBEDDINGS, NETWORK
from verbale.training.quantise import quantise
from verbale.training.samples import Sample
from verbale.training.tagger import Tagger

_ROWS_AT_ONCE = 10_000


@torch.no_grad()
def export(tagger: Tagger, typical: Sequence[Sample], folder: Path) -> None:
    """`typical` samples show the range of values that quantisation must cover. Leaves the tagger on the CPU."""
    table = tagger.cpu().float().table()
    scales = torch.cat([rows.abs().amax(1, keepdim=True) for rows in table.split(_ROWS_AT_ONCE)]).clamp(min=1e-9) / 127
    chunks = zip(table.split(_ROWS_AT_ONCE), scales.split(_ROWS_AT_ONCE), strict=True)
    np.save(folder / EMBEDDINGS, torch.cat([(rows / scale).round().to(torch.int8) for rows, scale in chunks]).numpy())
    np.save(folder / EMBEDDING_SCALES, scales.numpy())
    inputs = [table[torch.from_numpy(sample.ids)][None].numpy() for sample in typical]
    tagger.expect_padding(False)
    onnx.save(quantise(_to_onnx(tagger, table[:32].reshape(2, 16, -1)), inputs), folder / NETWORK)
    tagger.expect_padding(True)


def _to_onnx(tagger: Tagger, example: torch.Tensor) -> onnx.ModelProto:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            tagger.eval(),
            (example,),
            input_names=["embeddings"],
            dynamic_shapes=({0: "sequences", 1: "tokens"},),
            opset_version=23,
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    for node in model.graph.node:
        del node.metadata_props[:]  # stack traces, with this machine's paths
    return model
