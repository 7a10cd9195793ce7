"""Arguments across documents: the roles of a report's event, filled from the report or from the source it cites."""
