"""Asking a language model whether two reports tell of one incident."""

from verbale.core.progress import log
from verbale.grouping.reports import Report
from verbale.models.llm import Client, Message, NoAnswer
from verbale.models.llm.shapes import BOOLEAN, object_of

_SHOWN = 1_500  # characters of each report
_VERDICT = object_of({"same_incident": BOOLEAN})
_TASK = (
    "You compare two reports, in any language. Say whether they tell of the very same incident: one happening, at one "
    "time and place. A later report on its investigation or trial counts as the same, even if the toll has changed. A "
    "similar happening on another day, in another place or to other people does not. "
    'Reply with JSON only: {"same_incident": true} or {"same_incident": false}.'
)


def excerpt(report: Report) -> str:
    """What the judge sees."""
    date = report.document.meta.get("date")
    return (f"Published on {date}.\n" if date else "") + report.text[:_SHOWN]


def verdict(client: Client, one: str, other: str) -> bool | None:
    """None where it gives no usable answer."""
    messages = [Message("system", _TASK), Message("user", f"First report:\n{one}\n\nSecond report:\n{other}")]
    try:
        return bool(client.ask(messages, _VERDICT)["same_incident"])
    except NoAnswer as error:
        log.warning("A doubtful pair was decided without the judge: %s", error)
        return None
