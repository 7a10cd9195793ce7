"""langextract's side of `llm.py`, for its own environment: texts and strings in, the time and the aligned spans out."""

import json
import sys
import time
from collections.abc import Callable

REPEATS = 3


def fastest(work: Callable[[], list]) -> tuple[float, list]:
    """The least processor time of a few runs, and the result."""
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        result = work()
        times.append(time.process_time() - started)
    return min(times), result


def main() -> None:
    from langextract.core.data import Extraction
    from langextract.resolver import Resolver

    def align(text: str, strings: dict[str, list[list[str]]]) -> list[tuple[str, str]]:
        given = [Extraction(role, s) for role, fillers in strings.items() for filler in fillers for s in filler]
        aligned = (found for found in resolver.align(given, text, 0, 0) if found.char_interval)
        return [(e.extraction_class, text[e.char_interval.start_pos : e.char_interval.end_pos]) for e in aligned]

    resolver, cases = Resolver(), json.load(sys.stdin)
    json.dump(fastest(lambda: [align(*case) for case in cases]), sys.stdout)


if __name__ == "__main__":
    main()
