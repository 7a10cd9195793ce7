"""Chat exports. Each format's module gives `Chat`s, and `documents` turns those into documents."""
