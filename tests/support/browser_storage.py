"""What a release's Lab left in a browser, as a file that later releases must still open.

To record the present release: `PYTHONPATH=tests python -m support.browser_storage`.
"""

import json
from pathlib import Path

from playwright.sync_api import expect

from evolarium import __version__
from support.chromium import chromium
from support.lab import WIDE, LabPage, link
from support.site import Tabs, built_site

FOLDER = Path(__file__).parents[1] / "runs" / "released_storage"
RUN, PRESET = "An old run", "An old preset"

_SHARED = """const answer = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
});"""
DUMP = """async () => {
    SHARED
    const databases = [];
    for (const { name, version } of await indexedDB.databases()) {
        const database = await answer(indexedDB.open(name)), stores = {};
        for (const store of database.objectStoreNames) {
            const reading = database.transaction(store).objectStore(store);
            const [keys, values] = await Promise.all([reading.getAllKeys(), reading.getAll()].map(answer));
            stores[store] = keys.map((key, place) => [key, values[place]]);
        }
        databases.push({ name, version, stores });
    }
    return JSON.stringify(databases, (_, value) => value instanceof Uint8Array
        ? { $bytes: btoa(Array.from(value, (byte) => String.fromCharCode(byte)).join("")) } : value);
}""".replace("SHARED", _SHARED)
LOAD = """async (text) => {
    SHARED
    const databases = JSON.parse(text, (_, value) =>
        value?.$bytes ? Uint8Array.from(atob(value.$bytes), (letter) => letter.charCodeAt(0)) : value);
    for (const { name, version, stores } of databases) {
        const request = indexedDB.open(name, version);
        request.onupgradeneeded = () => {
            for (const [store, rows] of Object.entries(stores)) {
                const writing = request.result.createObjectStore(store);
                for (const [key, value] of rows) writing.put(value, key);
            }
        };
        (await answer(request)).close();
    }
}""".replace("SHARED", _SHARED)


def family_of_the_champion(lab):
    lab.tab("Family")
    ancestors = lab.page.get_by_role("img", name="ancestors, back to")
    expect(ancestors).to_be_visible()
    return [" ".join(text.split()) for text in ancestors.locator("title").all_text_contents()]


def record():
    """Use the Lab as a person would, and keep its storage together with what it showed."""
    with built_site() as site, chromium() as browser:
        lab = LabPage(
            Tabs(browser, site)(f"lab/{link('poles', seed=3, population=8, generations=20)}", **WIDE)
        )
        lab.rests_at(20)
        lab.page.get_by_label("Stop when solved").uncheck()
        lab.set("mutation.weight_rate", "0.5")
        lab.advance(10)
        lab.rename(RUN)
        lab.unfold("Presets and files")
        lab.enter(lab.page.get_by_label("Name of the preset"), PRESET)
        lab.tab("Race")
        lab.press("Keep the champion")
        expect(lab.page.get_by_role("button", name="Inspect")).to_be_visible()
        shown = {
            "history": lab.export("History").decode("utf-8-sig"),
            "champion": json.loads(lab.export("Champion as JSON")),
            "family": family_of_the_champion(lab),
        }
        storage = json.loads(lab.page.evaluate(DUMP))
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{__version__}.json").write_text(
        json.dumps({"shown": shown, "storage": storage}) + "\n", "utf-8"
    )


if __name__ == "__main__":
    record()
