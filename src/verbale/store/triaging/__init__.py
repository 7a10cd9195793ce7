"""Which of a project's documents are set aside, and which are copies."""
