"""Trains a theft model as `verbale train` does, then extracts with its weights still in PyTorch fp32.

    python benchmarks/unquantised.py MODEL ARTICLES OUTPUT EXAMPLES...

A model folder keeps only the quantised weights, so this is the one moment at which the two can be compared.
Prints the time and peak memory of the training.
"""

import resource
import sys
import time
from pathlib import Path

from run import Usage, gigabytes

import verbale
from verbale.extraction.scanner import Scanner
from verbale.extraction.values import Decider
from verbale.models.folder import new_folder
from verbale.training.options import Options
from verbale.training.selection import usable_examples


def main(model: str, articles: str, output: str, *examples: str) -> None:
    started = time.perf_counter()
    from verbale.training.recipe import Recipe  # loading PyTorch counts as training time

    schema, options = verbale.load_schema("theft"), Options()
    with new_folder(Path(model)) as folder:
        recipe = Recipe(usable_examples(list(verbale.read(examples)), schema, options), schema, options, folder)
        recipe.run([], unreadable=0)
    print(Usage(time.perf_counter() - started, gigabytes(resource.getrusage(resource.RUSAGE_SELF))))

    scanned = Scanner(recipe.tokenizer, recipe.encoder.predict, recipe.geometry, 1).scan(verbale.read(articles))
    decider = Decider(schema, verbale.Model(model).manifest.decisions)
    verbale.write((decider.annotate(document, candidates) for document, candidates in scanned), output)


if __name__ == "__main__":
    main(*sys.argv[1:])
