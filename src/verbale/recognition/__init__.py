"""Recognition with no training: a `network`, `patterns` and a `gazetteer` are the members of a committee, and
`finishing` completes what they agree on."""
