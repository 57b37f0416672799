"""Turns the TeX in pages into MathML with Temml, so that a reader's browser needs no script for formulas."""

import html
import json
import re
from pathlib import Path

from evolarium.errors import InputError
from evolarium.publish.downloads import node_modules, run_tool

# Code and comments come first, so that a backslash inside them is passed over.
FORMULA = re.compile(
    r"<!--.*?-->|<(script|style|pre|code|textarea)[\s>].*?</\1>|\\\((?P<inline>.+?)\\\)|\\\[(?P<block>.+?)\\\]",
    re.DOTALL,
)


def with_mathml(pages: dict[str, str]) -> dict[str, str]:
    """The same pages, by name, with each formula replaced. Node.js starts once for them all."""
    formulas = [
        {"page": name, "tex": html.unescape(match["inline"] or match["block"]), "block": bool(match["block"])}
        for name, text in pages.items()
        for match in FORMULA.finditer(text)
        if _is_formula(match)
    ]
    if not formulas:
        return pages
    script, temml = Path(__file__).with_suffix(".mjs"), node_modules() / "temml/dist/temml.mjs"
    results = json.loads(run_tool("node", script, temml.as_uri(), stdin=json.dumps(formulas)))
    for formula, result in zip(formulas, results, strict=True):
        if "error" in result:
            raise InputError(f"{formula['page']}/page.html: in {formula['tex']}: {result['error']}")
    mathml = (result["mathml"] for result in results)
    return {
        name: FORMULA.sub(lambda match: next(mathml) if _is_formula(match) else match[0], text)
        for name, text in pages.items()
    }


def _is_formula(match: re.Match[str]) -> bool:
    return match.lastgroup in ("inline", "block")
