"""Extraction by a language model: `prompts` and `examples` ask, `chunks` divide, and `repair` reads the replies."""
