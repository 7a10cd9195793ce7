"""Documents on their way in; `intake` saves them batch by batch."""
