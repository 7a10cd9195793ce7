"""The nouns: documents, spans, schemas, and the text rules that every stage shares."""
