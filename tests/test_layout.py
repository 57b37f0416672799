import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

import evolarium

ROOT = Path(evolarium.__file__).parent
ORDER = [
    *(
        "__init__",
        "errors",
        "scores",
        "settings",
        "parts",
        "kernel",
        "randomness",
        "brains",
        "evolution",
        "worlds",
        "runs",
    ),
    *("experiments", "browser", "publish", "cli", "__main__"),
]
SOURCES = sorted(path.relative_to(ROOT) for path in ROOT.rglob("*.py"))
# What a run depends on.
EVOLVING = [path for path in SOURCES if path.parts[0] in ("brains", "evolution", "worlds")]


def nodes(path):
    return ast.walk(ast.parse((ROOT / path).read_text("utf-8")))


def imported(path):
    package = ".".join(["evolarium", *path.parent.parts])
    for node in nodes(path):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}".split(".") for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)


def test_each_folder_imports_only_from_those_before_it():
    late = [
        f"{path} imports {name[1]}"
        for path in SOURCES
        for name in imported(path)
        if name[0] == "evolarium"
        and name[1:2]
        and name[1] in ORDER[ORDER.index(Path(path.parts[0]).stem) + 1 :]
    ]
    assert late == []


def test_no_world_imports_another():
    worlds = {path.parts[1] for path in SOURCES if path.parts[0] == "worlds" and len(path.parts) > 2}
    for path in SOURCES:
        if path.parts[0] == "worlds":
            others = {name[2] for name in imported(path) if name[1:2] == ["worlds"]} & worlds
            assert others <= {path.parts[1]}, path


@pytest.mark.parametrize(
    "name", ["exp", "log", "sin", "cos", "tanh", "pow", "power", "dot", "matmul", "random"]
)
def test_evolution_never_uses_maths_that_differs_by_platform(name):
    used = [
        f"{path}:{node.lineno}"
        for path in EVOLVING
        for node in nodes(path)
        if isinstance(node, ast.Attribute) and ast.unparse(node) in (f"math.{name}", f"np.{name}")
    ]
    assert used == []
