/** A brain as nodes and links, and where each of them goes in a picture. network.js draws it. */

/**
 * @typedef {object} Node
 * @property {number} id
 * @property {"input" | "bias" | "hidden" | "output"} role
 * @property {string} name
 * @property {string} [mark] A colour of the palette, for a halo.
 *
 * @typedef {object} Link
 * @property {number} id In a NEAT genome, the innovation number.
 * @property {number} source
 * @property {number} target
 * @property {number} weight
 * @property {boolean} enabled
 * @property {number} [slot] For a plastic link: where its learned weight is among the values.
 * @property {string} [mark]
 *
 * @typedef {object} Graph
 * @property {Node[]} nodes In the order of the network's slots, so `values[i]` belongs to `nodes[i]`.
 * @property {Link[]} links
 * @property {number | null} [board] The side of the square that the inputs make, if they make one.
 * @property {boolean} [fleeting] The ids are only slots, and mean nothing in another graph.
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {radius: number}} Spot
 * @typedef {{spots: Map<number, Spot>, down: boolean, named: boolean}} Layout
 */

const LARGEST_RADIUS = 13;
/** A narrow picture shrinks its nodes no further than this, at which a short name still fits inside. */
const NAMED_RADIUS = 11;
/** The least room between two nodes at which their names are written. */
const NAME_PIXELS = 11;
/** A column of more neurons than this is a layer, and is spread evenly. */
const LOOSE_NEURONS = 4;
const ROWS = Array.from({ length: 23 }, (_, row) => 0.06 + 0.04 * row);

/**
 * The graph of a flat Network.
 * @param {any} network @param {string[]} [ports] The names of the inputs, and then of the outputs.
 * @param {{ids?: number[], board?: number}} [options] `ids` are lasting ones for the slots, as in `Genome.nodes`.
 * @returns {Graph}
 */
export function graphOf(network, ports = [], { ids, board } = {}) {
  const { inputs, activations, first_link: firsts, sources, weights, plastic_ends: plastic = [] } = network;
  const outputs = Array.from(network.outputs);
  /** @param {number} slot */
  const id = (slot) => ids?.[slot] ?? slot;
  /** @type {Node[]} */
  const nodes = Array.from({ length: inputs + 1 + activations.length }, (_, slot) => {
    const output = outputs.indexOf(slot);
    if (slot < inputs) return { id: id(slot), role: "input", name: ports[slot] ?? `in ${slot + 1}` };
    if (slot === inputs) return { id: id(slot), role: "bias", name: "bias" };
    if (output < 0) return { id: id(slot), role: "hidden", name: `neuron ${slot - inputs}` };
    return { id: id(slot), role: "output", name: ports[inputs + output] ?? `out ${output + 1}` };
  });
  /** @type {Link[]} */
  const links = [];
  /** @param {number} from @param {number} to @param {number} weight @param {number} [slot] */
  const join = (from, to, weight, slot) =>
    links.push({ id: links.length, source: id(from), target: id(to), weight, enabled: true, slot });
  for (let neuron = 0; neuron < activations.length; neuron++) {
    for (let link = firsts[neuron]; link < firsts[neuron + 1]; link++)
      join(sources[link], inputs + 1 + neuron, weights[link]);
  }
  for (let end = 0; end < plastic.length; end += 2)
    join(plastic[end], plastic[end + 1], 0, nodes.length + end / 2);
  return { nodes, links, board, fleeting: !ids };
}

/** @param {Node[]} nodes @param {Node["role"][]} roles */
const withRole = (nodes, ...roles) => nodes.filter(({ role }) => roles.includes(role));

/** The hidden neurons in columns: each stands after all the earlier ones that it reads. @param {Graph} graph */
function columnsOf({ nodes, links }) {
  /** @type {Map<number, number>} */
  const depths = new Map();
  /** @type {Node[][]} */
  const columns = [];
  for (const node of withRole(nodes, "hidden")) {
    let depth = 0;
    for (const { source, target } of links)
      if (target === node.id) depth = Math.max(depth, (depths.get(source) ?? -1) + 1);
    depths.set(node.id, depth);
    columns[depth] = [...(columns[depth] ?? []), node];
  }
  return columns;
}

/** Whether a name is written in its node, and not beside it. @param {string} name @param {number} width @param {number} radius */
export const fitsInside = (name, width, radius) => name.length <= 3 && width < 2 * radius - 2 && radius >= 8;

/** From a point to the nearest point of a segment. @param {Point} at @param {Point} from @param {Point} to */
export function gapToSegment(at, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = ((at.x - from.x) * dx + (at.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const along = Math.max(0, Math.min(1, share));
  return Math.hypot(at.x - from.x - along * dx, at.y - from.y - along * dy);
}

/**
 * Of some places, the one near the neuron's neighbours that is clear of other nodes and of their links.
 * @param {Node} node @param {Point[]} places @param {Link[]} links @param {Map<number, Spot>} spots
 * @param {Point | undefined} former Where it stood in an earlier graph. It stays there unless that is taken.
 */
function bestPlace(node, places, links, spots, former) {
  const own = links.filter(({ source, target }) => source === node.id || target === node.id);
  const neighbours = own.flatMap(({ source, target }) => spots.get(source) ?? spots.get(target) ?? []);
  const wanted = former ? [former] : neighbours;
  /** @param {Point} place */
  const cost = (place) => {
    let total = 0;
    for (const { x, y } of wanted) total += ((place.x - x) ** 2 + (place.y - y) ** 2) / 400 / wanted.length;
    for (const { x, y, radius } of spots.values())
      total += 30 * Math.max(0, 2 * radius + 8 - Math.hypot(place.x - x, place.y - y));
    for (const link of former || links.length > 60 ? [] : links) {
      const [from, to] = [spots.get(link.source), spots.get(link.target)];
      if (from && to) total += 0.06 * Math.max(0, 30 - gapToSegment(place, from, to)) ** 2;
    }
    return total;
  };
  const costs = places.map(cost);
  return costs.indexOf(Math.min(...costs));
}

/**
 * Inputs go on the left and outputs on the right; but a board in a tall picture goes on top.
 * @param {Graph} graph @param {import("./canvas.js").Size} size
 * @param {(name: string) => number} measure The width of a name, in pixels.
 * @param {Map<number, number>} rows Where hidden neurons stood before, by id. New ones are added.
 * @returns {Layout}
 */
export function layOut(graph, { width, height }, measure, rows) {
  const { nodes, links, board } = graph;
  const down = Boolean(board) && width < 1.35 * height;
  const [length, breadth] = down ? [height, width] : [width, height];
  /** @param {number} along @param {number} share */
  const point = (along, share) =>
    down ? { x: share * breadth, y: along } : { x: along, y: share * breadth };
  const biased = links.some(({ source }) => source === withRole(nodes, "bias")[0]?.id);
  const inputs = withRole(nodes, "input");
  const first = [...(board ? [] : inputs), ...(biased ? withRole(nodes, "bias") : [])];
  const [columns, outputs] = [columnsOf(graph), withRole(nodes, "output")];
  const room = breadth / Math.max(first.length, outputs.length, 1);
  const named = room >= NAME_PIXELS;
  /** @param {number} count */
  const radiusAmong = (count) =>
    Math.max(1.5, Math.min(LARGEST_RADIUS, (0.4 * breadth) / count, Math.max(NAMED_RADIUS, length / 22)));
  /** @param {Node[]} column */
  const margin = (column) => {
    const radius = radiusAmong(column.length);
    const beside = column.filter(({ name }) => named && !fitsInside(name, measure(name), radius));
    const names = beside.map(({ name }) => measure(name) + 6);
    return radius + 6 + Math.min(0.24 * length, down ? 2 : Math.max(0, ...names));
  };
  /** @type {Map<number, Spot>} */
  const spots = new Map();
  /** @param {Node[]} column @param {number} along */
  const spread = (column, along) => {
    for (const [place, { id }] of column.entries())
      spots.set(id, { ...point(along, (place + 0.5) / column.length), radius: radiusAmong(column.length) });
  };

  let start = margin(first);
  if (board) {
    start = Math.min(breadth - 4, (down && !columns.length ? 0.72 : 0.58) * length);
    const [cell, corner] = [start / board, point(2, 0.5 - start / breadth / 2)];
    for (const [place, { id }] of inputs.entries()) {
      const [column, row] = [place % board, board - 1 - Math.floor(place / board)];
      spots.set(id, {
        x: corner.x + (column + 0.5) * cell,
        y: corner.y + (row + 0.5) * cell,
        radius: cell / 2,
      });
    }
    for (const { id } of first) spots.set(id, { ...point(start + 14, 0.93), radius: 6 });
  } else spread(first, start);
  const end = length - margin(outputs);
  spread(outputs, end);

  const stride = (end - start) / (columns.length + 1);
  const loose = columns.flat().length;
  for (const [depth, column] of columns.entries()) {
    const along = start + (depth + 1) * stride;
    if (column.length > (graph.fleeting ? LOOSE_NEURONS : ROWS.length / 2)) {
      spread(column, along);
      continue;
    }
    const radius = Math.max(3, Math.min(radiusAmong(Math.max(4, 1.2 * loose)), 0.45 * stride));
    const edge = (radius + 2) / breadth;
    const places = ROWS.map((share) => point(along, Math.max(edge, Math.min(1 - edge, share))));
    // Those that have stood somewhere before choose first.
    for (const node of column.toSorted((a, b) => Number(rows.has(b.id)) - Number(rows.has(a.id)))) {
      const row = bestPlace(node, places, links, spots, places[rows.get(node.id) ?? -1]);
      rows.set(node.id, row);
      spots.set(node.id, { ...places[row], radius });
    }
  }
  return { spots, down, named };
}

const SHARES = Array.from({ length: 17 }, (_, step) => step / 16);

/** A quadratic Bézier curve. @param {Point} from @param {Point} pull @param {Point} to */
const curve = (from, pull, to) =>
  SHARES.map((share) => {
    const [a, b, c] = [(1 - share) ** 2, 2 * share * (1 - share), share ** 2];
    return { x: a * from.x + b * pull.x + c * to.x, y: a * from.y + b * pull.y + c * to.y };
  });

/**
 * The points of a link's path. One that runs back bows out, and one to itself is a loop.
 * @param {Spot} from @param {Spot} to @param {"straight" | "back" | "fan"} shape
 *   Links from one row of a board would lie on each other, so they fan out: each first leaves its row.
 * @returns {Point[]}
 */
export function pathOf(from, to, shape) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (shape === "straight") return [from, to];
  if (shape === "fan") return curve(from, { x: from.x + 0.15 * dx, y: from.y + 0.8 * dy }, to);
  if (from !== to) return curve(from, { x: from.x + dx / 2 - 0.35 * dy, y: from.y + dy / 2 + 0.35 * dx }, to);
  const reach = Math.max(6, 0.8 * from.radius);
  return SHARES.map((share) => ({
    x: from.x + reach * Math.sin(2 * Math.PI * share),
    y: from.y - 0.5 * from.radius - reach * (1 - Math.cos(2 * Math.PI * share)),
  }));
}
