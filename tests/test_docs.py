import re
from pathlib import Path

import pytest

from evolarium.cli.settings_page import page

ROOT = Path(__file__).parents[1]
DOCS = sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])


def test_the_reference_of_settings_is_what_the_code_gives():
    assert (ROOT / "docs/reference/settings.md").read_text("utf-8") == page(), (
        "its first lines say how to remake it"
    )


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.relative_to(ROOT).as_posix())
def test_every_link_within_the_docs_leads_to_a_file(doc):
    targets = re.findall(
        r"\]\((?!https?:)([^)#]+)", re.sub("```.*?```", "", doc.read_text("utf-8"), flags=re.S)
    )
    assert [target for target in targets if not (doc.parent / target).exists()] == []
