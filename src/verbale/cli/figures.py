"""Tables of figures, for the commands that measure."""

from collections.abc import Sequence
from typing import Any

import click

from verbale.cli.options import echo_table


def rounded(figure: float | None, digits: int = 1) -> float | None:
    return None if figure is None else round(figure, digits)


def echo_tables(*tables: tuple[Sequence[str], Sequence[Sequence[Any]]]) -> None:
    """Those that have rows, each after a blank line."""
    for columns, rows in tables:
        if rows:
            click.echo()
            echo_table(columns, rows)
