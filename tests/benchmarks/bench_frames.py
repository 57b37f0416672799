"""The memory of a post with ten figures, against a post with one. Linux only."""

import re
from pathlib import Path

from benchmarks.harness import Row
from support.chromium import ARGS, on_path
from support.embeds import Post, snippets_of
from support.site import Tabs

SECONDS = 50
SETTLING_MS = 4000
NEAT = [f"neat/{name}" for name in ("mutation", "mating", "distance", "evolve", "design", "species")]
TEN = [*NEAT, "home/run", "creatures/crossover", "walker/race", "volleyball/league"]


def megabytes(browser, page):
    """Of all the browser's processes, with what they share counted once."""
    page.wait_for_timeout(SETTLING_MS)
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    summaries = (Path(f"/proc/{process['id']}/smaps_rollup").read_text() for process in processes)
    return sum(int(re.search(r"^Pss: *(\d+)", summary, re.M)[1]) for summary in summaries) / 1000


def measure(bench):
    snippets = list(map(snippets_of(bench.open_page), TEN))
    bench.open_page.close()
    # A browser that has shown other pages gives their memory back only slowly.
    with bench.browser.browser_type.launch(executable_path=on_path(), args=ARGS) as browser:
        post = Post(Tabs(browser, bench.site))
        post.page.set_viewport_size({"width": 800, "height": 900})
        empty = megabytes(browser, post.page)
        post.paste(snippets[0])
        one = megabytes(browser, post.page)
        for snippet in snippets[1:]:
            post.paste(snippet)
        ten, workers = megabytes(browser, post.page), len(post.workers())
    yield Row("The browser with an empty post", empty, "MB")
    yield Row("With one frame", one, "MB")
    yield Row("With ten frames, three of which evolve", ten, "MB")
    yield Row("Their Pythons", workers, at_most=2)
    yield Row("Ten frames against one", ten / one, "times", at_most=2)
    yield Row("The same, less the empty post", (ten - empty) / (one - empty), "times")
