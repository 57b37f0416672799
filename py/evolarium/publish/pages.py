"""Wraps each NAME/page.html below site/ in site/layout.html. docs/reference/pages.md gives the format."""

import json
import re
from html import escape
from itertools import pairwise
from pathlib import Path

import msgspec

from evolarium.errors import InputError
from evolarium.publish.files import SITE, Files, source_files
from evolarium.publish.formulas import with_mathml
from evolarium.publish.pins import IMPORT_MAP

HEADER = re.compile(r"\s*<!--(.*?)-->\s*", re.DOTALL)
PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}")
CARD_PICTURE = {"width": 720, "height": 400}
PREVIEW_PICTURE = {"width": 1200, "height": 630}


class Header(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a page says of itself, as TOML in its opening comment."""

    title: str
    description: str
    order: float | None = None
    label: str | None = None
    card: str | None = None


def page_files(site: Path, assets: str, url: str = "") -> Files:
    """The finished pages. `url` is the site's root, and `assets` a path from it. Both end in a slash."""
    layout = (site / "layout.html").read_text("utf-8-sig")
    paths = [site / name for name in source_files(site) if name.endswith("/page.html")]
    sources = {path.parent.name: _read_page(path) for path in paths}
    names = sorted(sources, key=lambda name: (sources[name][0].order is None, sources[name][0].order))
    headers = {name: sources[name][0] for name in names}
    heights = json.loads((SITE / "data" / "heights.json").read_bytes())
    files = {}
    for name, body in with_mathml({name: sources[name][1] for name in names}).items():
        root = "../" if _address(name) else "./"
        imports = {module: root + assets + path for module, path in IMPORT_MAP.items()}
        values = {
            "title": escape(headers[name].title),
            "description": escape(headers[name].description),
            "page": escape(name),
            "root": root,
            "assets": root + assets,
            "importmap": f'<script type="importmap">{json.dumps({"imports": imports})}</script>',
            "heights": _heights(heights["widths"], heights["pages"].get(name, {})),
            "nav": _navigation(headers, root, name),
            "cards": _cards(headers, root, root + assets),
            "formula_styles": f'<link rel="stylesheet" href="{root}{assets}vendor/temml.css">'
            if "<math" in body
            else "",
            "preview": _preview(headers[name], url, _address(name)),
        }
        values["body"] = _fill(body, values, f"{name}/page.html")
        files[_address(name) + "index.html"] = _fill(layout, values, "layout.html").encode()
    return files


def _read_page(path: Path) -> tuple[Header, str]:
    text = path.read_text("utf-8-sig")
    comment = HEADER.match(text)
    if comment is None:
        raise InputError(
            f"{path.parent.name}/page.html must open with a comment that gives its title and description."
        )
    try:
        return msgspec.toml.decode(comment[1], type=Header), text[comment.end() :]
    except msgspec.DecodeError as error:
        raise InputError(f"{path.parent.name}/page.html: in the opening comment: {error}") from None


def _address(name: str) -> str:
    return "" if name == "home" else f"{name}/"


def _fill(template: str, values: dict[str, str], source: str) -> str:
    try:
        return PLACEHOLDER.sub(lambda match: values[match[1]], template)
    except KeyError as error:
        raise InputError(f"{source}: {error} is not a placeholder. There are: {', '.join(values)}.") from None


def _heights(widths: list[int], figures: dict[str, list[int]]) -> str:
    """A style sheet that gives each figure the height that it had at the nearest width of the window."""
    blocks = []
    for place, start in enumerate([0, *((one + wider) // 2 for one, wider in pairwise(widths))]):
        rules = "".join(f"{selector}{{--loaded-height:{row[place]}px}}" for selector, row in figures.items())
        blocks.append(f"@media (min-width:{start}px){{{rules}}}")
    return f"<style>{''.join(blocks)}</style>" if figures else ""


def _navigation(headers: dict[str, Header], root: str, current: str) -> str:
    links = []
    for name, header in headers.items():
        if header.order is not None:
            mark = ' aria-current="page"' if name == current else ""
            links.append(f'<a href="{root}{_address(name)}"{mark}>{escape(header.label or header.title)}</a>')
    return "\n".join(links)


def _cards(headers: dict[str, Header], root: str, assets: str) -> str:
    def pictures(name: str) -> str:
        return "".join(
            f'<img class="{theme}" loading="lazy" src="{assets}home/pictures/{name}-{theme}.webp" alt="" '
            f'width="{CARD_PICTURE["width"]}" height="{CARD_PICTURE["height"]}">'
            for theme in ("light", "dark")
        )

    return "\n".join(
        f'<a class="card" data-page="{name}" href="{root}{_address(name)}">'
        f'<div class="picture">{pictures(name)}</div>'
        f"<h3>{escape(header.title)}</h3><p>{escape(header.card)}</p></a>"
        for name, header in headers.items()
        if header.card
    )


def _preview(header: Header, url: str, address: str) -> str:
    """The tags that a link's preview is made from. Its picture must have an absolute address."""
    tags = {
        "type": "website",
        "site_name": "Evolarium",
        "title": header.title,
        "description": header.description,
    }
    if url:
        tags |= {f"image:{side}": str(pixels) for side, pixels in PREVIEW_PICTURE.items()}
        tags = {"image": f"{url}preview.jpg"} | tags
        tags["image:alt"] = "An evolved creature of balls and muscles walks to a pellet."
        if address != "embed/":  # There the query says which figure it is.
            tags["url"] = url + address
    lines = [f'<meta property="og:{name}" content="{escape(text)}">' for name, text in tags.items()]
    return "".join(
        [*lines, f'<meta name="twitter:card" content="{"summary_large_image" if url else "summary"}">']
    )
