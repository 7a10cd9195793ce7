import subprocess
import sys

import pytest

from verbale.core.errors import InputError
from verbale.readers import limits, read_documents


def test_a_missing_input_is_refused_before_iteration(tmp_path):
    with pytest.raises(InputError, match=r"No such file or folder: .*nowhere"):
        read_documents([tmp_path / "nowhere"])


def test_folders_are_sorted_and_recursive_without_litter_or_output(write, tmp_path):
    for name in ["b.TXT", "a/z.md", ".DS_Store", "Thumbs.db", "~$x.docx", ".git/x.txt", "out.jsonl", "c.xyz"]:
        write(name, "Rubata una bici.")
    documents = list(read_documents([tmp_path], skip=[tmp_path / "out.jsonl"]))
    assert [(d.id, d.failed) for d in documents] == [("a/z.md", False), ("b.TXT", False), ("c.xyz", True)]
    assert documents[0].meta["source"] == str(tmp_path / "a" / "z.md")
    assert ".xyz files are not read" in documents[2].error


def test_links_that_loop_or_dangle(write, tmp_path):
    write("a/one.txt", "uno")
    (tmp_path / "a" / "up").symlink_to(tmp_path)
    (tmp_path / "gone.txt").symlink_to(tmp_path / "nothing")
    one, gone = read_documents([tmp_path, tmp_path / "a" / "one.txt"])
    assert one.text == "uno"
    assert "broken link" in gone.error


def test_an_empty_folder_is_reported(tmp_path):
    assert "holds no files" in next(read_documents([tmp_path])).error


def test_files_of_one_name_get_distinct_ids(write):
    paths = [write(f"{folder}/x.csv", f"testo\nFurto {folder}\n") for folder in "ab"]
    first, second = read_documents([path.parent for path in paths])
    assert (first.id, second.id) == ("x.csv#2", f"{paths[1].as_posix()}#2")
    assert second.text == "Furto b"


def test_an_id_that_returns_with_other_text_fails_under_another_id(read):
    first, same, other = read("x.csv", "id,testo\na,uno\na,uno\na,due\n")
    assert (first.id, same.id, same.failed, other.id) == ("a", "a", False, "x.csv#4")
    assert "row 4: the id `a` already belongs to another text" in other.error


def test_a_needed_option_stops_a_named_file_but_not_a_folder(write, tmp_path):
    unclear = write("a.csv", "uno,due\nx,y\n")
    write("b.txt", "Furto.")
    with pytest.raises(InputError, match=r"a\.csv: .*`uno`, `due`.*--text-column"):
        list(read_documents([unclear]))
    failed, fine = read_documents([tmp_path])
    assert "--text-column" in failed.error
    assert fine.text == "Furto."


@pytest.mark.parametrize("suffix", ["txt", "pdf", "docx", "rtf", "p7m", "html", "csv", "xlsx", "json", "jsonl"])
@pytest.mark.parametrize("content", [b"", bytes(range(256)) * 4], ids=["empty", "binary"])
def test_a_bad_file_fails_with_its_name(read, suffix, content):
    (document,) = read(f"bad.{suffix}", content)
    assert document.failed
    assert f"bad.{suffix}: " in document.error


@pytest.mark.parametrize(("name", "cause"), [("x.txt", "larger than"), ("x.jsonl", "a line is over")])
def test_size_limit(read, monkeypatch, name, cause):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    assert cause in read(name, '{"text": "Rubata una bici."}')[0].error


def test_importing_loads_no_format_library():
    heavy = {"numpy", "torch", "lxml", "pypdfium2", "trafilatura", "python_calamine", "charset_normalizer"}
    code = f"import sys, verbale.readers; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
