"""Every widget on a phone, with each sort of control in it worked once by key and once by finger."""

import sys

from playwright.sync_api import Error

from benchmarks.harness import Row
from support.pages import LOAD_WIDGETS, PAGES, PHONE, STICKING_OUT, address

SECONDS = 300
MOST_STOPS, PATIENCE_MS = 600, 15_000
KEYS = {"checkbox": "Space", "radio": "Space", "range": "ArrowRight", "select-one": "ArrowDown"}
FOCUSED = """(widget) => {
    const one = document.activeElement;
    if (!widget.contains(one)) return null;
    const sort = [one.parentElement, one].map((each) => `${each.localName}.${each.classList[0] ?? ""}`);
    const name = (one.ariaLabel ?? one.labels?.[0]?.textContent ?? one.textContent).trim().slice(0, 30);
    const isButton = one.matches("button, summary, [role=button]");
    return { name, isButton, type: one.type, isLink: one.matches("a, .widget-head *"),
        sort: `${sort} ${one.type} ${isButton ? name.replace(/[^a-z].*/is, "") : ""}` };
}"""
SETTLED = """async (widget) => {
    do await new Promise((wake) => setTimeout(wake, 60));
    while (widget.ariaBusy);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    return widget.dataset.state;
}"""
POINTER_ONLY = """[...document.querySelectorAll(".widget *")].filter((one) => {
    const { click, pointerdown } = getEventListeners(one);
    const keyed = "button, input, select, a, [tabindex]";
    return (click || pointerdown) && !one.closest(keyed) && !one.querySelector(keyed);
}).map((one) => `${one.closest(".widget").localName}: ${one.localName}.${one.classList}`)"""


def faults_of(widget, worked):
    """Walk through a widget with Tab. Each control that is worked joins `worked`."""
    page, sorts = widget.page, set()
    widget.get_by_role("button", name="Embed").first.focus()
    for _ in range(MOST_STOPS):
        page.keyboard.press("Tab")
        if not (stop := widget.evaluate(FOCUSED)):
            return
        if stop["isLink"] or stop["sort"] in sorts:
            continue
        sorts.add(stop["sort"])
        worked.append(stop["name"])
        control = page.evaluate_handle("document.activeElement").as_element()
        page.keyboard.press("Enter" if stop["isButton"] else KEYS.get(stop["type"], "ArrowRight"))
        states = [widget.evaluate(SETTLED)]
        if not control.is_visible() and not widget.evaluate(FOCUSED):
            yield f"{stop['name']} loses the focus"
        if control.is_visible() and control.is_enabled():
            try:
                control.tap(timeout=PATIENCE_MS, trial=stop["type"] == "select-one")
                states.append(widget.evaluate(SETTLED))
                control.focus()
            except Error:
                if control.is_visible() and control.is_enabled():
                    yield f"{stop['name']} cannot be tapped"
        if "error" in states:
            yield f"{stop['name']} stops the widget"
        if page.evaluate(STICKING_OUT):
            yield f"{stop['name']} makes it wider than the screen"
    yield "Tab never leaves it"


def measure(bench):
    for name in sorted({*PAGES} - {"embed", "glossary", "lab"}):
        page = bench.open_page(address(name), viewport=PHONE, has_touch=True, reduced_motion="reduce")
        page.evaluate(LOAD_WIDGETS)
        ask = {"expression": POINTER_ONLY, "includeCommandLineAPI": True, "returnByValue": True}
        keyless = page.context.new_cdp_session(page).send("Runtime.evaluate", ask)["result"]["value"]
        faults, widgets = [f"{one} takes no keys" for one in set(keyless)], page.locator(".widget").all()
        worked = []
        for widget in widgets:
            tag = widget.evaluate("widget => widget.localName")
            faults += [f"{tag}: {fault}" for fault in faults_of(widget, worked)]
        page.close()
        faults += bench.open_page.take_faults()
        sys.stderr.writelines(f"{fault}\n" for fault in faults)
        yield Row(
            f"{name}: faults, with {len(worked)} controls of {len(widgets)} widgets", len(faults), at_most=0
        )
