"""What a run works with, what it has done, and what is left."""
