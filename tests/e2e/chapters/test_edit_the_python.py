"""A reader's own operator in a figure, and genomes that they type."""

import re

from playwright.sync_api import expect

from support.editor import sandboxes
from support.neat_chapter import expect_genes, open_chapter, show
from support.site import BLANK
from support.widgets import press

EDITORS_FILES = re.compile(r"kit/(styles/)?(own-|code-editor)|vendor/editor|sandbox|own-code\.zip|examples/")
SHORT_RACE = "from evolarium.browser.own import race; race.SEEDS, race.GENERATIONS = 3, 4\n"
"""To spare the processor. Code in the sandbox can change all that is there."""


def editor(widget):
    return widget.get_by_role("textbox", name="in Python")


def run(widget, code):
    editor(widget).press("ControlOrMeta+a")
    widget.page.keyboard.insert_text(code)
    press(widget, "Run")


def expect_fault(widget, message, line):
    expect(widget.get_by_role("alert")).to_contain_text(message)
    expect(widget.locator(".faulty")).to_contain_text(line)


def test_edit_break_mend_race_and_reload_in_a_frame_on_a_phone(open_page):
    page, requests = open_page(BLANK, warm=True, has_touch=True, reduced_motion="reduce"), []
    page.on("request", lambda request: requests.append(request.url))
    address = f"{open_page.site.url}embed/?widget=evo-neat-mutation"
    snippet = f'<iframe src="{address}" style="width: 360px; height: 2300px; border: 0"></iframe>'
    paste = "snippet => document.body.insertAdjacentHTML('afterbegin', snippet)"
    page.evaluate(paste, snippet)
    widget = page.frame_locator("body > iframe").locator(".widget")
    expect(widget).to_have_attribute("data-state", "ready")
    assert requests and not any(map(EDITORS_FILES.search, requests))
    press(widget, "Edit the Python")
    expect(editor(widget)).to_contain_text("def mutate(genome, random):")

    run(widget, "def mutate(genome, random):\n    genome.links[0].weight = heavy")
    expect_fault(widget, "Line 2: NameError", "heavy")
    expect(widget).to_contain_text("The figure runs the built-in mutate")
    loop = "def mutate(genome, random):\n    a = genome.split(genome.links[0])\n    genome.add_link(a, a, 1)"
    run(widget, loop)
    expect_fault(widget, "would close a loop", "add_link")
    run(widget, "def mutate(genome, random):\n    if genome.links: print('<b>', genome.links.pop(0))")
    expect(widget).to_contain_text("The child of your mutate: 1 link removed.")
    expect(widget.get_by_role("log")).to_contain_text("<b> <link 1:")
    press(widget, "Keep the child")
    expect_genes(widget.get_by_role("region", name="Child"), "", range(3, 11))

    press(widget, "Race it against the built-in")
    race = widget.get_by_role("group", name="The race")
    expect(race.get_by_role("progressbar")).to_be_visible()
    press(widget, "Stop")
    expect(race).to_contain_text("Stopped, with no verdict")
    run(widget, f"{SHORT_RACE}def mutate(genome, random): pass")
    expect(widget).to_contain_text("The child of your mutate: an exact copy")
    press(widget, "Race it against the built-in")
    expect(race.get_by_role("status")).to_contain_text(re.compile(r"built-in\s+\u2212\S+ \(\S+ to \S+\)"))
    expect(race.locator(".dot")).to_have_count(6)
    assert widget.evaluate("widget => widget.scrollWidth <= widget.clientWidth + 1")

    run(widget, "def mutate(genome, random):\n    while True: pass")
    expect(widget).to_contain_text("It is on line 2")
    press(widget, "Stop")
    expect_fault(widget, "Line 2: It was stopped here", "while True")
    page.reload()
    page.evaluate(paste, snippet)
    expect(widget.get_by_role("region", name="Parent, 1 kept")).to_be_visible()
    press(widget, "Edit the Python")
    press(widget, "Restore the example")
    expect(editor(widget)).to_contain_text("open_pairs")
    widget.get_by_role("button", name="Bring my code back").press("Enter")
    expect(editor(widget)).to_contain_text("while True")
    expect(sandboxes(page.frame_locator("body > iframe"))).to_have_count(0)


def test_a_snake_evolves_with_the_readers_code_and_each_run_is_kept(open_page):
    page = open_chapter(open_page, {"evolve.settings": '{"population": 12}', "evolve.generations": 3})
    widget = show(page, "evolve")
    press(widget, "Step")
    expect(widget).to_have_attribute("data-state", "paused")
    built_in = widget.get_attribute("data-digest")
    press(widget, "Edit the Python")
    run(widget, "def select(ranked, random):\n    return 0")
    expect_fault(widget, "select must return one of ranked", "def select")
    run(widget, worst := "def select(ranked, random):\n    print('picked')\n    return ranked[-1]")
    expect(widget).to_have_attribute("data-state", "done")
    expect(widget.get_by_role("log")).to_contain_text("picked")
    own = widget.get_attribute("data-digest")
    run(widget, "def mutate(genome, random):\n    print('changed', random.choice(genome.links))")
    expect(widget.get_by_role("log")).to_contain_text("changed <link")
    expect(widget).to_have_attribute("data-state", "done")
    press(widget, "Back to the built-in")
    expect(widget).to_have_attribute("data-digest", built_in)
    run(widget, worst)
    expect(widget).to_have_attribute("data-digest", own)
    expect(widget.get_by_role("log")).to_have_count(0)
    press(widget, "Open in the Lab")
    expect(page.locator("evo-lab-page")).to_have_attribute("data-digest", own)


def test_a_typed_example_is_in_the_link_and_the_snippet(open_page):
    page = open_chapter(open_page)
    press(show(page, "distance"), "Type genomes")
    dialog = page.get_by_role("dialog")
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"1,in,out,0.5\r\n3,bias,out,1"}
    dialog.get_by_role("group", name="Genome A").locator("[type=file]").set_input_files(file)
    expect(dialog.get_by_role("textbox", name="Genome A")).to_have_value(re.compile("^1,in,out"))
    dialog.get_by_role("textbox", name="Genome B").fill("1: in -> out 0.1\n2: in -> 5 <i/")
    press(dialog, "Use these")
    expect(dialog.get_by_role("alert")).to_contain_text("Genome B, line 2 (“2: in -> 5 <i/”)")
    dialog.get_by_role("textbox", name="Genome B").fill("1: in -> out 0.1\n2: in -> 5 off\n4: 5 -> out")
    press(dialog, "Use these")
    page.wait_for_url(re.compile("genome-b.*#distance$"))
    expect(page.get_by_text("remove gene 8 from A")).to_be_hidden()
    press(page.locator("#distance"), "Embed")
    for address in (page.url, page.get_by_role("link", name="Open it alone").get_attribute("href")):
        page.goto("about:blank")
        page.goto(address)
        widget = page.locator("evo-neat-distance")
        widget.scroll_into_view_if_needed()
        expect_genes(widget, "Genome A", [1, 3])
        expect(widget.get_by_role("button", name="Genome B gene 2: in → 5, +1.00, off")).to_be_visible()
        expect(widget).to_contain_text("δ = 0.333 + 0.333 + 0.100 = 0.767")
