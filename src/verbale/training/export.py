"""A trained network to the files that `models.runtime` runs."""

import logging
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import nn

from verbale.models.runtime import EMBEDDING_SCALES, EMBEDDINGS, NETWORK
from verbale.training.quantise import quantise
from verbale.training.samples import Sample
from verbale.training.tagger import Tagger

_ROWS_AT_ONCE = 10_000


def export(tagger: Tagger, typical: Sequence[Sample], folder: Path) -> None:
    """`typical` samples show the range of values that quantisation must cover. Leaves the tagger on the CPU."""
    tagger.cpu().float().expect_padding(False)
    with torch.no_grad():
        export_network(tagger, tagger.table(), [sample.ids for sample in typical], folder)
    tagger.expect_padding(True)


@torch.no_grad()
def export_network(network: nn.Module, table: torch.Tensor, typical: Sequence[NDArray[np.int32]], folder: Path) -> None:
    """Save a network that reads rows of `table`. `typical` has sequences of token ids."""
    table = table.detach()
    scales = torch.cat([rows.abs().amax(1, keepdim=True) for rows in table.split(_ROWS_AT_ONCE)]).clamp(min=1e-9) / 127
    chunks = zip(table.split(_ROWS_AT_ONCE), scales.split(_ROWS_AT_ONCE), strict=True)
    np.save(folder / EMBEDDINGS, torch.cat([(rows / scale).round().to(torch.int8) for rows, scale in chunks]).numpy())
    np.save(folder / EMBEDDING_SCALES, scales.numpy())
    inputs = [table[torch.from_numpy(ids)][None].numpy() for ids in typical]
    onnx.save(quantise(_to_onnx(network, table[:32].reshape(2, 16, -1)), inputs), folder / NETWORK)


def _to_onnx(network: nn.Module, example: torch.Tensor) -> onnx.ModelProto:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network.eval(),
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
