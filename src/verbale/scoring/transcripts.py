"""The word error rate of transcripts and of OCR, against texts that people have typed."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.core.text import fold
from verbale.core.words import WORD
from verbale.scoring.pairing import pair_documents
from verbale.scoring.results import Kind, Metrics, Mistake, Scores, WordErrors


def are_transcripts(gold: Sequence[Document], predicted: Sequence[Document]) -> bool:
    """Whether there are no labels to compare, but words that a machine has read or that differ."""
    if any(document.labelled for document in (*gold, *predicted)):
        return False
    texts = {document.id: document.text for document in gold}
    return any(
        {"transcriber", "ocr"} & each.meta.keys() or texts.get(each.id, each.text) != each.text for each in predicted
    )


def score_transcripts(gold: Sequence[Document], predicted: Sequence[Document]) -> Scores:
    """Errors are summed over all documents before dividing. Letter case and punctuation do not count; accents do."""
    pairs, warnings = pair_documents(gold, predicted, lambda _: True)
    heard = {document.id: document.text for document in predicted if not document.failed}
    counts, words, mistakes = Counter[str](), 0, []
    for reference, _ in pairs:
        said, written = _words(reference.text), _words(heard.get(reference.id, ""))
        words += len(said)
        for edit in Levenshtein.opcodes(said, written):
            wanted, given = said[edit.src_start : edit.src_end], written[edit.dest_start : edit.dest_end]
            counts[edit.tag] += max(len(wanted), len(given))
            if edit.tag != "equal":
                kind: Kind = "misread" if wanted and given else "missed" if wanted else "spurious"
                mistakes.append(Mistake(reference.id, "words", kind, " ".join(wanted) or None, " ".join(given) or None))
    if not words:
        raise InputError("The gold texts have no words.")
    errors = counts["replace"], counts["delete"], counts["insert"]
    rate = WordErrors(100 * sum(errors) / words, words, *errors)
    return Scores(len(pairs), Metrics(), Metrics(), {}, mistakes, warnings, word_errors=rate)


def _words(text: str) -> list[str]:
    return [fold(word) for word in WORD.findall(text)]
