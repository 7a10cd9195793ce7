"""From a document's answers to its labels, whether a model gave them just now or they come from a file."""

from collections import Counter
from dataclasses import dataclass, field

from msgspec.structs import replace

from verbale.core.extractor import Extractor, done
from verbale.core.records import Document
from verbale.core.text import Range
from verbale.grounding import Findings, Grounder
from verbale.prompting.repair import Answer


@dataclass
class Reading:
    """One document, as the answers about its parts come in."""

    document: Document
    grounder: Grounder
    findings: Findings = field(default_factory=Findings)
    repairs: Counter[str] = field(default_factory=Counter)
    unread: dict[str, None] = field(default_factory=dict)
    warnings: dict[str, None] = field(default_factory=dict)
    rambles: int = 0

    def add(self, answer: Answer, part: Range) -> None:
        self.grounder.add(self.findings, self.document, answer.strings, part)
        self.grounder.add_events(self.findings, self.document, answer.events, part)
        self.findings.rejects += answer.rejects
        self.repairs.update(answer.repairs)
        self.unread |= dict.fromkeys(answer.unread)

    def result(self, extractor: Extractor) -> Document:
        warnings = [*self.document.warnings, *self.warnings]
        if self.unread:
            warnings.append(f"The reply ends without its last brace, and may stop short of {', '.join(self.unread)}.")
        annotated = self.grounder.annotate(self.document, self.findings)
        return replace(
            done(annotated, extractor, self.unread), warnings=warnings, repairs=dict(sorted(self.repairs.items()))
        )
