"""Questions about a project. Every answer has evidence that exists; `asker` shows the ways to one, in their order."""
