import time

import verbale


def followed(api, job):
    while (job := api.get(f"/api/jobs/{job['id']}").json())["state"] == "running":
        time.sleep(0.05)
    return job


def test_one_run_at_a_time_extracts_in_the_callers_name(filled, connect, ok, tmp_path):
    (tmp_path / "rules.yaml").write_text("LOC:\n  words: [Modena]\n")
    verbale.run(filled, rules=tmp_path / "rules.yaml")
    api = connect(filled)
    api.auth = "eva", filled.users.add("eva", "editor")
    ok(api.post("/api/collections/main/documents", json={"id": "new", "text": "Un furto a Modena."}))

    job = ok(api.post("/api/run"))
    assert api.post("/api/run").status_code == api.post("/api/train").status_code == 409
    job = followed(api, job)
    assert (job["state"], job["step"]["name"], job["step"]["total"]) == ("done", "Grouping", 1)
    assert ok(api.get("/api/status"))["pending"] == 0
    [event] = ok(api.get("/api/collections/main/documents/new/sets/main"))["events"]
    assert event["roles"]["LOC"][0][0]["text"] == "Modena"
    assert filled.history.list().items[0].author == "eva"


def test_a_job_takes_no_path_or_address(local_api):
    for field in ("model", "llm", "rules", "embedder", "allow_remote", "encoder", "output", "unlabelled", "schema"):
        for path in ("/api/run", "/api/train"):
            assert local_api.post(path, json={field: "x"}).status_code == 400
    assert local_api.get("/api/jobs").json()["total"] == 0


def test_a_job_is_cancelled_or_fails_with_its_cause(local_api, local, ok):
    job = ok(local_api.post("/api/train"))
    assert ok(local_api.post(f"/api/jobs/{job['id']}/cancel"))["state"] == "cancelled"

    local.annotations.edit("a1", [verbale.Review(False)], version=1)
    job = followed(local_api, ok(local_api.post("/api/train")))
    assert (job["state"], "no reviewed documents" in job["cause"]) == ("failed", True)
    assert local.name not in job["cause"]
    assert [job["state"] for job in ok(local_api.get("/api/jobs"))["items"]] == ["failed", "cancelled"]
