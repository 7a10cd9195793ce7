"""Verbale turns documents into events and entities in which every value points at its source text."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

# Both libraries report usage to their makers unless told otherwise before they load.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from verbale.api import *  # noqa: F403
else:

    def __getattr__(name):
        """The names of `verbale.api`, which loads on first use so that the command line starts at once."""
        api = import_module("verbale.api")
        if name == "__all__" or name in api.__all__:
            return getattr(api, name)
        raise AttributeError(f"module 'verbale' has no attribute {name!r}")

    def __dir__():
        return __getattr__("__all__")
