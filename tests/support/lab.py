"""The Lab's page, driven as a person drives it: by the names of its controls."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from support import small, widgets
from support.site import TIMEOUT_MS

expect.set_options(timeout=TIMEOUT_MS)

# Replays stand still under reduced motion, which leaves the processor to the test.
WIDE = {"viewport": {"width": 1440, "height": 1000}, "reduced_motion": "reduce"}


def link(world="pellets", **values):
    """The fragment of a link to a small run."""
    given = {"world": world} | small(world) | values
    return "#" + urlencode({key: str(value) for key, value in given.items()})


class LabPage:
    def __init__(self, page):
        self.page = page
        self.root = page.locator("evo-lab-page")
        self.name = page.get_by_label("Name of the run")
        self.inspector = page.get_by_role("region", name="Individual")
        self.cells = page.get_by_role("listbox").get_by_role("option")
        self.toast = page.locator(".lab-toast")
        self.banners = page.locator(".lab-banners")
        self.dialog = page.get_by_role("dialog")
        expect(self.name).to_be_visible()

    @property
    def generation(self):
        return int(self.root.get_attribute("data-generation"))

    @property
    def digest(self):
        return self.root.get_attribute("data-digest")

    def press(self, name, within=None):
        widgets.press(within or self.page, name)

    def tab(self, name):
        self.press(name, self.page.get_by_role("navigation", name="Parts of the Lab"))

    def visit(self, fragment):
        """As when a link is pasted into the address bar."""
        self.page.evaluate("fragment => { location.hash = fragment; }", fragment)

    def start(self, world="pellets", generations=0, **values):
        """Follow a link to a small run, in place of the one that is open, and wait until it has run."""
        before = self.root.get_attribute("data-run")
        self.visit(link(world, generations=generations, **values))
        expect(self.root).not_to_have_attribute("data-run", before)
        self.rests_at(generations)
        self.tab("Population")

    def rests_at(self, generation):
        state = "paused" if generation else "ready"
        expect(self.root.and_(self.page.locator(f"[data-state={state}]"))).to_have_attribute(
            "data-generation", str(generation)
        )

    def advance(self, count):
        target = self.generation + count
        self.press(f"+{count} generation{'s' * (count > 1)}")
        self.rests_at(target)

    def run_past(self, generation):
        """Press Run, and Pause some time after that generation."""
        self.press("Run")
        beyond = "([page, generation]) => page.dataset.generation > generation"
        self.page.wait_for_function(beyond, arg=[self.root.element_handle(), generation])
        self.press("Pause")
        expect(self.root).to_have_attribute("data-state", "paused")

    def enter(self, box, text):
        box.fill(text)
        box.press("Enter")

    def set(self, key, text):
        """Type a setting's value, and return its field."""
        self.page.get_by_label("Find a setting").fill(key)
        box = self.page.locator(f'input[name="{key}"]')
        self.enter(box, text)
        return self.page.locator("ui-field", has=box)

    def unfold(self, group):
        self.page.get_by_label("Find a setting").fill("")
        summary = self.page.locator("summary", has_text=group)
        if not summary.evaluate("summary => summary.parentElement.open"):
            summary.click()

    def go_to(self, generation):
        self.enter(self.page.get_by_label("Generation", exact=True), str(generation))

    def upload(self, button, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})

    def download(self, button):
        with self.page.expect_download() as download:
            button.click()
        return download.value

    def export(self, what="The whole run"):
        self.press("Export")
        content = self.download(self.dialog.get_by_role("button", name=what)).path().read_bytes()
        self.press("Close", self.dialog)
        return content

    def share(self, button="Share"):
        """The fragment of the link that a button offers, and what is said with it."""
        self.press(button)
        address, words = self.dialog.get_by_label("Link").input_value(), self.dialog.inner_text()
        self.press("Close", self.dialog)
        return address[address.index("#") :], words

    def rename(self, name):
        self.enter(self.name, name)
        expect(self.stored(name)).to_be_visible()
        self.tab("Population")

    def stored(self, name):
        """A run's row under Runs."""
        self.tab("Runs")
        return self.page.get_by_role("listitem", name=name, exact=True)
