"""The processes that the speed benchmarks compare. Each imports only its own library, so spaCy can live elsewhere."""

import json
import os
import sys
import time


def spacy_ner(texts: list[str]) -> None:
    """Only the entity recogniser, in one process a core."""
    import spacy

    nlp = spacy.load("it_core_news_md", enable=["ner"])
    for document in nlp.pipe(texts, n_process=os.cpu_count(), batch_size=64):
        print(json.dumps([(entity.start_char, entity.end_char, entity.label_) for entity in document.ents]))


def transformers_fp32(texts: list[str]) -> None:
    """The default encoder as a token classifier, one window a call so that nothing is padded. Prints articles/s."""
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    name = "FacebookAI/xlm-roberta-base"
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForTokenClassification.from_pretrained(name, num_labels=21).eval()
    started = time.perf_counter()
    with torch.inference_mode():
        for text in texts:
            for ids in tokenizer(text, truncation=True, stride=64, return_overflowing_tokens=True).input_ids:
                model(torch.tensor([ids]))
    print(f"{len(texts) / (time.perf_counter() - started):.2f}")


def verbale_accurate(texts: list[str], folder: str) -> None:
    """Timed like `transformers_fp32`, and also decoding the values."""
    import verbale

    model = verbale.Model(folder)
    started = time.perf_counter()
    done = list(verbale.extract((verbale.Document(str(number), text) for number, text in enumerate(texts)), model))
    print(f"{len(done) / (time.perf_counter() - started):.2f}")


if __name__ == "__main__":
    peer, path, *options = sys.argv[1:]
    with open(path, encoding="utf-8") as lines:  # noqa: PTH123
        articles = [json.loads(line)["text"] for line in lines]
    {"spacy": spacy_ner, "transformers": transformers_fp32, "verbale": verbale_accurate}[peer](articles, *options)
