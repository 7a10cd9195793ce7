"""Kills, a full disk and damage. Nothing acknowledged is lost or doubled, and running again finishes the job."""

import json
import random
import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

import verbale
from verbale.store import tables
from verbale.store.records import Checked

WORDS = [f"{a}{b}" for a in ("ba", "ce", "di", "fo", "gu", "la", "me", "ni") for b in ("ro", "sta", "lle", "nto", "vi")]
SMALL_BATCHES = "import verbale.api.adding as a, verbale.cli as c; a._BATCH_DOCUMENTS = 20; c.main()"


def command(*arguments, **options):
    return subprocess.Popen([sys.executable, "-c", SMALL_BATCHES, "-q", *map(str, arguments)], **options)


def articles(folder, count):
    rng, file = random.Random(0), folder / "articles.jsonl"
    lines = ({"id": str(n), "text": f"Rubata una bici {' '.join(rng.choices(WORDS, k=60))}."} for n in range(count))
    file.write_text("\n".join(map(json.dumps, lines)))
    (folder / "rules.yaml").write_text("OBJ: {words: [bici]}")
    return file


def kill_once(process, has_begun, rng):
    while process.poll() is None and not has_begun():
        time.sleep(0.005)
    time.sleep(rng.uniform(0, 0.03))
    process.kill()
    process.wait()


def assert_whole(project, count):
    assert verbale.check(project) == Checked(count, [], rebuilt=False)
    assert verbale.sql(project, "SELECT count(*), count(DISTINCT document) FROM theft").rows == [[count, count]]
    assert project.search("bici", mode="keyword").total == count and not project.status.get().pending


def test_killed_commands_finish_when_run_again(project, location, tmp_path):
    file, rng, database = articles(tmp_path, 300), random.Random(0), project.database
    verbale.schema(project, "theft")
    run = ("run", location, "--rules", tmp_path / "rules.yaml", "--embedder", "none")
    for arguments, table in (("add", location, file), tables.documents), (run, tables.progress), (run, tables.sets):
        kill_once(command(*arguments), lambda table=table: database.count(table), rng)
        assert not verbale.check(project).faults
        verbale.add(project, file)
    verbale.run(project)
    assert_whole(project, 300)


def test_two_runs_beside_eight_reviewers(project, location, tmp_path):
    verbale.add(project, articles(tmp_path, 160), schema="theft")
    verbale.run(project, rules=tmp_path / "rules.yaml", embedder="none")
    verbale.add(project, [verbale.Document(f"new-{n}", f"Rubata una bici, la numero {n}.") for n in range(100)])

    def correct(reviewer):
        own = project.acting_as(f"reviewer {reviewer}")
        for id in map(str, range(reviewer, 160, 16)):
            found = own.annotations.get(id)
            edit = verbale.Fill(found.events[0].id, "LOC", [[verbale.Span("una", 7, 10)]])
            own.annotations.edit(id, [edit], version=found.version)

    with ThreadPoolExecutor(10) as pool:
        runs = [pool.submit(verbale.run, location) for _ in range(2)]
        list(pool.map(correct, range(8)))
        [run.result() for run in runs]
    verbale.run(project)
    assert_whole(project, 260)
    assert verbale.sql(project, "SELECT count(*) FROM theft WHERE loc = 'una'").rows == [[80]]
    assert verbale.sql(project, "SELECT count(*) FROM incident_members").rows == [[260]]


def test_a_full_disk_is_reported_and_loses_nothing(tmp_path):
    file, folder = articles(tmp_path, 1_000), tmp_path / "project"
    verbale.add(folder, verbale.Document("first", "Rubata una bici."), schema="theft")
    room = (folder / "project.sqlite").stat().st_size + 200_000

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    full = command("add", folder, file, preexec_fn=limit, stderr=subprocess.PIPE, text=True)
    assert "Cannot use the project" in (said := full.communicate()[1]) and "Traceback" not in said
    assert full.returncode and not verbale.check(folder).faults
    verbale.add(folder, file)
    assert verbale.check(folder).documents == 1_001


def as_seen(project):
    views = ("mentions", "theft", "incidents", "event_values")
    rows = [sorted(map(repr, verbale.sql(project, f"SELECT * FROM {view}").rows)) for view in views]
    return rows, project.search("Lamb", mode="keyword", facets=True), project.reviews.release()


@pytest.mark.parametrize("lost", [tables.segments, tables.spans, tables.facets], ids=str)
def test_lost_indexes_are_rebuilt(newsroom, lost):
    before = as_seen(newsroom)
    newsroom.database.execute(lost.delete())
    assert verbale.check(newsroom).rebuilt and not verbale.check(newsroom).rebuilt
    assert as_seen(newsroom) == before


def test_a_changed_text_is_found(case):
    case.edit("a", verbale.Create(mention=case.mention("a", "Mario Rossi")))
    case.project.database.execute(
        tables.texts.update().values(text=sa.func.replace(tables.texts.c.text, "Mario", "Dario"))
    )
    assert verbale.check(case.project).faults == [
        "The text of a is not the one that was added.",
        "a, set main: 'Mario Rossi' is not the text from 33 to 44.",
    ]
