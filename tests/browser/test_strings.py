"""What can be checked of the web app's files with no browser."""

import json
import re

import pytest

from verbale.server.pages import FOLDER

FILES = [path for path in FOLDER.rglob("*.*") if path.parent.name != "vendor"]
TRANSLATIONS = sorted(path.parent for path in FILES if path.name == "it.json")
CALL = re.compile(r"""(?<![\w.$])t\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')?""")


def italian(folder):
    return json.loads((folder / "it.json").read_text(encoding="utf-8"))


def strings_below(folder):
    """Those of the scripts whose nearest translations are in `folder`."""
    for path in FILES:
        if path.suffix == ".js" and next(each for each in path.parents if each in TRANSLATIONS) == folder:
            for literal in CALL.findall(path.read_text(encoding="utf-8").replace("function t(", "")):
                assert literal, f"{path.name} calls t() with something other than a string literal"
                yield re.sub(r"\\(.)", r"\1", literal[1:-1])


@pytest.mark.parametrize("folder", TRANSLATIONS, ids=lambda folder: folder.name)
def test_every_string_has_its_italian(folder):
    used, own = set(strings_below(folder)), italian(folder)
    assert sorted(used - {*own, *italian(FOLDER)}) == []
    assert sorted(set(own) - used) == []
    for english, translated in own.items():
        assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", translated)), english


def test_lines_are_short():
    written = [path for path in FILES if path.suffix in (".js", ".css", ".html")]
    lines = [(path.name, line) for path in written for line in path.read_text(encoding="utf-8").splitlines()]
    assert [(name, line) for name, line in lines if len(line) > 120] == []
