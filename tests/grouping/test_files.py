import json
import random

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

import verbale
from verbale import Document, Event
from verbale.cli import main
from verbale.core.errors import InputError
from verbale.grouping import clustering
from verbale.grouping.corpus import Corpus
from verbale.grouping.fitting import from_verdicts
from verbale.grouping.profiles import profile_of
from verbale.grouping.reports import reports_of
from verbale.grouping.weights import default_weights

STORIES = [["crash-1"], ["fire-1", "fire-2", "fire-3"], ["theft-1", "theft-2"]]


def group(documents, **options):
    return list(verbale.group(documents, meaning=False, **options))


def invented(rng, count):
    return ["".join(rng.choices("bcdfglmnprstvz", k=7)) for _ in range(count)]


def clustering_of(documents):
    return clustering.Clustering(Corpus([profile_of(reports_of(each)[0]) for each in documents], range(len(documents))))


def test_the_command_groups_and_the_score_says_how_well(news, sets, tmp_path):
    gold, output = tmp_path / "gold.jsonl", tmp_path / "out.jsonl"
    verbale.write([replace(each, meta=each.meta | {"incident_id": each.id[:-2]}) for each in news], gold)
    assert CliRunner().invoke(main, ["group", str(gold), "-o", str(output)]).exit_code == 0
    grouped = list(verbale.read(output))
    assert sets(grouped) == STORIES
    why = grouped[2].meta["grouping"]
    assert why["probability"] > 0.9 and why["reasons"]["wording"] > 0 and why["reasons"]["time"] > 0
    assert "set F1" in CliRunner().invoke(main, ["score", str(gold), str(output)]).output
    assert verbale.score(gold, output).incidents.sets.f1 == 100


def test_a_table_names_the_incidents_and_can_be_read_as_gold(news, tmp_path):
    verbale.write(grouped := group(news), tmp_path / "out.csv")
    assert verbale.score(tmp_path / "out.csv", grouped).incidents.identical == len(STORIES)


def test_set_f1_pairs_sets_one_to_one():
    gold = [Document(id, "", incidents=list(own)) for id, own in zip("abcde", ["x", "x", "x", "yz", "z"], strict=True)]
    given = [Document(id, "", incidents=list(own)) for id, own in zip("abcde", ["1", "1", "2", "34", "4"], strict=True)]
    found = verbale.score(gold, given).incidents
    assert (found.identical, found.gold, found.predicted) == (2, 3, 4)
    assert found.sets.f1 == pytest.approx(100 * (0.8 + 1 + 1) / 3.5)


def test_every_pair_alone_is_grouped_as_among_the_others(news, sets):
    assert group([]) == [] and sets(group([Document("empty", "")])) == [["empty"]]
    for at, one in enumerate(news):
        for other in news[:at]:
            assert len(sets(group([one, other]))) == (1 if one.id[:-2] == other.id[:-2] else 2), (one.id, other.id)


def test_ids_stay_as_documents_are_added_and_labels_are_no_evidence(news):
    labelled = [replace(each, meta=each.meta | {"incident_id": 1, "url": "x"}, incidents=["one"]) for each in news]
    assert [each.incidents for each in group(labelled)][:3] == [each.incidents for each in group(news[:3])]


BICYCLE = (
    "CARPI. {} un ladro ha rubato una bicicletta elettrica davanti alla stazione di Carpi, tagliando la catena. Il "
    "proprietario ha sporto denuncia ai carabinieri, che stanno visionando le telecamere."
)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ((BICYCLE.format("Il 3 marzo 2024"), None), (BICYCLE.format("Il 17 marzo 2024"), None)),
        ((BICYCLE.format("Ieri sera"), "2024-03-04"), (BICYCLE.format("Ieri sera"), "2024-03-05")),
        ((BICYCLE.format("Lunedì"), None), (BICYCLE.format("Venerdì"), None)),
        (
            ("A man was shot outside a bar in Springfield on Monday night, Springfield police said.", "2024-05-07"),
            ("Springfield police say that a man was shot near a downtown bar on Friday night.", "2024-05-25"),
        ),
        (
            ("A car bomb exploded at a market in Mosul on 3 May, killing 8 people and wounding 20.", None),
            ("A car bomb killed 3 people at a market in Mosul on 19 May, officials said.", None),
        ),
    ],
)
def test_the_same_town_on_another_day_is_another_incident(one, other, news):
    pair = [Document(str(at), text, {"date": date} if date else {}) for at, (text, date) in enumerate((one, other))]
    for others in [], news:
        first, second, again = group([*pair, replace(pair[0], id="again"), *others])[:3]
        assert first.incidents == again.incidents != second.incidents


def test_a_digest_joins_two_incidents_and_does_not_chain_them(news, sets):
    fire, crash = news[0].text, news[3].text
    digest = Document("digest", f"{crash}\n\n{fire}\n\n{fire}", {"date": "2024-03-06"})
    cuts = 0, len(crash) + 2, len(crash) + len(fire) + 4, len(digest.text)
    digest.events = [Event("crime", passages=[digest.span(*cuts[at : at + 2])]) for at in range(3)]
    *others, grouped = group([*news, digest])
    assert sets(others) == STORIES
    assert grouped.incidents == [event.incident for event in grouped.events] and len(grouped.incidents) == 3
    assert grouped.incidents[0] == others[3].incidents[0] and others[0].incidents[0] in grouped.incidents

    bridge = Document("bridge", f"{news[1].text} {fire}", {"date": "2024-03-05"})
    assert sets(group([*news, bridge])[:-1]) == STORIES


def test_meaning_joins_reports_in_two_languages(news, sets):
    text = (
        "On Monday evening thieves cleaned out the Bellodi jewellery shop in via Fassi, Carpi. The owner, Ugo Bellodi, "
        "found the safe cut open, and forty antique watches are missing."
    )
    assert ["english", "theft-1"] in sets(verbale.group([*news[:4], Document("english", text)]))


def test_triage_and_chats_are_respected(news):
    aside, copy = (
        replace(news[0], id=id, meta=meta) for id, meta in (("a", {"set_aside": "No."}), ("c", {"copy_of": "crash-1"}))
    )
    message, failed = Document("m", news[0].text, {"kind": "message"}), Document.failure("f", "Unreadable.")
    grouped = {each.id: each.incidents for each in group([*news, aside, copy, message, failed])}
    assert grouped["a"] == grouped["m"] == grouped["f"] == [] and grouped["c"] == grouped["crash-1"]


def test_a_story_told_many_times_is_one_incident_and_few_pairs_are_compared(sets, monkeypatch):
    rng, compared, compare = random.Random(1), [], clustering.compare
    monkeypatch.setattr(clustering, "compare", lambda *given: compared.append(len(given[-1])) or compare(*given))
    common, story = invented(rng, 3000), [*map(str.title, invented(rng, 12)), *invented(rng, 60)]
    texts = [[*rng.sample(story, 45), *rng.sample(common, 30)] for _ in range(150)]
    texts += [rng.sample(common, 70) for _ in range(250)]
    found = sets(group([Document(str(at), " ".join(words)) for at, words in enumerate(texts)]))
    assert sorted(map(len, found)) == [1] * 250 + [150]
    assert sum(compared) < 30 * len(texts)


def loosely_told(seed, shared=3):
    """Pairs of reports that share too little for the default weights."""
    rng = random.Random(seed)
    for story in range(12):
        common = invented(rng, shared)
        for number in range(2):
            words = rng.sample([*common, *invented(rng, 20)], 20 + shared)
            yield Document(f"{story}-{number}", " ".join(words), {"incident_id": story})


def test_it_fits_itself_to_examples(sets):
    documents = list(loosely_told(1))
    assert len(sets(group(documents))) > 18
    assert len(sets(group(documents, examples=list(loosely_told(2))))) == 12
    with pytest.raises(InputError, match="two incidents or more"):
        group(documents, examples=documents[:2])


def test_it_learns_from_verdicts_only_when_it_has_both_answers():
    found, weights = clustering_of(list(loosely_told(1, shared=5))), default_weights()
    same, different = ([([at], [at + step], step == 1) for at in range(0, 20, 2)] for step in (1, 2))
    assert from_verdicts(found, same, weights) == weights
    learned = from_verdicts(found, same + different, weights)
    assert len(set(found.run(learned))) == 12 < len(set(found.run(weights)))


def test_a_judge_decides_the_doubtful_pairs_and_sees_no_others(news, sets, scripted_llm):
    rng, documents = random.Random(3), list(news)
    for count in range(1, 20):  # from hardly alike to nearly the same
        shared = invented(rng, count)
        texts = (" ".join(invented(rng, 40 - count) + shared) for _ in "ab")
        documents += [Document(f"{count}-{at}", text) for at, text in enumerate(texts)]
    found = {}
    for reply in '{"same_incident": true}', "No idea.", '{"same_incident": false}':
        server = scripted_llm(lambda _, reply=reply: reply)
        found[reply] = sets(group(documents, llm=server.llm))
        assert "Kettlewick" not in json.dumps(server.requests)
    joined, undecided, parted = found.values()
    assert undecided == sets(group(documents)) and len(joined) < len(undecided) < len(parted)
    assert ["1-0"] in joined and ["19-0", "19-1"] in parted


def test_a_real_model_can_be_the_judge(llama_server):
    from verbale.grouping.judging import verdict
    from verbale.models.llm import Client

    assert verdict(Client(llama_server), "A fire in Leeds.", "A fire in Leeds.") in (True, False)
