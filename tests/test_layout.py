import ast
import os
import re
from importlib.util import resolve_name
from pathlib import Path

import pytest

import evolarium

ROOT = Path(evolarium.__file__).parent
ORDER = [
    *(
        "__init__",
        "errors",
        "records",
        "scores",
        "settings",
        "parts",
        "kernel",
        "randomness",
        "brains",
        "frontend",
        "evolution",
        "worlds",
        "runs",
    ),
    *("operators", "experiments", "course", "library", "browser", "publish", "cli", "__main__"),
]
SOURCES = sorted(path.relative_to(ROOT) for path in ROOT.rglob("*.py"))
SITE = Path(__file__).parents[1] / "site"
SHARED = ["runtime", "views", "kit"]
"""In order. Each other folder of site/, and each chapter, is a page's."""
# What a run depends on. A gait is only read from a replay.
EVOLVING = [
    path
    for path in SOURCES
    if path.parts[0] in ("brains", "evolution", "worlds", "runs", "scores.py") or path.name == "maths.py"
    if path.name != "gait.py" and path.parts[1:2] not in [("storage",), ("own",)]
]
INEXACT = ("exp", "log", "sin", "cos", "tanh", "pow", "power", "dot", "matmul", "einsum", "random")
REDUCTIONS = ("sum", "mean", "prod", "std", "var")
"""Python 3.12 changed how `sum` adds floats, and NumPy's order of adding depends on the processor."""
EXACT_SUMS = {
    "brains/network.py": ["map(sum, zip(*map(size_of, networks)"],
    "brains/kinds/layered.py": ["sum(layers.hidden)", "sum(((a + 1) * b for a, b in pairwise("],
    "brains/kinds/modular/blueprint.py": ["sum((cluster.size for"],
    "evolution/speciation.py": ["sum(counts)"],
    "runs/file.py": ["sum((member.file_size for"],
    "runs/score.py": ["(~np.isfinite(scores[:, 0])).sum()"],
    "worlds/poles/balance.py": ["(survival(network, STARTS, SHORT_STEPS, False) == SHORT_STEPS).sum()"],
    "worlds/ecosystem/world.py": ["play(arenas, networks, states, self.rules).reshape("],
}
"""How those begin whose terms are whole numbers or, in the ecosystem, multiples of 2^-24."""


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
        if path != Path("__init__.py")  # It imports the public names only as they are used.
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


def is_count(call):
    """Whether it plainly sums lengths, truths or ones."""
    terms = [ast.unparse(one.elt) for one in call.args[:1] if isinstance(one, ast.GeneratorExp)]
    return any(re.fullmatch(r"1|not .*|(len|isinstance)\([^()]*\)", term) for term in terms)


def differs_by_platform(node):
    match node:
        case ast.Attribute(value=ast.Name(id="math" | "np"), attr=name):
            return name in INEXACT
        case ast.BinOp(op=ast.Pow()) if re.fullmatch(r"2(\.0)? \*\* \(?-?\d+\)?", ast.unparse(node)):
            return False
        case ast.BinOp(op=ast.Pow() | ast.MatMult()) | ast.AugAssign(op=ast.Pow() | ast.MatMult()):
            return True
        case ast.Call(func=ast.Name(id="sum")):
            return not is_count(node)
        case ast.Call(func=ast.Attribute(attr=name)) if name in REDUCTIONS:
            return True
        case ast.Call(func=function, args=arguments):
            return any(getattr(one, "id", "") in ("sum", "pow") for one in (function, *arguments))
    return False


def test_evolution_never_uses_maths_that_differs_by_platform():
    found = {
        (path.as_posix(), ast.unparse(n)) for path in EVOLVING for n in nodes(path) if differs_by_platform(n)
    }
    for path, openings in EXACT_SUMS.items():
        for opening in openings:
            (exact,) = (one for one in found if one[0] == path and one[1].startswith(opening))
            found.remove(exact)
    assert found == set()


@pytest.mark.parametrize(
    ("source", "differs"),
    [
        *(
            (source, True)
            for source in ("x ** 2", "2 ** x", "2 ** 0.5", "x **= 2", "pow(x, y)", "math.exp(x)")
        ),
        *((source, True) for source in ("a @ b", "a @= b", "sum(xs)", "sum(len(x) / 3 for x in xs)")),
        *((source, True) for source in ("map(sum, rows)", "xs.sum()", "np.sum(xs)", "xs.mean(axis=0)")),
        *((source, False) for source in ("2.0 ** -20", "f(**a)", "math.fsum(xs)", "sum(len(x) for x in xs)")),
    ],
)
def test_the_check_for_such_maths_finds_it(source, differs):
    assert any(map(differs_by_platform, ast.walk(ast.parse(source)))) == differs


def layer_of(path):
    parts = Path(os.path.relpath(path, SITE)).parts
    return "/".join(parts[: 2 if parts[0] == "chapters" else 1])


def may_import(layer, other):
    before = SHARED[: SHARED.index(layer)] if layer in SHARED else SHARED
    return other in (layer, *before)


def test_the_sites_folders_import_only_from_the_shared_ones_before_them():
    """A path that is worked out as the page runs, as the loader's is, does not count."""
    scripts = [
        path for folder in SITE.iterdir() if folder.name != "node_modules" for path in folder.rglob("*.js")
    ]
    imports = [
        (script, name)
        for script in scripts
        for name in re.findall(r'\b(?:from |import |import\()"(\.[^"]*)"', script.read_text("utf-8"))
    ]
    assert len(imports) > len(scripts)
    assert [
        f"{script.relative_to(SITE)} imports {name}"
        for script, name in imports
        if not may_import(layer_of(script), layer_of(script.parent / name))
    ] == []
