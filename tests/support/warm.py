"""Browser contexts whose Python outlives their pages, since starting one costs more than most tests.

Whatever worker a page starts there is a connection to one shared worker, which a blank page keeps alive for
the next page and the next test. Storage is cleared in between.
"""

import contextlib
from collections import defaultdict

SHARE_ONE_WORKER = """
    SharedWorker = class extends SharedWorker {
        constructor(script, options) {
            super(script, { ...options, name: "warm" });
            if (!window.isKeeper) new BroadcastChannel("keep alive").postMessage([String(script), options]);
        }
    };
    // A frame starts a worker of its own only to be able to end it.
    if (parent === window) Worker = class {
        #port;
        constructor(script, options) { this.#port = new SharedWorker(script, options).port; }
        set onmessage(listener) { this.#port.onmessage = listener; }
        postMessage(...message) { this.#port.postMessage(...message); }
        terminate() { this.#port.close(); }
    };
"""
KEEP_ALIVE = """() => {
    window.isKeeper = true;
    window.channel = new BroadcastChannel("keep alive");
    channel.onmessage = ({ data }) => { window.worker = new SharedWorker(...data); };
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
        context.add_init_script(SHARE_ONE_WORKER)
        keeper = context.new_page()
        keeper.goto(self._blank)
        keeper.evaluate(KEEP_ALIVE)
        return context
