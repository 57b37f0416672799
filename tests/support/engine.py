"""A page in which tests drive the engine through its JavaScript interface."""

from support import small

PAGE = "glossary/"  # Any page with the import map.
SMALL = {"world": "pellets", "settings": small("pellets")}
SET_UP = """async (assets) => {
    const { Engine } = await import(`${assets}runtime/engine/engine.js`);
    window.engine = new Engine({ workers: 1 });
    window.bytes = async (blob) => Array.from(new Uint8Array(await blob.arrayBuffer()));
    window.asFile = (numbers) => new File([Uint8Array.from(numbers)], "mine.evo");
    window.refusal = (promise) => promise.then(() => "accepted", String);
    window.entry = async (id) => (await engine.library.list()).find((entry) => entry.id === id);
    window.realPut = IDBObjectStore.prototype.put;
    // Locks and storage cannot tell a second engine from a second tab, and it needs no Python of its own.
    window.other = new Engine({ workers: 1 });
    // What WebKit does to a page that goes into the back/forward cache, and any browser to a tab that closes.
    window.loseLock = ({ id }) => navigator.locks.request(`evolarium-lab/${id}`, { steal: true }, () => {});
    window.digests = (session) => session.history.map(({ digest }) => digest);
}"""


class Tab:
    def __init__(self, page, site):
        self.page, self._site = page, site
        page.evaluate(SET_UP, site.assets)

    def __call__(self, statements, **values):
        return self.page.evaluate(f"async ({{{', '.join(values)}}}) => {{ {statements} }}", values)

    def beside(self):
        """Another tab with the same storage."""
        page = self.page.context.new_page()
        page.goto(self._site.url + PAGE)
        return Tab(page, self._site)
