import json
import tracemalloc
from pathlib import Path

import msgspec
import numpy as np
import pytest

from verbale.core.errors import InputError
from verbale.core.records import Document
from verbale.writers import SUFFIXES, write_documents


def test_jsonl_and_json_hold_the_same_records(tmp_path, article):
    documents = [article, Document.failure("b", "unreadable")]
    write_documents(iter(documents), tmp_path / "new/folder/out.JSONL")
    write_documents(iter(documents), tmp_path / "out.json")
    assert msgspec.json.Decoder(Document).decode_lines((tmp_path / "new/folder/out.JSONL").read_bytes()) == documents
    assert msgspec.json.decode((tmp_path / "out.json").read_bytes(), type=list[Document]) == documents


def test_standard_output_has_one_line_per_document_for_any_line_splitter(capsys):
    write_documents([Document("a", "è\u2028\u2029\x85\r\n\x1c…")], "-")
    assert capsys.readouterr().out == '{"id":"a","text":"è\\u2028\\u2029\\u0085\\r\\n\\u001c…"}\n'


def test_values_that_json_lacks_are_written(capsys):
    write_documents([Document("a", "x\udce9y", {"n": np.float32(0.5), "file": Path("a.txt")})], "-")
    assert json.loads(capsys.readouterr().out) == {"id": "a", "text": "x\ufffdy", "meta": {"n": 0.5, "file": "a.txt"}}


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("documents", [[], [Document("\udce9", "\0\x01\uffff\ud800", {"title": 3, "\udce9": [None]})]])
def test_every_format_takes_no_documents_or_odd_ones(tmp_path, suffix, documents):
    write_documents(documents, tmp_path / f"out{suffix}")
    assert [path.name for path in tmp_path.iterdir()] == [f"out{suffix}"]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_interrupted_run_leaves_the_old_file_and_nothing_else(tmp_path, article, suffix):
    def documents():
        yield article
        raise KeyboardInterrupt

    path = tmp_path / f"out{suffix}"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_documents(documents(), path)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_a_replaced_file_keeps_its_permissions_and_links(tmp_path, article):
    path, link = tmp_path / "private.jsonl", tmp_path / "link.jsonl"
    path.touch(0o600)
    link.symlink_to(path)
    write_documents([article], link)
    assert link.is_symlink() and path.stat().st_size and path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "message"),
    [("out.xls", ".xlsx"), ("out", ".jsonl"), ("folder.csv", "not a file"), ("file/out.csv", "Cannot write")],
)
def test_a_bad_destination_is_refused_early(tmp_path, name, message):
    (tmp_path / "folder.csv").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=message):
        write_documents([], tmp_path / name)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_documents_are_not_held_in_memory(tmp_path, suffix):
    write_documents([], tmp_path / f"imports{suffix}")
    tracemalloc.start()
    try:
        documents = (Document(str(n), f"{n} " + "x" * 20_000, annotation={"A": []}) for n in range(300))
        write_documents(documents, tmp_path / f"out{suffix}")
        assert tracemalloc.get_traced_memory()[1] < 2_000_000  # the texts come to 6 MB
    finally:
        tracemalloc.stop()
