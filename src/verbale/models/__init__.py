"""Models at run time: trained ones, embeddings, speech and LLMs. Only the last two ever load PyTorch."""
