"""Reading a question with no language model: its names, what it wants computed, and the path that its words mean."""
