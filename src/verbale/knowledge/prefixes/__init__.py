"""An index of facts by the prefixes of their tokens, and generation that follows it (ReFactX).

Only `processor` and `generation` need PyTorch, so they are not imported here.
"""

from verbale.knowledge.prefixes.index import FactIndex
from verbale.knowledge.prefixes.spelling import fingerprint
from verbale.knowledge.prefixes.writing import write_index

__all__ = ["FactIndex", "fingerprint", "write_index"]
