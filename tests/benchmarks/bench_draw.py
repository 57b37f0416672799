"""On the page draw/: from Evolve until a dog of 8 nodes has covered its length, and until generation 50."""

import json

import msgspec
from playwright.sync_api import expect

from benchmarks.harness import Row
from evolarium.browser.chapters import draw
from evolarium.worlds.course.drawing import length_of

SECONDS = 70
SEEDS, GENERATIONS = (5001, 5002, 5003), 50
# It reads what the reader reads, while the replay plays.
TIME_IT = """(figure, [length, generations]) => new Promise((resolve) => {
    const named = (css, text) =>
        [...figure.querySelectorAll(css)].find((one) => one.textContent.trim() === text);
    const [start, seconds] = [performance.now(), {}];
    named("button", "Evolve").click();
    const timer = setInterval(() => {
        const now = (performance.now() - start) / 1000;
        const metres = parseFloat(named("dt", "Distance").nextElementSibling.textContent);
        if (metres >= length) seconds.moved ??= now;
        if (figure.dataset.generation >= generations) seconds.evolved ??= now;
        if (!(seconds.moved && seconds.evolved) && now < 120) return;
        clearInterval(timer);
        resolve({ moved: now, evolved: now, ...seconds });
    }, 50);
})"""


def measure(bench):
    body, times = draw.examples()["animals"]["Dog"], []
    assert len(body.nodes) == 8
    length = length_of(body.values()["world.nodes"])
    for seed in SEEDS:
        stored = json.dumps([msgspec.to_builtins(draw.Creature("Dog", body)) | {"seed": seed, "stamp": 1}])
        script = f"localStorage.setItem('evolarium-creature', {json.dumps(stored)})"
        page = bench.open_page("draw/", before=lambda page, script=script: page.add_init_script(script))
        figure = page.locator("#creature")
        expect(figure).to_have_attribute("data-state", "ready", timeout=120_000)
        expect(figure.get_by_text("Distance", exact=True)).to_be_visible()
        times.append(figure.evaluate(TIME_IT, [length, GENERATIONS]))
        page.close()
    for name, key, most in (("it has covered its length", "moved", 5), ("generation 50", "evolved", 20)):
        seconds = [one[key] for one in times]
        yield Row.over_seeds(f"Until {name}", seconds, "s")
        yield Row(f"Until {name}, at worst", max(seconds), "s", at_most=most)
