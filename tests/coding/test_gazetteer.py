import pytest

import verbale
from verbale.core.errors import InputError


@pytest.mark.parametrize(
    ("name", "context", "expected"),
    [
        ("Carpi", "", ("IT", "Emilia-Romagna")),
        ("via Roma 3, Carpi", "", ("IT", "Emilia-Romagna")),
        ("NAPOLI", "", ("IT", "Campania")),
        ("Germania", "", ("DE", None)),
        ("Paris", "", ("FR", None)),
        ("Paris, Texas", "", ("US", "Texas")),
        ("Gary, Ind.", "", ("US", "Indiana")),
        ("Springfield", "Police in Illinois said so.", ("US", "Illinois")),
        ("Portland", "He drove in from Beaverton.", ("US", "Oregon")),
        ("Springfield", "", None),
        ("Georgia", "", None),
        ("Washington", "", None),
        ("Carpi, Texas", "", None),
        ("Novi", "Il furto è avvenuto a Carpi e non a casa di lui.", None),
        ("Xyzzy", "", None),
        ("", "", None),
    ],
)
def test_context_chooses_among_namesakes_or_nothing_does(name, context, expected):
    place = verbale.locate(name, context)
    assert (place and (place.country, place.region)) == expected


def test_a_place_has_its_coordinates():
    place = verbale.locate("Carpi")
    assert (round(place.latitude, 1), round(place.longitude, 1)) == (44.8, 10.9)


def test_a_table_adds_places(tmp_path):
    path = tmp_path / "places.csv"
    path.write_bytes("Nome;Lat;Lon;Paese;Alias\r\nCà Finta;44,5;10,25;Italia;Cafinta\r\n".encode("cp1252"))
    place = verbale.locate("cafinta", gazetteer=path)
    assert (place.name, place.country, place.latitude, place.longitude) == ("Cà Finta", "IT", 44.5, 10.25)
    assert verbale.locate("Carpi", gazetteer=path).country == "IT"
    document = verbale.Document("d", "Una bomba è esplosa a Cà Finta, e non ci sono feriti.")
    (event,) = next(verbale.extract(document, schema="incident", gazetteer=path)).events
    assert (event.details["location"].place, event.values["country"]) == (place, "Italy")


def test_a_geonames_dump_adds_its_settlements(tmp_path):
    path, rest = tmp_path / "IT.txt", "\tIT\t\t05\t\t\t\t12\t\t\tEurope/Rome\t2020-01-01\n"
    path.write_text(f"1\tFintella\t\tFinta\t44.1\t10.2\tP\tPPL{rest}2\tRio Fintone\t\t\t44\t10\tH\tSTM{rest}")
    assert verbale.locate("Fintella", gazetteer=path).region == "Emilia-Romagna"
    assert verbale.locate("Rio Fintone", gazetteer=path) is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,latitude,longitude\nFinta,144,10\n", "places.csv, at Finta: it needs a `latitude`"),
        ("name,lat,lon,country\nFinta,44,10,Atlantis\n", "'Atlantis' is no country"),
        ("town,lat,lon\nFinta,44,10\n", "The gazetteer .* no column is called `name`"),
    ],
)
def test_a_wrong_gazetteer_is_refused(tmp_path, content, message):
    (tmp_path / "places.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        verbale.locate("Finta", gazetteer=tmp_path / "places.csv")
