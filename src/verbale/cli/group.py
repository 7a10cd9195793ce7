"""The `verbale` command itself: logging, and errors as exit statuses."""

import logging
import os
import signal
from typing import Any

import click

from verbale.core.errors import VerbaleError

log = logging.getLogger("verbale")


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except (VerbaleError, OSError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("\nStopped; nothing was overwritten.", err=True)
            ctx.exit(130)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="verbale")
@click.option("-q", "--quiet", is_flag=True, help="Show warnings and errors, but no progress.")
def main(quiet: bool) -> None:
    """Turn documents into events and entities in which every value points at its source text.

    Exit status: 0 all done, 1 some documents failed (the rest are written), 2 bad usage.
    """
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.WARNING if quiet else logging.INFO)
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")  # its threads would only compete with the network's
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that scratch files are removed
