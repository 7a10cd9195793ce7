"""Questions with their answers: JSON Lines, JSON, or a table with `;` between the answers."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from verbale.core.errors import InputError
from verbale.core.questions import Turn
from verbale.readers.cells import parse_cell
from verbale.readers.decoding import decode
from verbale.readers.fields import key
from verbale.readers.json_files import parse_json
from verbale.readers.listings import TABLES, Records, records_in

_QUESTION = {key(name) for name in ("question", "questions", "domanda", "domande")}
_ANSWERS = {key(name) for name in ("answers", "answer", "risposte", "risposta")}
_ADVICE = "Name the columns question and answers."


def read_questions(path: Path) -> Iterator[Turn]:
    """No other field is read. A record that cannot be read is an error that names it."""
    if not path.is_file():
        raise InputError(f"No such file: {path}.")
    place = ""
    try:
        for place, record in _records(path):  # noqa: B007
            yield _turn(parse_json(record) if isinstance(record, str) else record)
    except InputError as error:
        raise InputError(f"The questions in {path}{place}: {error}") from None
    except Exception as error:  # parsers raise all sorts of errors on damaged files
        raise InputError(f"The questions in {path}{place}: they cannot be read ({error!r:.200}).") from None


def has_questions(path: Path) -> bool:
    """Whether its first record has a question, and is no document."""
    with suppress(Exception):  # whoever reads it next says what is wrong
        _, record = next(_records(path))
        names = set(map(key, parse_json(record) if isinstance(record, str) else record))
        return bool(names & _QUESTION) and "text" not in names
    return False


def questions_in(path: Path) -> list[str]:
    """One a line, unless the file has records."""
    if path.suffix.lower() in TABLES[2:] or has_questions(path):
        return [turn.question for turn in read_questions(path)]
    text = decode(path.read_bytes()) if path.stat().st_size else ""
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n") if text else []


def _records(path: Path) -> Records:
    return records_in(path, "question", lambda name: key(name) in _QUESTION, _ADVICE)


def _turn(record: Any) -> Turn:
    if not isinstance(record, dict):
        shape = 'write it as {"question": "...", "answers": ["..."]}.'
        raise record if isinstance(record, InputError) else InputError(shape)
    question, answers = (
        next((value for name, value in record.items() if key(name) in names), None) for names in (_QUESTION, _ANSWERS)
    )
    if not isinstance(question, str):
        raise InputError("it has no `question`.")
    if not isinstance(answers, list):
        answers = [] if answers is None else chain.from_iterable(parse_cell(str(answers)))
    return Turn(question, [str(each["text"] if isinstance(each, dict) else each) for each in answers])
