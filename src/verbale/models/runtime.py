"""Running a network on ONNX Runtime."""

import os
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

onnxruntime.disable_telemetry_events()  # for a program that loaded the library before `verbale` could turn it off

NETWORK, EMBEDDINGS, EMBEDDING_SCALES = "network.onnx", "embeddings.npy", "embedding-scales.npy"


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def open_session(graph: Path | bytes, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # it keeps a plan for every input shape that it meets
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(
        graph,
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # slower than the two operators that it replaces
    )


class Runtime:
    """A quantised network. Each call uses one core, and threads share the weights.

    The embedding table is most of a multilingual encoder, so it stays on disk and is mapped into memory.
    """

    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / NETWORK, threads=1)
        self._embeddings = np.asarray(np.load(folder / EMBEDDINGS, mmap_mode="r"))
        self._scales = np.load(folder / EMBEDDING_SCALES)

    def __call__(self, ids: NDArray[np.int32]) -> NDArray[np.float32]:
        """Outputs for sequences of equal length. A sequence's result does not depend on the others."""
        outputs: list[NDArray[np.float32]] = self._session.run(
            None, {"embeddings": self._embeddings[ids] * self._scales[ids]}
        )
        return outputs[0]
