"""The manual's pages, and the example that each opens with."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
USER_PAGES = sorted(
    path.relative_to(ROOT / "docs").as_posix()
    for group in ("getting-started", "how-to", "reference")
    for path in (ROOT / "docs" / group).rglob("*.md")
)
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.S | re.M)


class Block(NamedTuple):
    language: str
    code: str

    @property
    def file(self):
        """Where the reader saves it, if its first line says."""
        named = re.match(r"(?:#|//) (\S+\.(?:py|js|toml))\n", self.code)
        return named and named[1]

    @property
    def needs_a_browser(self):
        is_a_page = self.code.startswith("<!--")
        return self.language in ("html", "js", "text") and not is_a_page


def opening_example(page):
    """The code blocks before the page's first subheading."""
    opening = (ROOT / "docs" / page).read_text("utf-8").partition("\n## ")[0]
    return [Block(*found) for found in FENCED.findall(opening)]


IN_A_BROWSER = [page for page in USER_PAGES if any(one.needs_a_browser for one in opening_example(page))]
