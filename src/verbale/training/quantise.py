"""Rewriting an ONNX graph's matrix products to 8-bit integers.

Ranges are fixed ahead from typical inputs, so a document's result never depends on what it is batched with.
Encoders have a few channels far larger than the rest. As in SmoothQuant (Xiao et al., 2023), each channel's range is
shared out between the input and the weights.
"""

from collections.abc import Sequence

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import numpy_helper
from onnx.helper import make_empty_tensor_value_info, make_node

from verbale.models.runtime import cores, open_session

Floats = NDArray[np.float32]

_MIN_SIZE = 128  # narrower products, such as the head's, gain no speed and stay exact
_WEIGHT_LEVELS = 63  # 7 bits: with 8, sums overflow on processors that lack VNNI
_HEADROOM = 1.1
_ZERO = "quantised/zero"


def quantise(model: onnx.ModelProto, inputs: Sequence[Floats]) -> onnx.ModelProto:
    graph = model.graph
    constants = {tensor.name: tensor for tensor in graph.initializer}
    weights: dict[str, dict[str, Floats]] = {}  # by a product's input, then by its output
    for node in graph.node:
        matrix = constants.get(node.input[1]) if node.op_type == "MatMul" else None
        if matrix and len(matrix.dims) == 2 and min(matrix.dims) >= _MIN_SIZE:
            weights.setdefault(node.input[0], {})[node.output[0]] = numpy_helper.to_array(matrix)
    ranges = _ranges(model, list(weights), inputs)

    def constant(name: str, value: NDArray[np.generic]) -> str:
        constants[name] = numpy_helper.from_array(value, name)
        return name

    constant(_ZERO, np.array(128, np.uint8))
    nodes, factors = [], {}
    for node in graph.node:
        source, product = node.input[0] if node.input else "", node.output[0]
        if product not in weights.get(source, {}):
            nodes.append(node)
            continue
        if source not in factors:
            factors[source] = _factors(ranges[source], list(weights[source].values()))
            nodes += [
                make_node("Mul", [source, constant(f"{source}/factor", 1 / factors[source])], [f"{source}/scaled"]),
                make_node(
                    "QuantizeLinear",
                    [f"{source}/scaled", constant("quantised/one", np.array(1, np.float32)), _ZERO],
                    [f"{source}/bytes"],
                ),
            ]
        scaled = weights[source][product] * factors[source][:, None]
        step = np.maximum(np.abs(scaled).max(0), 1e-12) / _WEIGHT_LEVELS
        integers = constant(f"{product}/weights", np.round(scaled / step).astype(np.int8))
        operands = [f"{source}/bytes", integers, "quantised/one", constant(f"{product}/step", step), _ZERO]
        nodes.append(make_node("MatMulIntegerToFloat", operands, [product], domain="com.microsoft"))

    used = {name for node in nodes for name in node.input}
    kept = [tensor for name, tensor in constants.items() if name in used]
    opsets = [*model.opset_import, onnx.helper.make_opsetid("com.microsoft", 1)]
    rewritten = onnx.helper.make_graph(nodes, graph.name, graph.input, graph.output, kept)
    return onnx.helper.make_model(rewritten, opset_imports=opsets, ir_version=model.ir_version)


def _factors(reach: Floats, matrices: list[Floats]) -> Floats:
    """What one step of the quantised input stands for, in each channel."""
    reach = np.maximum(reach, np.median(reach) + 1e-6)  # a channel that was quiet so far may not stay so
    balance = np.sqrt(reach / np.maximum(np.abs(np.concatenate(matrices, 1)).max(1), 1e-6))
    return (balance * (reach / balance).max() * _HEADROOM / 127).astype(np.float32)


def _ranges(model: onnx.ModelProto, names: list[str], inputs: Sequence[Floats]) -> dict[str, Floats]:
    """The largest magnitude in each channel of the named tensors."""
    if not names:
        return {}
    model.graph.output.extend(map(make_empty_tensor_value_info, names))
    session = open_session(model.SerializeToString(), cores())
    del model.graph.output[-len(names) :]
    ranges: dict[str, Floats] = {}
    for embeddings in inputs:
        for name, values in zip(names, session.run(names, {"embeddings": embeddings}), strict=True):
            ranges[name] = np.maximum(ranges.get(name, 0), np.abs(values).reshape(-1, values.shape[-1]).max(0))
    return ranges
