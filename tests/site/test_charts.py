"""Scores that are invalid, huge or tiny, as a chart shows them; and its marks."""

import itertools

import pytest

# Gives each label of the y axis with its left edge, and whether the line has ink at each x.
DRAW_CHART = """async ([module, values]) => {
    const [{ lineChart }, { render }] = await Promise.all([import(module), import("lit-html")]);
    const { fillText } = CanvasRenderingContext2D.prototype, ticks = new Map();
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        if (this.textAlign === "right") ticks.set(text, x - this.measureText(text).width);
        fillText.call(this, text, x, y);
    };
    const box = document.querySelector("main").appendChild(document.createElement("div"));
    const series = [{ label: "Score", colour: "best", values, width: 3 }];
    render(lineChart({ label: "Scores", x: values.map((_, place) => place), series, legend: true }), box);
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    CanvasRenderingContext2D.prototype.fillText = fillText;
    const canvas = box.querySelector("canvas"), { offsetLeft, offsetWidth } = box.querySelector(".u-over");
    const ink = values.map((_, place) => {
        const left = offsetLeft + Math.min(offsetWidth - 1, (place * offsetWidth) / (values.length - 1));
        const { data } = canvas.getContext("2d").getImageData(left - 2, 0, 5, canvas.height);
        const isColoured = (red, at) => data[at + 3] > 100 && Math.abs(red - data[at + 2]) > 60;
        return data.some((red, at) => at % 4 === 0 && isColoured(red, at));
    });
    return { ticks: [...ticks], ink, legend: box.querySelector(".legend b").textContent };
}"""


@pytest.fixture(scope="module")
def chart(open_module_page, site):
    page = open_module_page("glossary/")
    return lambda values: page.evaluate(DRAW_CHART, [f"{site.assets}views/charts.js", values])


def read(text):
    return float(text.replace("\N{MINUS SIGN}", "-").replace(",", ""))


@pytest.mark.parametrize(
    ("low", "high"),
    [(1e-9, 5e-9), (-4e307, 4e307), (-1.7e308, -1e308), (1e-300, 3e-300), (2e6, 9e6), (1000.1, 1000.5)],
)
def test_a_chart_can_be_read_at_any_scale(chart, low, high):
    drawn = chart([low, low / 2 + high / 2, high])
    ticks = [(text, left) for text, left in drawn["ticks"] if text]
    assert sum(low <= read(text) <= high for text, _ in ticks) >= 2
    assert all(left >= 0 and len(text) <= 10 for text, left in ticks)
    assert drawn["ink"] == [True] * 3
    assert read(drawn["legend"]) == pytest.approx(high, rel=0.005, abs=0)
    assert len(drawn["legend"]) <= 10


def test_a_line_breaks_at_an_invalid_score_but_not_at_one_that_was_not_taken(chart):
    nan, inf = float("nan"), float("inf")
    drawn = chart([1, None, 2, nan, 3, -inf, 2, 1, inf])
    assert drawn["ink"] == [True, True, True, False, True, False, True, True, False]
    assert drawn["legend"] == "\N{EN DASH}"


def test_marks_at_one_time_share_a_label_and_no_label_is_crossed(open_module_page, site):
    marks = {100: "Drought", 100.1: "Wall", 100.2: "Meteor", 270: "No hunters", 285: "No wall"}
    placed = open_module_page("glossary/").evaluate(
        """async ([module, marks]) =>
            (await import(module)).placeMarks(marks, { left: 0, right: 300 }, (text) => 6 * text.length)""",
        [f"{site.assets}views/marks.js", [{"at": at, "label": label} for at, label in marks.items()]],
    )
    assert {one["text"] for one in placed} == {"Drought, Wall, Meteor", "No hunters", "No wall"}
    for label, rule in itertools.permutations(placed, 2):
        assert rule["row"] > label["row"] or not label["from"] <= rule["at"] <= label["to"]
