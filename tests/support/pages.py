"""What it takes to go through every page of the site, in any browser."""

from pathlib import Path

SITE = Path(__file__).parents[2] / "site"
SOURCES = {
    path.parent.name: path for where in ("*", "chapters/*") for path in SITE.glob(f"{where}/page.html")
}
PAGES = sorted(SOURCES)
PHONE, DESK = {"width": 360, "height": 740}, {"width": 1280, "height": 900}
STICKING_OUT = """() => [...document.querySelectorAll(".widget")].filter(
    (one) => one.scrollWidth > one.clientWidth + 1 || one.getBoundingClientRect().right > innerWidth,
).map((one) => one.localName)"""
SCROLLING_WITHOUT_KEYS = """() => {
    const focusable = "a[href], button, input, select, textarea, [tabindex='0']";
    return [...document.querySelectorAll("body *")].filter((one) => one.checkVisibility()
        && /auto|scroll/.test(getComputedStyle(one).overflow)
        && !one.matches(focusable) && !one.querySelector(focusable),
    ).map((one) => one.cloneNode().outerHTML);
}"""
"""axe-core sees only what overflows now, and that depends on the machine's fonts."""

LOAD_WIDGETS = """async () => {
    const states = [];
    for (const element of document.querySelectorAll("main *")) {
        if (!element.localName.startsWith("evo-") || element.localName === "evo-embed") continue;
        while ((element.dataset.state ?? "loading") === "loading") {
            element.scrollIntoView({ behavior: "instant" });
            await new Promise((wake) => setTimeout(wake, 50));
        }
        states.push([element.localName, element.dataset.state]);
    }
    return states;
}"""
"""Scrolls to each widget as a reader would, and gives its name and state once it has loaded."""


def markup(page):
    return SOURCES[page].read_text("utf-8")


def address(page):
    return {"home": "", "embed": "embed/?widget=evo-run&world=xor"}.get(page, f"{page}/")


def accessibility_faults(page, within="html"):
    """What axe-core finds, by all its usual rules and that on the size of touch targets."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((SITE / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    script = """async (within) => {
        const options = { resultTypes: ["violations"], rules: { "target-size": { enabled: true } } };
        const { violations } = await axe.run(within, options);
        return violations.flatMap(({ id, impact, nodes }) =>
            nodes.map((node) => [impact, `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`]));
    }"""
    return [fault for impact, fault in page.evaluate(script, within) if impact in ("serious", "critical")]
