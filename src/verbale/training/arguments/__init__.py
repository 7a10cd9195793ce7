"""Training the model that reads role definitions; `recipe` shows the steps."""
