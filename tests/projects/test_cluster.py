"""A real Ray cluster of two nodes, on this machine."""

import os

import pytest
import sqlalchemy as sa

import verbale
from verbale.store import tables


@pytest.fixture(scope="module")
def cluster():
    os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}  # the second: on loopback
    from ray.cluster_utils import Cluster

    node = {"num_cpus": 1, "object_store_memory": 2**29}
    nodes = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    yield nodes, nodes.add_node(**node)
    nodes.shutdown()


@pytest.fixture
def documents(mention_examples):
    return [verbale.Document(example.id, example.text) for example in mention_examples]


@pytest.mark.slow
def test_a_run_stores_what_one_process_does(cluster, postgresql, entity_model, documents, small_encoder, tmp_path):
    def stored(location, **options):
        with verbale.Project(location, create=True) as project:
            verbale.add(project, documents[:70])
            verbale.run(project, model=entity_model, embedder=small_encoder, link=False, **options)
            vectors = project.database.rows(sa.select(tables.vectors.c.vectors).order_by(tables.vectors.c.document))
            return list(project.documents.stream()), [bytes(row[0]) for row in vectors]

    spread, alone = stored(postgresql(), ray=cluster[0].address), stored(tmp_path / "alone")
    assert spread == alone and len(alone[1]) == 70 and any(document.mentions for document in alone[0])


def test_the_output_is_the_same_when_a_node_is_killed(cluster, entity_model, documents):
    nodes, second = cluster
    many = [verbale.Document(f"{each.id}-{copy}", each.text) for copy in range(3) for each in documents]
    results = verbale.extract(many, entity_model, ray=nodes.address)
    first = next(results)
    nodes.remove_node(second, allow_graceful=False)
    assert [first, *results] == list(verbale.extract(many, entity_model))
