"""Rewriting an ONNX graph's matrix products to 8-bit integers.

Ranges are fixed ahead from typical inputs, so a document's result never depends on what it is batched with.
Encoders have a few channels far larger than the rest, which would use up the 8 bits. The very largest stay in floating
point, as in LLM.int8 (Dettmers et al., 2022); the others pass part of their range on to the weights, as in SmoothQuant
(Xiao et al., 2023).
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from verbale.models.runtime import cores, open_session

Floats = NDArray[np.float32]

_MIN_SIZE = 128  # narrower products, such as the head's, gain no speed and stay exact
_WEIGHT_LEVELS = 63  # 7 bits: with 8, sums overflow on processors that lack VNNI
_OUTLIERS = 16
_PASSED_ON, _HEADROOM = 0.6, 1.05
_RUNTIME_DOMAIN = "com.microsoft"


class _Product(NamedTuple):
    """`output = input @ weights + bias`"""

    weights: Floats
    bias: Floats
    output: str


class _Channels(NamedTuple):
    low: Floats
    high: Floats
    mean: Floats


def quantise(model: onnx.ModelProto, inputs: Sequence[Floats]) -> onnx.ModelProto:
    graph = _Graph(model.graph)
    products, replaced = _find_products(model.graph, graph.constants)
    channels = _observe(model, list(products), inputs)
    for node in model.graph.node:
        if node.output[0] not in replaced:
            graph.nodes.append(node)
        elif node.op_type == "MatMul" and (source := node.input[0]) in products:
            _add_quantised(graph, source, channels[source], products.pop(source))
    opsets = [*model.opset_import, helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
    return helper.make_model(graph.build(), opset_imports=opsets, ir_version=model.ir_version)


class _Graph:
    """A graph being written, with the inputs, outputs and constants of an original."""

    def __init__(self, original: onnx.GraphProto) -> None:
        self.original = original
        self.constants = {tensor.name: tensor for tensor in original.initializer}
        self.nodes: list[onnx.NodeProto] = []

    def add(self, operator: str, *operands: str | NDArray[Any], output: str | None = None, **attributes: Any) -> str:
        name = f"quantised/{len(self.nodes)}"
        names = [operand if isinstance(operand, str) else f"{name}/{at}" for at, operand in enumerate(operands)]
        for constant, operand in zip(names, operands, strict=True):
            if not isinstance(operand, str):
                self.constants[constant] = numpy_helper.from_array(operand, constant)
        self.nodes.append(helper.make_node(operator, names, [output or name], **attributes))
        return output or name

    def build(self) -> onnx.GraphProto:
        used = {name for node in self.nodes for name in node.input}
        constants = [tensor for name, tensor in self.constants.items() if name in used]
        return helper.make_graph(self.nodes, "tagger", self.original.input, self.original.output, constants)


def _add_quantised(graph: _Graph, source: str, channels: _Channels, products: list[_Product]) -> None:
    """Quantise `source` once, for all the products that read it."""
    reach = np.maximum(channels.high, -channels.low)
    largest = np.argsort(-reach)
    # They are worst inside feed-forward blocks, where the narrow output also makes the extra product cheap.
    outliers = largest[: _OUTLIERS if len(reach) > sum(len(product.bias) for product in products) else 0]
    ordinary = ~np.isin(np.arange(len(reach)), outliers)

    reach = np.maximum(reach, np.median(reach) + 1e-6)  # a channel that was quiet so far may not stay so
    weight_reach = np.abs(np.hstack([product.weights for product in products])).max(1) + 1e-6
    balance = reach**_PASSED_ON / weight_reach ** (1 - _PASSED_ON)
    low, high = min((channels.low / balance)[ordinary].min(), 0), max((channels.high / balance)[ordinary].max(), 1e-6)
    step = (balance * (high - low) * _HEADROOM / 255).astype(np.float32)
    one, zero = np.array(1, np.float32), np.array(round(-low / (high - low) * 255), np.uint8)
    integers = graph.add("QuantizeLinear", graph.add("Mul", source, 1 / step), one, zero)
    exact = graph.add("Gather", source, outliers, axis=-1) if len(outliers) else None

    for weights, bias, output in products:
        scaled = weights * (step * ordinary)[:, None]
        weight_step = np.maximum(np.abs(scaled).max(0), 1e-12) / _WEIGHT_LEVELS
        rounded = np.round(scaled / weight_step)
        bias = bias + (channels.mean / step) @ (scaled - rounded * weight_step)  # undoes the average rounding error
        operands = integers, rounded.astype(np.int8), one, weight_step, zero, "", bias
        bulk = graph.add("MatMulIntegerToFloat", *operands, output=None if exact else output, domain=_RUNTIME_DOMAIN)
        if exact:
            graph.add("Add", bulk, graph.add("MatMul", exact, weights[outliers]), output=output)


def _find_products(
    graph: onnx.GraphProto, constants: dict[str, onnx.TensorProto]
) -> tuple[dict[str, list[_Product]], set[str]]:
    """The products with a large constant matrix, by their input; and the outputs of the nodes that they consist of."""
    readers = Counter(name for node in graph.node for name in node.input)
    additions = {node.input[0]: node for node in graph.node if node.op_type == "Add" and node.input[1] in constants}
    products: dict[str, list[_Product]] = defaultdict(list)
    replaced = set()
    for node in graph.node:
        matrix = constants.get(node.input[1]) if node.op_type == "MatMul" else None
        if matrix and len(matrix.dims) == 2 and min(matrix.dims) >= _MIN_SIZE:
            output, bias = node.output[0], np.zeros(matrix.dims[1], np.float32)
            addition = additions.get(output) if readers[output] == 1 else None
            if addition and constants[addition.input[1]].dims == matrix.dims[1:]:
                output, bias = addition.output[0], numpy_helper.to_array(constants[addition.input[1]])
            products[node.input[0]].append(_Product(numpy_helper.to_array(matrix), bias, output))
            replaced |= {node.output[0], output}
    return products, replaced


def _observe(model: onnx.ModelProto, names: list[str], inputs: Sequence[Floats]) -> dict[str, _Channels]:
    """Run the model, and see what values each channel of the named tensors takes."""
    if not names:
        return {}
    model.graph.output.extend(map(helper.make_empty_tensor_value_info, names))
    session = open_session(model.SerializeToString(), cores())
    del model.graph.output[-len(names) :]
    seen: dict[str, _Channels] = {}
    share = 1 / sum(embeddings.shape[1] for embeddings in inputs)
    for embeddings in inputs:
        for name, values in zip(names, session.run(names, {"embeddings": embeddings}), strict=True):
            rows = values.reshape(-1, values.shape[-1])
            low, high, mean = seen.get(name) or (rows[0], rows[0], 0)
            mean = mean + rows.mean(0) * embeddings.shape[1] * share
            seen[name] = _Channels(np.minimum(low, rows.min(0)), np.maximum(high, rows.max(0)), mean)
    return seen
