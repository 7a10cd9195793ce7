"""From examples to a trained model. The only part of Verbale that imports PyTorch; `recipe` shows the steps."""
