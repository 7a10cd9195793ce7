"""From examples to a trained model. `recipe` shows the steps."""
