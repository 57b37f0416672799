"""A network as an SVG drawing: inputs on the left, outputs on the right, and hidden neurons by depth."""

from __future__ import annotations

from html import escape
from itertools import pairwise
from typing import NamedTuple

from .network import Network

COLUMN, ROW, RADIUS, MARGIN, LETTER = 120, 32, 8, 22, 7.5
"""In pixels. LETTER is about the width of one."""
STAGGER = (-0.2, 0.3, -0.36, 0.12, -0.08, 0.38)
"""For each hidden column in turn, as a share of the space between its neurons."""
POSITIVE, NEGATIVE, INK = "#2166ac", "#d6604d", "#222"
MOST_LINKS = 2000
"""Only the strongest are drawn, since more would be a blur."""


class Link(NamedTuple):
    source: int
    target: int
    weight: float


def _links(network: Network) -> list[Link]:
    sources, weights = network.sources.tolist(), network.weights.tolist()
    spans = enumerate(pairwise(network.first_link.tolist()), network.inputs + 1)
    return [Link(sources[link], slot, weights[link]) for slot, span in spans for link in range(*span)]


def _columns(network: Network, links: list[Link]) -> list[list[int]]:
    """The slots in each. A hidden neuron stands to the right of all that feed it within a step."""
    outputs = network.outputs.tolist()
    depths = dict.fromkeys(range(network.inputs + 1), 0)
    hidden = range(network.inputs + 1, network.inputs + 1 + len(network.activations))
    depths |= {slot: 1 for slot in hidden if slot not in outputs}
    for source, target, _ in links:
        if source < target and source in depths and target in depths:
            depths[target] = max(depths[target], depths[source] + 1)
    levels = sorted(set(depths.values()))
    return [*([slot for slot in depths if depths[slot] == level] for level in levels), outputs]


def _path(start: tuple[float, float], end: tuple[float, float]) -> str:
    (x1, y1), (x2, y2) = start, end
    if start == end:
        return f"M{x1 - 4:g},{y1:g} c-14,-26 22,-26 8,0"
    bend = max(abs(x2 - x1) / 2, 30)
    return f"M{x1:g},{y1:g} C{x1 + bend:g},{y1:g} {x2 - bend:g},{y2:g} {x2:g},{y2:g}"


def network_svg(network: Network, inputs: list[str], outputs: list[str]) -> str:
    links = _links(network)
    columns = _columns(network, links)
    left, right = (MARGIN + LETTER * max(map(len, names)) for names in ([*inputs, "bias"], outputs))
    span = max(COLUMN * (len(columns) - 1), 2 * COLUMN)
    rows = max(map(len, columns)) + 0.6 * min(len(columns) - 2, 6)
    width, height = left + span + right + 2 * RADIUS, ROW * rows + 2 * MARGIN
    places = {
        slot: (
            left + RADIUS + span * x / (len(columns) - 1),
            MARGIN / 2 + ROW * rows * (y + 0.5) / len(slots),
        )
        for x, slots in enumerate(columns)
        for y, slot in enumerate(slots)
    }
    # Hidden neurons in a level row would hide the links that pass them.
    for depth, slots in enumerate(columns[1:-1]):
        shift = STAGGER[depth % len(STAGGER)] * ROW * rows / len(slots)
        places |= {slot: (places[slot][0], places[slot][1] + shift) for slot in slots}
    shapes = [f'<rect width="{width:g}" height="{height:g}" rx="6" fill="white"/>']
    shown = sorted(links, key=lambda link: abs(link.weight))[-MOST_LINKS:]
    strongest = (abs(shown[-1].weight) if shown else 0.0) or 1.0
    for source, target, weight in shown:
        dashes = ' stroke-dasharray="5 3"' if source >= target else ""
        shapes.append(
            f'<path d="{_path(places[source], places[target])}" fill="none" opacity="0.75"{dashes} '
            f'stroke="{POSITIVE if weight >= 0 else NEGATIVE}" '
            f'stroke-width="{0.5 + 3.5 * abs(weight) / strongest:.2f}"><title>{weight:.3g}</title></path>'
        )
    for x, y in places.values():
        shapes.append(f'<circle cx="{x:g}" cy="{y:g}" r="{RADIUS}" fill="white" stroke="{INK}"/>')
    for slots, names, side in ((columns[0], [*inputs, "bias"], -1), (columns[-1], outputs, 1)):
        for slot, name in zip(slots, names, strict=True):
            x, y = places[slot]
            anchor = "start" if side > 0 else "end"
            x += side * (RADIUS + 5)
            shapes.append(f'<text x="{x:g}" y="{y + 4:g}" text-anchor="{anchor}">{escape(name)}</text>')
    key = f'<tspan fill="{POSITIVE}">positive</tspan>, <tspan fill="{NEGATIVE}">negative</tspan>'
    key += ", dashed: recurrent" if any(link.source >= link.target for link in shown) else ""
    key += f", the {MOST_LINKS:,} strongest" if len(shown) < len(links) else ""
    shapes.append(f'<text x="10" y="{height - 10:g}" font-size="11">Weights: {key}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" viewBox="0 0 {width:g} {height:g}" '
        f'style="max-width: 100%; height: auto" font-family="sans-serif" font-size="13" fill="{INK}" '
        'role="img" aria-label="A neural network">\n' + "\n".join(shapes) + "\n</svg>\n"
    )
