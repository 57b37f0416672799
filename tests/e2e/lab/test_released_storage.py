"""What each release's Lab stored in a browser still opens whole."""

import csv
import io
import json
import re

import pytest
from playwright.sync_api import expect

from evolarium.runs.file import from_bytes
from support.browser_storage import FOLDER, LOAD, PRESET, RUN, family_of_the_champion
from support.lab import WIDE, LabPage
from support.site import BLANK


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_a_stored_run_has_its_history_champions_and_family_and_goes_on(open_page, site, path):
    recorded = json.loads(path.read_bytes())
    shown, history = recorded["shown"], rows(recorded["shown"]["history"])
    page = open_page(BLANK, warm=True, **WIDE)
    page.evaluate(LOAD, json.dumps(recorded["storage"]))
    page.goto(f"{site.url}lab/#world=poles")
    lab = LabPage(page)
    expect(page.get_by_label("Preset", exact=True)).to_contain_text(PRESET)
    lab.press("Open", lab.stored(RUN))
    lab.rests_at(len(history))

    for then, now in zip(history, rows(lab.export("History").decode("utf-8-sig")), strict=True):
        assert {key: now[key] for key in then} | {"run": RUN} == then
    champion = json.loads(lab.export("Champion as JSON"))
    for part in ("network", "genome", "scores"):
        assert champion[part] == shown["champion"][part]
    assert champion["settings"]["mutation.weight_rate"] == 0.5
    assert family_of_the_champion(lab) == shown["family"]
    lab.tab("Population")
    lab.go_to(10)
    expect(lab.cells.first).to_have_accessible_name(re.compile(f"fitness {float(history[9]['best']):,.0f}"))
    expect(lab.inspector).to_contain_text(f"Fitness {float(history[9]['unseen']):,.0f}")
    lab.tab("Race")
    expect(page.get_by_role("row", name=f"{RUN}: champion")).to_be_visible()

    lab.advance(1)
    page.reload()
    lab.rests_at(len(history) + 1)
    digests = [f"#{record.digest}" for record in from_bytes(lab.export()).history]
    assert digests[:-1] == [row["digest"] for row in history]
    expect(lab.stored(RUN)).to_contain_text(f"{len(history)} generations")
