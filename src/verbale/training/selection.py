"""Which documents to learn from, and which to hold out."""

import heapq
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from verbale.core.errors import InputError
from verbale.core.progress import log
from verbale.core.records import Document
from verbale.core.schema import Schema
from verbale.training.examples import Example, place
from verbale.training.options import Options

MIN_EXAMPLES = 2
_HELD_OUT_SHARE, _HELD_OUT_CHARACTERS, _LONGEST_RUN = 0.2, 120_000, 10
_HELD_OUT_FOR_EVENTS = 400_000  # characters: putting events together has more to learn from them
_ENOUGH_PEOPLE = 50  # examples
_CHARACTERS_A_MINUTE = 2_000_000  # more than a laptop can learn from; it bounds the time spent preparing
_UNLABELLED_CHARACTERS = 40_000_000


def usable_examples(documents: Sequence[Document], schema: Schema, options: Options) -> list[Example]:
    """The labelled documents. Of several with one text, the last counts, as a correction would; people's first."""
    labelled = [document for document in documents if document.labelled]
    by_people = {document.text: document for document in labelled if not document.made_by}
    by_text = {document.text: document for document in labelled} | by_people
    if unlabelled := [document.id for document in documents if not document.labelled]:
        log.warning("Left out %d documents that have no labels, such as %s.", len(unlabelled), unlabelled[0])
    if repeated := len(documents) - len(unlabelled) - len(by_text):
        log.warning("Left out %d examples whose text comes again in a later one.", repeated)
    if len(by_text) < MIN_EXAMPLES:
        raise InputError(
            f"Training needs at least {MIN_EXAMPLES} labelled examples, and 10 to do well; found {len(by_text)}."
        )
    kept = list(by_text.values())
    count = max(MIN_EXAMPLES, int(len(kept) * options.minutes * _CHARACTERS_A_MINUTE / sum(map(len, by_text))))
    if count < len(kept):
        log.warning("Using %d of the %d examples; --minutes allows more.", count, len(kept))
        drawn = random.Random(options.seed).sample(range(len(kept)), len(kept))
        kept = [kept[at] for at in sorted(sorted(drawn, key=lambda at: bool(kept[at].made_by))[:count])]
    examples = [place(document, schema) for document in kept]
    counts = Counter(label for example in examples for label, _ in example.targets())
    if not counts:
        raise InputError("No example has a value that is in its text, so there is nothing to learn.")
    told = {event.type for example in examples for event in example.events}
    absent = [heading for heading, label in examples[0].heads.spans.items() if not counts[label]]
    if absent := absent + [name for name in examples[0].heads.cues if name not in told]:
        log.warning("No example has a value for %s, so the model will find none.", ", ".join(absent))
    return examples


def split(examples: Sequence[Example], rng: random.Random) -> tuple[list[Example], list[Example]]:
    """Examples to learn from first, and a fifth to hold out; fewer where that is more than calibration needs.

    People's examples are the ones to hold out, unless they are few beside the models' and so too precious.
    """
    people, models = ([example for example in examples if bool(example.document.made_by) == by] for by in (False, True))
    drawn_from, others = (people, models) if len(people) >= min(_ENOUGH_PEOPLE, len(models)) else (models, people)
    if len(drawn_from) < MIN_EXAMPLES or not any(any(example.targets()) for example in drawn_from):
        drawn_from, others = list(examples), []
    shown, held_out = _hold_out(drawn_from, rng)
    return shown + others, held_out


def _hold_out(examples: Sequence[Example], rng: random.Random) -> tuple[list[Example], list[Example]]:
    """They go in runs, because neighbours in a file often tell one story, which would flatter the estimate."""
    length = min(max(1, len(examples) // 20), _LONGEST_RUN)
    runs = [examples[start : start + length] for start in range(0, len(examples), length)]
    shuffled = [example for run in rng.sample(runs, len(runs)) for example in run]
    shuffled.insert(0, shuffled.pop(next(at for at, example in enumerate(shuffled) if any(example.targets()))))
    characters = accumulate(len(example.document.text) for example in reversed(shuffled))
    limit = _HELD_OUT_FOR_EVENTS if examples[0].heads.cues else _HELD_OUT_CHARACTERS
    count = max(1, min(round(len(examples) * _HELD_OUT_SHARE), sum(size < limit for size in characters)))
    return shuffled[:-count], shuffled[-count:]


def sample_unlabelled(documents: Iterable[Document], rng: random.Random) -> list[Document]:
    """A fair sample of bounded size from a stream of any length, in random order."""
    kept: list[tuple[float, int, Document]] = []
    characters = 0
    for index, document in enumerate(documents):
        heapq.heappush(kept, (rng.random(), index, Document(document.id, document.text[:_UNLABELLED_CHARACTERS])))
        characters += min(len(document.text), _UNLABELLED_CHARACTERS)
        while characters > _UNLABELLED_CHARACTERS:
            characters -= len(heapq.heappop(kept)[2].text)
    return [document for _, _, document in sorted(kept)]
