"""Reading a request's body, within limits."""

import codecs
import re
import shutil
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message

from verbale.core.errors import InputError
from verbale.store.limits import check_name

JSON_MIB, UPLOAD_MIB, UPLOAD_FILES, NESTING = 64, 1024, 500, 64

_NAME_BYTES = 255
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_STEPS = np.array([(byte in b"[{") - (byte in b"]}") for byte in range(256)], np.int8)


class Upload(msgspec.Struct):
    """Files of any format that Verbale reads."""

    files: list[Annotated[str, msgspec.Meta(extra_json_schema={"format": "binary"})]]


async def read_bytes(request: Request) -> bytes:
    return await _within(request, JSON_MIB).body()


def parse_json(body: bytes, kind: Any) -> Any:
    if _depth(body) > NESTING:
        raise InputError(f"The body is nested more than {NESTING} deep.")
    try:
        return msgspec.json.decode(body.removeprefix(codecs.BOM_UTF8) or b"{}", type=kind)
    except ValueError as error:
        raise InputError(f"The body cannot be used: {error}.") from None


async def save_upload(request: Request, folder: Path) -> Upload:
    """Put the files of a form in `folder`, and return their names there."""
    async with _within(request, UPLOAD_MIB).form(max_files=UPLOAD_FILES) as form:
        files = [part for _, part in form.multi_items() if isinstance(part, UploadFile)]
        if not files or len(files) < len(form.multi_items()):
            raise InputError("Send one or more files as multipart/form-data, and any options in the query.")
        return Upload(await run_in_threadpool(lambda: [_save(file, folder) for file in files]))


def _save(file: UploadFile, folder: Path) -> str:
    name = check_name(re.split(r"[/\\]", file.filename or "")[-1], "A file's name", _NAME_BYTES)
    path = folder / name
    if path.name != name or not name.strip(".") or len(name.encode()) > _NAME_BYTES:
        raise InputError(f"{name!r} cannot be the name of a file. Rename it.")
    if path.exists():
        raise InputError(f"Two of the files have the name {name!r}. Rename one.")
    with path.open("xb") as copy:
        shutil.copyfileobj(file.file, copy)
    return name


def _within(request: Request, mib: int) -> Request:
    """The same request, refused by its declared length, or else as soon as too much of it has come."""
    too_large, room = HTTPException(413, f"The body is larger than {mib:,} MiB. Send it in parts."), mib * 2**20
    if int(request.headers.get("content-length", 0)) > room:
        raise too_large

    async def receive() -> Message:
        nonlocal room
        message = await request.receive()
        if (room := room - len(message.get("body", b""))) < 0:
            raise too_large
        return message

    return Request(request.scope, receive)


def _depth(json: bytes) -> int:
    """How deep its brackets go, outside strings."""
    unescaped = json.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(unescaped.translate(None, _NOT_STRUCTURE), np.uint8)
    in_string = np.logical_xor.accumulate(marks == ord('"'))
    return int(_STEPS[marks[~in_string]].cumsum(dtype=np.int32).max(initial=0))
