import pytest

import verbale
from verbale.core.schema import EventType, Role


def test_the_same_queries_give_the_same_rows_on_both_databases(case):
    case.run(OBJ="bici, casco", LOC="Carpi", PER="Rossi")
    case.project.documents.describe("a", {"desk": "città", "date": "2024-03-02T10:00"}, version=1)
    for query, rows in {
        "select OBJ, loc, date from THEFT order by document;": [
            ["bici; casco", "Carpi", "2024-03-02"],
            ["casco", None, None],
        ],
        "SELECT text, count(*) FROM fillers WHERE role = 'OBJ' GROUP BY 1 ORDER BY 2 DESC -- most": [
            ["casco", 2],
            ["bici", 1],
        ],
        'SELECT substr(d.text, start + 1, "end" - start) FROM mentions JOIN documents d ON d.id = document': [["Rossi"]]
        * 2,
        "SELECT id, reviewed FROM documents WHERE meta ->> 'desk' = 'città' AND text LIKE '%bici%'": [["a", 0]],
        "SELECT avg(filler), sum(filler), 1 = 1, ';' FROM fillers": [[1.25, 5, 1, ";"]],
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT max(i) FROM n": [[3]],
    }.items():
        assert case.sql(query) == rows, query
    assert verbale.sql(case.project, "SELECT id, id FROM entities").columns == ["id", "id"]
    for view in verbale.views(case.project):
        assert verbale.sql(case.project, f"SELECT * FROM {view.name}").columns == list(view.columns)


def test_awkward_labels_get_plain_names(project):
    roles = {name: Role() for name in ("date", "Età vittima", "età-vittima", "1st")}
    event = verbale.Event("x'); DROP--:a%", roles={"r\"'": [[verbale.Span("T", 0, 1)]]})
    schema = verbale.Schema("s", events={"documents": EventType(roles)})
    verbale.add(project, verbale.Document("a", "Text", events=[event]), schema=schema)
    assert verbale.sql(project, "SELECT * FROM documents_events").columns[-6:-2] == [
        "date_role",
        "eta_vittima",
        "eta_vittima_role",
        "role_1st",
    ]
    assert verbale.sql(project, "SELECT r FROM x_drop_a").rows == [["T"]]


def test_a_query_cannot_write_or_touch_files(case, tmp_path):
    file = tmp_path / "made"
    case.project.users.add("bea", "editor")
    for query in [
        "DELETE FROM verbale_documents",
        "WITH gone AS (DELETE FROM verbale_documents RETURNING id) SELECT * FROM gone",
        "SELECT 1; DELETE FROM verbale_documents",
        "SELECT 1) AS q; COMMIT; DELETE FROM verbale_documents; SELECT * FROM (SELECT 1",
        "CREATE TABLE mine (a int)",
        "SELECT * INTO mine FROM documents",
        "SELECT * FROM verbale_users",
        "WITH documents AS (SELECT * FROM verbale_users) SELECT * FROM documents",
        f"ATTACH '{file}' AS other",
        f"VACUUM INTO '{file}'",
        "PRAGMA query_only = OFF",
        "SELECT * FROM pragma_database_list",
        f"SELECT load_extension('{file}')",
        f"COPY (SELECT 1) TO '{file}'",
        "SELECT pg_read_file('PG_VERSION')",
        "SELECT * FROM pg_ls_dir('.')",
        "SELECT ('PG_VERSION'::text).pg_read_file",
        "SELECT lo_create(0)",
        "SELECT set_config('statement_timeout', '0', true)",
        "SELECT query_to_xml('SELECT * FROM verbale_users', true, true, '')",
        "SELECT table_to_xml('verbale_users', true, true, '')",
        "SELECT pg_advisory_lock(1)",
        "SELECT * FROM pg_authid",
        "-- nothing",
    ]:
        with pytest.raises(verbale.InputError, match="cannot run"):
            verbale.sql(case.project, query)
    assert (case.sql("SELECT count(*) FROM documents"), file.exists()) == ([[2]], False)


def test_a_query_is_bounded_in_time_and_rows(project):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {} FROM n"
    with pytest.raises(verbale.InputError, match=r"more than 0\.3 seconds"):
        verbale.sql(project, endless.format("count(*)"), seconds=0.3)
    with pytest.raises(verbale.InputError, match="more than 10 rows"):
        verbale.sql(project, endless.format("i"), max_rows=10)
    assert verbale.sql(project, "SELECT 1").rows == [[1]]
