"""The index's file: a trie in which each edge is stored once, and each node's leaves are a range of rows.

The keys are sorted, one a row. A row *branches* at the depth at which it first differs from the row above; what
follows that token is its *tail*. So the children of a node are its own first row, and the rows in its range that
branch at its depth. The file has, in this order:

    MAGIC
    tails       in blocks of BLOCK rows, each compressed
    offsets     where each block starts, and where the last ends
    rows        by the depth at which they branch, then in order
    tokens      the token with which each of those rows branches
    Footer      as JSON; then its size, in 8 bytes

Numbers are little-endian.
"""

import msgspec

MAGIC = b"Verbale facts 1\n"
BLOCK = 128
OFFSET, ROW = "<u8", "<u4"
MAX_FACTS = 2**32 - 1


class Footer(msgspec.Struct):
    tokenizer: str
    fingerprint: str
    offsets: int  # the place in the file of that array, which the others follow
    depths: list[int]  # where the rows of each depth start among all rows, and where the last end


def token_type(vocabulary_size: int) -> str:
    return "<u2" if vocabulary_size <= 2**16 else "<u4"
