"""Defaults of role training. Kept free of PyTorch, for the command line's help."""

ENGLISH_ENCODER = "deepset/roberta-base-squad2"
EPOCHS = 5
