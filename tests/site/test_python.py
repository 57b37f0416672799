"""site/runtime: what crosses between a page and a real worker, and how a failed start is reported."""

import textwrap

import pytest

from evolarium.publish.server import SiteHandler
from support.site import BLANK, serving


@pytest.fixture
def in_page(python, site):
    """Evaluate a JavaScript expression in which `run(keywords)` calls `main` of the given Python."""

    def evaluate(source, expression):
        script = f"""async ([module, source]) => {{
            const {{ widgetPython, InputError }} = await import(module);
            const python = widgetPython();
            const run = (keywords = {{}}) =>
                python.call("probe.call", {{ source, function: "main", keywords }});
            return {expression};
        }}"""
        return python.page.evaluate(script, [f"{site.assets}runtime/python.js", textwrap.dedent(source)])

    return evaluate


def test_python_runs_in_webassembly_with_the_source_of_its_package(python):
    source = """
        import inspect, sys
        from evolarium.errors import InputError
        def main(): return sys.platform, inspect.getsource(InputError).split("(")[0]
    """
    assert python.run(source) == ["emscripten", "class InputError"]


def test_an_array_arrives_flat_and_typed_with_its_shape(in_page):
    source = """
        import numpy as np
        def main(): return {"frames": np.arange(6, dtype=np.float32).reshape(2, 3).T}
    """
    found = in_page(source, "run().then(({frames}) => [frames.constructor.name, frames.shape, [...frames]])")
    assert found == ["Float32Array", [3, 2], [0, 3, 1, 4, 2, 5]]


def test_nested_bytes_cross_both_ways_and_the_caller_keeps_its_own(in_page):
    expression = """(async () => {
        const sent = new Uint8Array([9, 1, 2, 9]).subarray(1, 3);
        const [kind, back] = await run({ files: [{ data: sent }] });
        return [kind, back.constructor.name, [...back], [...sent]];
    })()"""
    source = "def main(files): return type(files[0]['data']).__name__, files[0]['data'][::-1]"
    assert in_page(source, expression) == ["bytes", "Uint8Array", [2, 1], [1, 2]]


def test_null_and_numbers_that_json_lacks_cross_both_ways(in_page):
    expression = "run({ x: [null, NaN, Infinity, -Infinity, 0.1] }).then((x) => x.map(String))"
    assert in_page("def main(x): return x", expression) == ["null", "NaN", "Infinity", "-Infinity", "0.1"]


def test_a_refusal_rejects_with_its_message_and_key(in_page):
    source = """
        from evolarium.errors import InputError
        def main(): raise InputError("Too many.", "population")
    """
    expression = "run().catch((error) => [error instanceof InputError, error.message, error.key])"
    assert in_page(source, expression) == [True, "Too many.", "population"]


def test_a_bug_rejects_with_its_traceback_and_python_goes_on(in_page):
    expression = "Promise.all([run({ x: 0 }).catch((error) => error.message), run({ x: 2 })])"
    message, result = in_page("def main(x): return 1 / x", expression)
    assert "in main" in message
    assert "ZeroDivisionError" in message
    assert result == 0.5


def test_calls_leave_no_proxies_behind(in_page):
    source = """
        import gc, tracemalloc
        def main(data):
            if not tracemalloc.is_tracing():
                tracemalloc.start()
            if data:
                return data
            gc.collect()
            held = tracemalloc.get_traced_memory()[0]
            tracemalloc.stop()
            return held
    """
    expression = """(async () => {
        for (let i = 0; i < 30; i++) await run({ data: new Uint8Array(1e6) });
        return run({ data: null });
    })()"""
    assert in_page(source, expression) < 1e6


def test_micropip_installs_from_the_site_on_demand(in_page):
    source = "def main(): import micropip; return micropip.__name__"
    assert in_page(source, "python.install(['micropip']).then(() => run())") == "micropip"


def test_a_wheel_that_the_site_does_not_carry_is_refused(in_page):
    expression = "python.install(['absent']).catch((error) => [error.message, python.failure])"
    message, failure = in_page("", expression)
    assert "the site does not carry absent" in message
    assert failure is None


def start(page, site, body):
    """Run the body of an async function with the exports of python.js at hand."""
    script = (
        f"async (module) => {{ const {{ Python, widgetPython, runPython }} = await import(module); {body} }}"
    )
    return page.evaluate(script, f"{site.assets}runtime/python.js")


def test_a_retry_after_a_failed_download_reports_real_progress_and_can_be_terminated(open_page, site):
    page = open_page(BLANK)
    page.context.route("**/libraries.zip.zlib", lambda route: route.fulfill(status=503), times=1)
    body = """
        const first = await runPython().call("probe.call").catch((error) => error.message);
        const python = runPython(), events = [];
        python.addEventListener("progress", (event) => events.push(event.detail));
        await python.ready;
        const source = "def main():\\n    while True: pass";
        const endless = python.call("probe.call", { source, function: "main", keywords: {} });
        setTimeout(() => python.terminate(), 100);
        return [first, events, await endless.catch((error) => error.name)];
    """
    first, events, last = start(page, site, body)
    assert "the server answered 503 for libraries.zip" in first
    loaded = [event["loaded"] for event in events]
    assert loaded == sorted(loaded)
    assert loaded[0] < loaded[-1] == events[-1]["total"] > 10e6
    assert list(dict.fromkeys(event["stage"] for event in events)) == ["downloading", "starting", "ready"]
    assert last == "PythonStopped"
    assert all("503" in fault for fault in open_page.take_faults())


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("pyodide.asm.wasm", "pyodide.asm.wasm was cut off"),
        ("worker.js", "its script did not load"),
    ],
)
def test_a_cut_off_file_rejects_instead_of_hanging(open_page, site, file, cause):
    page = open_page(BLANK)
    page.context.route(f"**/{file}", lambda route: route.fulfill(body="(", content_type="text/javascript"))
    assert cause in start(page, site, "return new Python().ready.catch((error) => error.message)")


class NeverSendsTheWasm(SiteHandler):
    def do_GET(self):
        if self.path.endswith(".wasm"):
            self.rfile.read()
        else:
            super().do_GET()


def test_a_stalled_download_rejects_and_only_then_the_next_python_boots(browser, site):
    body = """
        const log = [], pythons = [new Python({ stallSeconds: 1.5 }), new Python()];
        pythons[0].ready.catch((error) => log.push(error.message));
        await new Promise((resolve) => pythons[1].addEventListener("progress", resolve));
        return log;
    """
    with serving(site.folder, NeverSendsTheWasm) as slow, browser.new_page() as page:
        page.goto(slow.url + BLANK)
        (message,) = start(page, slow, body)
    assert "has stalled" in message


def test_a_browser_without_simd_is_told_so(open_page, site):
    body = "WebAssembly.validate = () => false; return new Python().ready.catch((error) => error.message)"
    assert "This browser lacks WebAssembly SIMD" in start(open_page(BLANK), site, body)
