"""Answering questions from facts: by following their relations, or with a language model that can only quote them."""
