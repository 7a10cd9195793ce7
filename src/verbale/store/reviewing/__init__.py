"""Review: the queue, what each person did with an item, and the figures that follow from it."""
