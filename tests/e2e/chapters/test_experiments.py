"""The experiments page. Its experiments are tiny, and are checked against the same ones on CPython."""

import json
import shlex
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from evolarium.cli import main
from evolarium.publish.files import SITE
from support.widgets import press, ready

FINDINGS = json.loads((SITE / "data/findings.json").read_text())["questions"]
RECIPES = json.dumps(["population=10", "population=10 neat.new_link=0,9"])
COMPARE = {"recipes": RECIPES, "objective": "champion", "generations": 3, "seeds": 6}
TWO_CORES = "Object.defineProperty(navigator, 'hardwareConcurrency', {value: 2})"


@pytest.fixture(scope="module")
def page(open_module_page):
    query = urlencode({f"compare.{key}": value for key, value in COMPARE.items()})
    return open_module_page(
        f"experiments/?{query}", before=lambda page: page.add_init_script(TWO_CORES), reduced_motion="reduce"
    )


def downloaded(page, figure, name):
    with page.expect_download() as download:
        press(figure, name)
    return Path(download.value.path())


def command(words, capsys):
    with pytest.raises(SystemExit) as stop:
        main(words)
    out, err = capsys.readouterr()
    assert stop.value.code == 0, err
    return out


def test_the_findings_show_their_data_and_need_no_python(page):
    for objective in ("champion", "population"):
        press(page.locator("#findings"), f"The {objective}")
        for finding in FINDINGS:
            row = page.locator(f"[data-finding={finding['id']}]")
            expect(row).to_contain_text(finding["claim"])
            for place, rival in enumerate(finding["reports"][objective]["recipes"][1:]):
                expect(row.locator(".answer").nth(place)).to_have_attribute("data-verdict", rival["verdict"])
    row.get_by_role("button").click()
    expect(row.locator("a.dot")).to_have_count(40)
    expect(row.locator(".command")).to_have_text(f"{finding['command']} --objective population")
    assert page.workers == []


def test_optuna_is_not_fetched_before_a_search_starts(page):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    ready(page, "#search")
    assert any("pyodide" in url for url in fetched) and not any("optuna" in url for url in fetched)


def test_a_comparison_survives_a_lost_worker_and_equals_the_command(
    page, open_module_page, tmp_path, monkeypatch, capsys
):
    figure = ready(page, "#compare")
    # The figures' own Python comes first, and then the one that evolves.
    with page.expect_worker(lambda _: len(page.workers) == 3) as helper:
        press(figure, "Start")
    helper.value.evaluate("setTimeout(() => { throw new Error('out of memory'); })")
    expect(figure).to_have_attribute("data-state", "done")
    assert all("out of memory" in fault for fault in open_module_page.take_faults())
    expect(figure.locator("a.dot")).to_have_count(12)

    monkeypatch.chdir(tmp_path)
    words = shlex.split(figure.locator(".command").text_content())[1:]
    own = json.loads(command([*words, "--workers", "1", "--json", "--csv", "own.csv"], capsys))
    assert json.loads(downloaded(page, figure, "JSON").read_text())["runs"] == own["runs"]
    assert downloaded(page, figure, "CSV").read_bytes() == (tmp_path / "own.csv").read_bytes()
    expect(figure.locator(".verdicts > div")).to_have_attribute(
        "data-verdict", own["report"]["recipes"][1]["verdict"]
    )

    box = figure.get_by_label("Add a recipe")
    box.fill("<b>populaton</b>=5")
    box.press("Enter")
    expect(figure.get_by_role("alert")).to_contain_text("<b>populaton</b>")
    expect(figure.locator("a.dot")).to_have_count(12)
    box.press("Escape")
    press(figure, "Clear")
    expect(figure.locator("a.dot")).to_have_count(0)
    figure.get_by_label("World", exact=True).select_option("poles")
    expect(figure.locator(".command")).to_contain_text("compare poles default population=50")


def test_a_finding_can_be_run_again(page):
    findings, figure = page.locator("#findings"), page.locator("#compare")
    findings.get_by_role("button", name=FINDINGS[0]["question"]).click()
    press(findings, "The population")
    press(findings, "Run it again")
    expect(figure).to_contain_text("0 of 40 runs")
    expect(figure).to_have_attribute("data-state", "running")
    shown, published = figure.locator(".command").text_content(), FINDINGS[0]["command"]
    assert set(shown.split()) == {*published.split(), "--objective", "population"}


def test_the_shapes_of_brains_show_each_measures_seeds_and_interval(page):
    figure, shipped = ready(page, "#shapes"), json.loads((SITE / "data/shapes.json").read_text())
    for label, name in (("Depth", "depth"), ("Hourglasses", "hourglass")):
        press(figure, label)
        effect = shipped["measures"][name]["effect"]
        expect(figure.get_by_role("status").first).to_contain_text(str(int(abs(effect["mean"]))))
        expect(figure.locator("[title^=Seed]")).to_have_count(2 * len(shipped["seeds"]))
        expect(figure.get_by_text("Cannot tell")).to_have_count(int(effect["low"] < 0 < effect["high"]))
