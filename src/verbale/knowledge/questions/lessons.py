"""What has been learned from questions with their answers: the paths that each pattern of words has meant."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

from verbale.knowledge.graph import Step
from verbale.knowledge.questions.likeness import stems
from verbale.knowledge.questions.wording import Grammar
from verbale.knowledge.walks import Path

_MOSTLY, _ALIKE = 0.9, {"who": "which", "which": "who"}


class Lesson(NamedTuple):
    """The paths that gave the answers to questions of one pattern, the best first. It holds no names."""

    pattern: str
    paths: list[Path]


class Lessons:
    """Only the paths along today's `relations` count."""

    def __init__(self, lessons: Sequence[Lesson], relations: Container[str]) -> None:
        self._paths = {
            pattern: [path for path in paths if all(step.relation in relations for step in path.steps)]
            for pattern, paths in lessons
        }
        self._taught = Counter(paths[0] for paths in self._paths.values() if paths)
        patterns, together = Counter[str](), defaultdict[str, Counter[str]](Counter)
        for pattern, paths in self._paths.items():
            for stem in set(pattern.split()) if paths else ():
                patterns[stem] += 1
                together[stem].update({step.relation for step in paths[0].steps})
        self._meant = {
            stem: [relation for relation, count in together[stem].items() if count >= _MOSTLY * total]
            for stem, total in patterns.items()
        }

    def paths(self, grammar: Grammar) -> list[Path]:
        """`who are the authors` may be asked as `which authors`, or as `how many authors`."""
        asks, _, rest = grammar.pattern.partition(" ")
        return self._paths.get(grammar.pattern) or self._paths.get(f"{_ALIKE.get(asks)} {rest}", [])

    def as_taught(self, steps: tuple[Step, ...]) -> Path:
        """It leaves its start out if the lessons along these steps mostly do."""
        return Path(steps, self._taught[Path(steps, True)] > self._taught[Path(steps)])

    def meant_by(self, word: str) -> list[str]:
        """The relations that nearly every question with this word has needed."""
        return self._meant.get(stems(word)[-1], [])

    def is_idle(self, word: str) -> bool:
        """Whether it has stood in questions about all sorts of relations."""
        return self._meant.get(stems(word)[-1]) == []
