"""A small invented project with linked mentions, events with values, and incidents."""

import shutil

import pytest

import verbale
from verbale import Document, Event, Mention, Span
from verbale.core.records import Detail, Place
from verbale.core.schema import Category, EntityType, EventType, Role, Variable

CARPI, PARIS, TEXAS = (
    Place("Carpi", "town", "IT", latitude=44.78, longitude=10.88),
    Place("Paris", "town", "FR", latitude=48.85, longitude=2.35),
    Place("Paris", "town", "US", "Texas", 33.66, -95.56),
)
VALUES = {
    "when": Variable("date"),
    "town": Variable("place"),
    "hurt": Variable("integer", pick="latest"),
    "loss": Variable("money"),
    "tools": Variable("category", categories={"knife": Category(), "van": Category()}, several=True),
}
SCHEMA = verbale.Schema(
    "newsroom", "en", {"PER": EntityType(), "LOC": EntityType()}, {"theft": EventType({"OBJ": Role()}, values=VALUES)}
)
NAMES = {"Ivo Lamb": "ivo", "I. Lamb": "lamb", "Ada Quill": "ada", "Carpi": "carpi", "Paris": "paris"}


def article(id, title, date, text, incident=None, stolen=(), modality=None, meta=None, **values):
    """Each of the `values` is a value and the words that give it."""

    def span(words, kind=Span, **fields):
        return kind(words, text.index(words), text.index(words) + len(words), **fields)

    mentions = [
        span(name, Mention, type="PER" if " " in name else "LOC", entity=entity)
        for name, entity in NAMES.items()
        if name in text
    ]
    places = {name: value for name, (value, _) in values.items() if isinstance(value, Place)}
    event = Event(
        "theft",
        roles={"OBJ": [[span(words)] for words in stolen]},
        values={name: places[name].name if name in places else value for name, (value, _) in values.items()},
        evidence={name: [span(words)] for name, (_, words) in values.items()},
        details={name: Detail("quoted", place=place) for name, place in places.items()},
        incident=incident,
        modality=modality,
    )
    meta = {"title": title, **({"date": date} if date else {}), **(meta or {})}
    return Document(id, text, meta, mentions=mentions, events=[event] if incident else [])


ARTICLES = [
    article(
        "a", "Raid on a shop", "2024-03-02", "🚲 Ivo Lamb took a bike and a <b>lamp</b> in Carpi. Two were hurt.",
        "shop", ["bike", "<b>lamp</b>"], meta={"desk": "crime", "page": 1, "paid": True},
        town=(CARPI, "Carpi"), hurt=(2, "Two"), tools=(["knife", "van"], "took"), when=("2024-03-01", "took"),
    ),
    article(
        "b", "The toll rises", "2024-03-04", "Three were hurt in Carpi when Ivo Lamb took a Bike, says Ada Quill.",
        "shop", ["Bike"], meta={"desk": "crime", "page": 2, "paid": False},
        town=(CARPI, "Carpi"), hurt=(3, "Three"), when=("2024-02-28/2024-03-01", "when"),
    ),
    article(
        "c", "A ring in France", "2024-06-20", "Ada Quill and I. Lamb lost a ring worth 900 euros in Paris.",
        "ring", ["ring"], town=(PARIS, "Paris"), loss=("900 EUR", "900 euros"), when=("2024", "lost"),
    ),
    article(
        "d", "A van in Texas", "2024", "Somebody tried to take a van worth $50 in Paris, Texas.",
        "van", ["van"], "attempted", town=(TEXAS, "Paris"), loss=("50 USD", "$50"), tools=(["van"], "van"),
    ),
    article(
        "e", "A purse", None, "Ivo Lamb lost 100 euros, and nobody was hurt.",
        "purse", hurt=(0, "nobody"), loss=("100 EUR", "100 euros"),
    ),
    article("f", "The council", "2023-12-01", "The council met on Monday, and approved the new library."),
]  # fmt: skip


def fill(project):
    verbale.add(project, ARTICLES, schema=SCHEMA)
    verbale.run(project, embedder="none", link=False)
    return project


@pytest.fixture(scope="session")
def newsroom_folder(tmp_path_factory):
    with verbale.Project(folder := tmp_path_factory.mktemp("newsroom") / "project", create=True) as project:
        fill(project)
    return folder


@pytest.fixture
def newsroom(newsroom_folder, tmp_path):
    """A fresh copy, on SQLite."""
    with verbale.Project(shutil.copytree(newsroom_folder, tmp_path / "newsroom"), author="anna") as project:
        yield project
