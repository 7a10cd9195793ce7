"""A trained network labels unlabelled text, for a student or for itself to learn from."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from verbale.extraction.scanner import Network
from verbale.models.runtime import cores
from verbale.training.budget import Advance
from verbale.training.samples import Sample


def teach(teacher: Network, samples: Sequence[Sample], boldness: float, advance: Advance) -> list[Sample]:
    """As many of the samples as the stage allows, each with the teacher's log-odds plus `boldness`."""
    taught = []
    with ThreadPoolExecutor(cores()) as pool:
        for sample in pool.map(
            lambda sample: replace(sample, teacher=teacher(sample.ids[None])[0] + boldness / 2), samples
        ):
            taught.append(sample)
            if advance(len(sample.ids)) >= 1:
                pool.shutdown(cancel_futures=True)
                break
    return taught
