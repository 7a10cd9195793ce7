"""Schemathesis sends what the OpenAPI document allows, and checks the replies against it."""

import hypothesis
import schemathesis
from schemathesis import checks

REAL = {"collection": "main", "document": "a1", "set": "main", "annotation": "town", "knowledge_base": "main"}
REAL |= {"entity": "ivo", "change": 1}
SLOW = ("/api/run", "/api/train", "/api/learn", "/api/collections/{collection}/files")  # each starts a process
EXAMPLES = 4


def test_generated_requests_get_declared_replies(local_api):
    checks.load_all_checks()
    conforms = [checks.not_a_server_error, checks.status_code_conformance, checks.response_schema_conformance]
    schema, statuses = schemathesis.openapi.from_url(f"{local_api.base_url}/api/openapi.json"), set()
    schema.validate()

    @hypothesis.settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    def send(case):
        case.path_parameters = {name: REAL.get(name, value) for name, value in case.path_parameters.items()}
        case.headers.pop("Authorization", None)
        statuses.add(case.call_and_validate(checks=conforms).status_code)

    for operation in (result.ok() for result in schema.exclude(path=list(SLOW)).get_all_operations()):
        hypothesis.given(operation.as_strategy())(send)()
    assert statuses >= {200, 400, 404, 409}
