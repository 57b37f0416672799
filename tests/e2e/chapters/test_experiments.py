"""The experiments page. Its experiments are tiny, and are checked against the same ones on CPython."""

import json
import shlex
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from evolarium.cli import main
from evolarium.publish.files import SITE
from support.widgets import press

FINDINGS = json.loads((SITE / "data/findings.json").read_text())["questions"]
SMALL = "population=10 episodes.unseen=4"
COMPARE = {"world": "snake", "objective": "champion", "generations": 3, "seeds": 30}
RECIPES = json.dumps([SMALL, f"{SMALL} neat.new_link=0.9"])
SEARCH = {"start": "population=20", "over": '["neat.split"]', "generations": 3, "seeds": 2, "trials": 7}


def widget(open_page, kind, inputs, cores=1):
    script = f"Object.defineProperty(navigator, 'hardwareConcurrency', {{value: {cores}}})"
    query = urlencode({f"{kind}.{key}": value for key, value in inputs.items()})
    page = open_page(f"experiments/?{query}#{kind}", before=lambda page: page.add_init_script(script))
    return page, page.locator(f"#{kind}")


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


def test_the_findings_show_their_data_and_need_no_python(open_page):
    page = open_page("experiments/")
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


def test_a_finding_can_be_run_again(open_page):
    page = open_page("experiments/?findings.open=crossover")
    press(page.locator("#findings"), "Run it again")
    figure = page.locator("#compare")
    expect(figure).to_contain_text("0 of 40 runs")
    expect(figure).to_have_attribute("data-state", "running")
    shown, published = figure.locator(".command").text_content(), FINDINGS[0]["command"]
    assert set(shown.split()) == {*published.split(), "--objective", "population"}


def test_a_comparison_survives_a_lost_worker_and_a_reload_and_equals_the_command(
    open_page, tmp_path, monkeypatch, capsys
):
    page, figure = widget(open_page, "compare", COMPARE | {"recipes": RECIPES}, cores=2)
    # Pausing from within the page makes sure that it happens long before the end.
    press(figure, "Start")
    page.wait_for_function("compare.news?.done > 0 && (compare.pause(), true)")
    expect(figure).to_contain_text("The verdict waits")
    page.reload()
    expect(figure).to_have_attribute("data-state", "paused")
    assert figure.locator("a.dot").count() > 0
    with page.expect_worker() as helper:
        press(figure, "Resume")
    helper.value.evaluate("setTimeout(() => { throw new Error('out of memory'); })")
    expect(figure).to_have_attribute("data-state", "done")
    assert all("out of memory" in fault for fault in open_page.take_faults())
    expect(figure.locator("a.dot")).to_have_count(60)

    monkeypatch.chdir(tmp_path)
    words = shlex.split(figure.locator(".command").text_content())[1:]
    own = json.loads(command([*words, "--workers", "1", "--json", "--csv", "own.csv"], capsys))
    assert json.loads(downloaded(page, figure, "JSON").read_text())["runs"] == own["runs"]
    assert downloaded(page, figure, "CSV").read_bytes() == (tmp_path / "own.csv").read_bytes()
    expect(figure.locator(".verdict")).to_have_attribute(
        "data-verdict", own["report"]["recipes"][1]["verdict"]
    )

    box = figure.get_by_label("Add a recipe")
    box.fill("<b>populaton</b>=5")
    box.press("Enter")
    expect(figure.get_by_role("alert")).to_contain_text("<b>populaton</b>")
    expect(figure.locator("a.dot")).to_have_count(60)
    box.press("Escape")
    press(figure, "Clear")
    expect(figure.locator("a.dot")).to_have_count(0)
    figure.get_by_label("World", exact=True).select_option("poles")
    expect(figure.locator(".command")).to_contain_text("compare poles default population=50")


def test_a_search_loads_optuna_on_demand_and_its_trials_repeat_in_the_command_and_the_lab(open_page, capsys):
    page, figure = widget(open_page, "search", SEARCH | {"objective": "population"})
    wheels = []
    page.context.on("request", lambda request: request.url.endswith(".whl") and wheels.append(request.url))
    expect(figure).to_have_attribute("data-state", "ready")
    assert wheels == []
    press(figure, "Start")
    expect(figure).to_have_attribute("data-state", "done")
    assert any("optuna" in wheel for wheel in wheels)
    expect(figure.locator(".share")).to_contain_text("neat.split")
    expect(figure.locator("a.dot")).to_have_count(40)
    expect(figure.locator(".winner")).to_be_visible()

    export = str(downloaded(page, figure, "JSON"))
    repeat = json.loads(command(["reproduce", export, "--trial", "3", "--seed", "1", "--json"], capsys))
    press(figure, "Trial 3")
    link = figure.get_by_role("link", name="seed 1", exact=True)
    expect(link).to_have_attribute("href", f"../{repeat['link']}")
    page.goto(open_page.site.url + repeat["link"])
    expect(page.locator("[data-digest]").first).to_have_attribute("data-digest", repeat["digest"])
