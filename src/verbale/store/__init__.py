"""A project's database. `history` is the one way in which anything changes; `derived` follows each change."""
