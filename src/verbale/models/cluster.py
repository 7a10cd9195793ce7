"""Running a stage on a Ray cluster. A stage is pure, so a batch whose worker dies is simply done again."""

import logging
import os
import tempfile
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar

from verbale.core.errors import InputError, ModelError, VerbaleError

T = TypeVar("T")
R = TypeVar("R")
Stage = Callable[[list[T]], Iterable[R]]

_BATCH, _BATCHES_PER_CORE, _RETRIES = 32, 2, 5
_loaded: dict[str, Stage[Any, Any]] = {}  # in a worker: the stage that it last ran


class Cluster:
    """`address` is `auto` on one of the cluster's machines, or its head's `HOST:PORT` or `ray://HOST:PORT`."""

    def __init__(self, address: str) -> None:
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        try:
            import ray
        except ImportError:
            raise InputError('A cluster needs Ray. In the folder of Verbale: pip install ".[ray]"') from None
        self._ray, self._is_own = ray, not ray.is_initialized()
        try:
            if self._is_own:
                ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
        except (ConnectionError, ValueError) as error:
            raise ModelError(f"Cannot reach the Ray cluster at {address}: {error}") from error

    def map(self, load: Callable[[Path], Stage[T, R]], files: Mapping[str, Path], items: Iterable[T]) -> Iterator[R]:
        """A result for each item, in order. Only a few batches for each core are under way at a time.

        Each worker calls `load` once, with a folder that holds the `files` and folders under their given names.
        """
        ray, job, remaining, under_way = self._ray, uuid.uuid4().hex, iter(items), deque[Any]()
        parcel = [ray.put((load, _packed(files)))]  # within a list, it is fetched only by a worker that asks for it
        work = ray.remote(num_cpus=1, max_retries=_RETRIES)(_work)
        try:
            while (batch := list(islice(remaining, _BATCH))) or under_way:
                if batch:
                    under_way.append(work.remote(job, parcel, batch))
                if not batch or len(under_way) >= _BATCHES_PER_CORE * ray.cluster_resources().get("CPU", 1):
                    yield from ray.get(under_way.popleft())
        except ray.exceptions.RayError as error:
            cause = getattr(error, "cause", error)
            raise cause if isinstance(cause, VerbaleError) else ModelError(f"The cluster failed: {cause}") from None
        finally:
            for task in under_way:
                ray.cancel(task)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_own:
            self._ray.shutdown()


def _packed(files: Mapping[str, Path]) -> dict[Path, bytes]:
    return {
        name / file.relative_to(path): file.read_bytes()
        for name, path in files.items()
        for file in (path.rglob("*") if path.is_dir() else [path])
        if file.is_file()
    }


def _work(job: str, parcel: list[Any], batch: list[T]) -> list[Any]:
    if job not in _loaded:
        import ray

        _loaded.clear()
        load, files = ray.get(parcel[0])
        with tempfile.TemporaryDirectory(prefix="verbale-", ignore_cleanup_errors=True) as folder:
            for name, content in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
            _loaded[job] = load(Path(folder))
    return list(_loaded[job](batch))
