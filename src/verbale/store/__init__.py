"""A project's database. `changes` is the one way in which anything changes; `derived` follows each change."""
