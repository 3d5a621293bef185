import inspect
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

import rangefold as rf

PROJECT = Path(__file__).parents[1]


def test_it_exports_these_names_each_with_a_docstring():
    names = [
        "Calendar",
        "DenseTree",
        "Load",
        "Note",
        "Refused",
        "SparseTree",
        "lanes",
        "load",
        "what_if",
    ]
    assert sorted(rf.__all__) == [name for name in dir(rf) if name[0] != "_"] == names
    for exported in (getattr(rf, name) for name in names):
        assert exported.__doc__, exported
        for name, member in inspect.getmembers(exported, callable):
            assert name[0] == "_" or member.__doc__, (exported, name)


def test_the_stubs_match_the_module(tmp_path):
    config = ["--mypy-config-file", PROJECT / "pyproject.toml"]
    command = [sys.executable, "-m", "mypy.stubtest", "rangefold._core", *config]
    subprocess.run(command, cwd=tmp_path, check=True)


def test_it_imports_no_optional_library():
    script = "import sys, rangefold; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "rangefold" in modules
    assert not {"pandas", "polars", "pyarrow", "matplotlib"} & set(modules)


@pytest.mark.parametrize(
    "page", ["README.md", "../README.md", "../docs/python.md", "../docs/python-trees.md"]
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(
        r"^```python\n(.*?)^```", (PROJECT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE
    )
    assert examples
    names = {}
    for example in examples:
        exec(example, names)  # noqa: S102


def test_the_wheel_carries_both_licences():
    carried = {
        file.name: file.read_text()
        for file in metadata.files("rangefold")
        if "LICENSE" in file.name
    }
    names = ["LICENSE-APACHE", "LICENSE-MIT"]
    assert carried == {name: (PROJECT.parent / name).read_text() for name in names}
