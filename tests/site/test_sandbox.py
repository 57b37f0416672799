"""The sandbox's promises, tried on this test's own server."""

import textwrap

from support.site import BLANK

RUNNER = """
from evolarium.runs.own.script import Script

def main(text):
    return Script("mine.py", text).execute().get("result")
"""
PRYING = """
import js
from pyodide.code import run_js

def refuses(script):
    try:
        run_js(script)
    except Exception as error:
        return error.name
    return "allowed"

request = "{ const r = new XMLHttpRequest(); r.open('GET', '%s', false); r.send() }"
result = [js.origin, *map(refuses, ["indexedDB.open('evolarium-lab')", "caches.keys()", request])]
run_js("fetch('%s', {mode: 'no-cors', credentials: 'include'}).catch(() => {})")
"""


def test_code_has_no_storage_or_network_and_can_be_watched_and_stopped(open_page, site):
    page = open_page(BLANK)
    answered = []
    page.context.on("response", lambda response: answered.append(response.url))
    start = """async ([assets, source]) => {
        self.sandbox = new (await import(`${assets}runtime/sandbox.js`)).Sandbox();
        self.run = (text) => sandbox.call("probe.call", { source, function: "main", keywords: { text } })
            .catch(({ name, fault }) => ({ name, ...fault }));
    }"""
    page.evaluate(start, [site.assets, RUNNER])

    def run(text):
        return page.evaluate("(text) => run(text)", textwrap.dedent(text))

    target = f"{site.url}licences.txt"
    origin, *refusals = run(PRYING % (target, target))
    assert origin == "null"
    assert "allowed" not in refusals
    assert run("x = 1\n1 / 0") == {
        "name": "InputError",
        "file": "mine.py",
        "line": 2,
        "cause": "ZeroDivisionError: division by zero",
    }

    page.evaluate("(text) => void (self.stuck = run(text))", "print('é', end='')\n\nwhile True: pass")
    page.wait_for_function("sandbox.isSlow && sandbox.place")
    assert page.evaluate("[sandbox.printed, sandbox.stop().line]") == ["é", 3]
    assert page.evaluate("stuck").items() >= {"name": "InputError", "line": 3, "isStop": True}.items()
    assert page.frames == [page.main_frame]
    assert target not in answered
    assert all("Content Security Policy" in fault for fault in open_page.take_faults())
