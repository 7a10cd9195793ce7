"""The last step of extraction, whoever found the mentions."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate

from msgspec.structs import replace

from verbale.core.chats import is_chat
from verbale.core.extractor import Extractor
from verbale.core.records import Document, Reject
from verbale.normalising import Values
from verbale.recognition.judgments import EVENT, read_judgment
from verbale.recognition.margins import margins
from verbale.recognition.patterns import kinds_of_value


class Finished:
    """An extractor whose mentions have their values, and whose judgments have their sections and roles.

    With `skips_margins`, what it finds in a stamp or a page header becomes a reject.
    """

    def __init__(self, extractor: Extractor, skips_margins: bool) -> None:
        self.name, self.schema = extractor.name, extractor.schema
        self._extractor, self._skips_margins, self._kinds = extractor, skips_margins, kinds_of_value(extractor.schema)

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        return (document if document.failed else self._finish(document) for document in self._extractor(documents))

    def _finish(self, document: Document) -> Document:
        if self._skips_margins and document.mentions:
            is_ours = is_chat(document.meta) or document.meta.get("placeholder") is True  # text that a reader made up
            document = replace(document, mentions=[]) if is_ours else _without_margins(document)
        values = Values(document)
        for mention in document.mentions or [] if self._kinds else []:
            if mention.normalised is None and mention.type in self._kinds:
                mention.normalised = values.at(self._kinds[mention.type], mention)
        return read_judgment(document, self.schema) if EVENT in self.schema.events else document


def _without_margins(document: Document) -> Document:
    ranges = margins(document)
    reaches = [0, *accumulate((end for _, end in ranges), max)]
    kept, rejects = [], {}
    for mention in document.mentions or []:
        if reaches[bisect_left(ranges, (mention.end, 0))] > mention.start:
            rejects[mention.type, mention.text] = Reject(mention.type, mention.text, "in a stamp or a page header")
        else:
            kept.append(mention)
    return replace(document, mentions=kept, rejects=[*document.rejects, *rejects.values()])
