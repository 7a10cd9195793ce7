"""From mentions to entities: those of a knowledge base, and those discovered along the way.

groups     which mentions of a document name one thing
index      which entities have a name like theirs
evidence   the reasons for and against each of those
weights    reasons to probabilities, "none of them" included
linker     link, discover, or wait for a person; `memory` keeps the outcome for later documents
"""

from verbale.linking.files import StreamLinker
from verbale.linking.linker import Decision, Linker
from verbale.linking.roles import role_mentions
from verbale.linking.setting import Chat

__all__ = ["Chat", "Decision", "Linker", "StreamLinker", "role_mentions"]
