"""Notes and progress bars. Both follow the `verbale` logger: bars show on standard error when its level is INFO."""

import logging
import sys
from typing import Any

from tqdm import tqdm

log = logging.getLogger("verbale")


def progress_bar(**options: Any) -> "tqdm[Any]":
    """On a terminal the bar redraws itself and then goes; in a log file it adds a line every half minute."""
    pace = {"leave": False} if sys.stderr.isatty() else {"mininterval": 30, "maxinterval": 60, "delay": 30}
    return tqdm(disable=not log.isEnabledFor(logging.INFO), miniters=0, dynamic_ncols=True, **pace, **options)
