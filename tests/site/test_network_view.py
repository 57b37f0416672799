"""The network graph, on networks made by hand. The gene cards are tested with the chapter that edits them."""

import pytest
from playwright.sync_api import expect

SHOW = """async ([assets, flat, ports, ids, values]) => {
    const [{ render }, views] = await Promise.all([import("lit-html"), import(`${assets}views/network.js`)]);
    const stage = document.getElementById("stage") ?? document.createElement("div");
    document.body.prepend(Object.assign(stage, { id: "stage", style: "width: 600px" }));
    render(views.network(views.graphOf(flat, ports, { ids }), { height: 400, values }), stage);
}"""


@pytest.fixture(scope="module")
def draw(open_module_page, site):
    page = open_module_page("glossary/")

    def draw(inputs, neurons, outputs, *, ids=None, values=None, **plastic):
        """Each neuron is a dict of weights by source slot."""
        flat = plastic | {
            "inputs": inputs,
            "activations": [0] * len(neurons),
            "first_link": [sum(map(len, neurons[:count])) for count in range(len(neurons) + 1)],
            "sources": [slot for neuron in neurons for slot in neuron],
            "weights": [weight for neuron in neurons for weight in neuron.values()],
            "outputs": outputs,
        }
        page.evaluate(SHOW, [site.assets, flat, ["a", "b", "out"], ids, values])
        page.wait_for_function("document.querySelector('ui-network').layout")
        return page.locator("ui-network")

    return draw


def spots(view):
    return dict(view.evaluate("view => [...view.layout.spots]"))


def test_keys_read_out_plain_recurrent_and_learned_links_and_neurons(draw):
    view = draw(2, [{0: 0.5, 3: 2.0}], [3], values=[1, 0, 1, 0.75, 0.25], plastic_ends=[1, 3])
    links = ["a → out: +0.50", "out → out: +2.00, one step late", "b → out: +0.25, learned"]
    for reading in [*links, "a: 1.00", "b: 0.00", "out: 0.75"]:
        view.press("ArrowRight")
        expect(view.locator("output")).to_have_text(reading)


def test_a_neuron_keeps_its_place_when_a_later_network_gains_another(draw):
    before = spots(draw(2, [{1: 1.0}, {3: 1.0}], [4], ids=[10, 11, 12, 50, 99]))
    after = spots(draw(2, [{0: 1.0}, {0: 1.0}, {3: 1.0, 4: 1.0}], [5], ids=[10, 11, 12, 51, 50, 99]))
    assert all(
        (after[node]["x"], after[node]["y"]) == (spot["x"], spot["y"]) for node, spot in before.items()
    )
    assert abs(after[51]["y"] - after[50]["y"]) > 2 * after[50]["radius"]


def test_a_thousand_links_fit_in_the_picture_and_no_neuron_covers_another(draw):
    hidden = [dict.fromkeys(range(101), 0.3)] * 10
    placed = list(spots(draw(100, [*hidden, dict.fromkeys(range(101, 111), -1.0)], [111])).values())
    assert len(placed) == 112
    assert len({spot["x"] for spot in placed}) == 3
    assert all(0 < spot["x"] < 600 and 0 < spot["y"] < 400 for spot in placed)
    for a in placed:
        assert all(a is b or a["x"] != b["x"] or abs(a["y"] - b["y"]) >= 2 * a["radius"] for b in placed)
