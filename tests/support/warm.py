"""Browser contexts whose Pythons outlive their pages, since starting one costs more than most tests.

A page in such a context gets a shared worker for each worker that it starts, and a blank page keeps those
alive for the next page and the next test. Storage is cleared in between.
"""

import contextlib
from collections import defaultdict

SHARE_WORKERS = """{
    const names = ["figures", "evolution", "third", "fourth"], inUse = new Set();
    globalThis.RealSharedWorker = SharedWorker;
    SharedWorker = class extends SharedWorker {
        constructor(script, options) {
            super(script, options);
            new BroadcastChannel("keep alive").postMessage([String(script), options]);
        }
    };
    // Frames share their workers already.
    if (parent === window) Worker = class {
        #name; #port;
        constructor(script, options) {
            this.#name = names.find((name) => !inUse.has(name)) ?? names[0];
            inUse.add(this.#name);
            this.#port = new SharedWorker(script, { ...options, name: this.#name }).port;
        }
        set onmessage(listener) { this.#port.onmessage = listener; }
        postMessage(...message) { this.#port.postMessage(...message); }
        terminate() { inUse.delete(this.#name); this.#port.close(); }
    };
}"""
KEEP_ALIVE = """() => {
    window.workers = {};
    window.channel = new BroadcastChannel("keep alive");
    channel.onmessage = ({ data: [script, options] }) => {
        workers[options.name] = new RealSharedWorker(script, options);
    };
}"""


class WarmContexts:
    def __init__(self, browser, site_url, blank_page):
        self._browser, self._url, self._blank = browser, site_url, blank_page
        self._free = defaultdict(list)

    @contextlib.contextmanager
    def borrow(self, has_touch=False):
        """A context that nobody else is using. A page cannot change `has_touch`, as it can the viewport."""
        free = self._free[has_touch]
        context = free.pop() if free else self._new(has_touch)
        yield context
        keeper, *pages = context.pages
        for page in pages:
            page.close()
        everything = {"origin": keeper.evaluate("origin"), "storageTypes": "indexeddb,local_storage"}
        devtools = context.new_cdp_session(keeper)
        devtools.send("Storage.clearDataForOrigin", everything)
        devtools.detach()
        free.append(context)

    def _new(self, has_touch):
        context = self._browser.new_context(base_url=self._url, service_workers="block", has_touch=has_touch)
        context.add_init_script(SHARE_WORKERS)
        keeper = context.new_page()
        keeper.goto(self._blank)
        keeper.evaluate(KEEP_ALIVE)
        return context
