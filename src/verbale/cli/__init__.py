"""The command line. Each command is a thin call into the API function of the same name."""

from importlib import import_module

from verbale.cli.group import main

# Each module adds its commands to `main`; the help lists them in this order.
_ON_FILES = (
    "files",
    "triaging",
    "training",
    "extracting",
    "distilling",
    "choosing",
    "roles",
    "linking",
    "incidents",
    "coding",
    "scoring",
)
_ON_PROJECTS = (
    "projects",
    "reviewing",
    "agreeing",
    "entities",
    "querying",
    "counting",
    "chats",
    "exporting",
    "managing",
    "serving",
)
for _module in (*_ON_FILES, *_ON_PROJECTS, "asking", "generating", "demonstration"):
    import_module(f"{__name__}.{_module}")

__all__ = ["main"]
