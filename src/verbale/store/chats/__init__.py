"""Chats, their participants, and the graph. All of it is derived from documents and annotation sets."""
