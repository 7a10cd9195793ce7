"""Parquet, in which each column has the narrowest type that holds all of its values exactly."""

from collections.abc import Sequence
from typing import Any, BinaryIO

import arro3.io
from arro3.core import Array, DataType, Table


def write_parquet(columns: Sequence[str], rows: Sequence[Sequence[Any]], file: BinaryIO) -> None:
    arrays = [_array([row[at] for row in rows]) for at in range(len(columns))]
    arro3.io.write_parquet(Table.from_arrays(arrays, names=columns), file, compression="snappy")


def _array(values: list[Any]) -> Array:
    kinds = set(map(type, values)) - {type(None)}
    largest = max((abs(value) for value in values if type(value) is int), default=0)
    if kinds == {bool}:
        return Array(values, DataType.bool())
    if kinds == {int} and largest < 2**63:
        return Array(values, DataType.int64())
    if float in kinds and kinds <= {int, float} and largest <= 2**53:
        return Array(values, DataType.float64())
    strings = [None if v is None else str(v).lower() if isinstance(v, bool) else str(v) for v in values]
    return Array(strings, DataType.large_string())
