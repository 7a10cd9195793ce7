"""Trained models on disk and at run time. Nothing here imports PyTorch."""
