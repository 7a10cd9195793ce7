"""Loading from Hugging Face, which is asked only for what is not on this machine yet."""

from collections.abc import Callable
from typing import Any, TypeVar

import transformers

T = TypeVar("T")


def from_hub(name: str, load: Callable[[str, dict[str, Any]], T]) -> T:
    """`load` passes the options that it is given to `from_pretrained`."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return load(name, {"local_files_only": True, "trust_remote_code": False})
    except OSError:
        return load(name, {"local_files_only": False, "trust_remote_code": False})
