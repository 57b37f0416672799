/** Draws a brain: a link's width is its weight and its colour its sign, and a neuron glows as it fires. */
import { html } from "lit-html";
import { Canvas, pointer } from "./canvas.js";
import { lightUp, signed } from "./genes.js";
import { fitsInside, gapToSegment, graphOf, layOut, pathOf } from "./graph.js";
import { playerOf } from "./player.js";
import { legend, number } from "./text.js";
import { colour, font, mix, useStyles } from "./theme.js";

export { graphOf };

/**
 * @typedef {import("./graph.js").Graph} Graph
 * @typedef {import("./graph.js").Node} Node
 * @typedef {import("./graph.js").Link} Link
 * @typedef {import("./graph.js").Point} Point
 * @typedef {import("./graph.js").Spot} Spot
 * @typedef {{node?: Node, link?: Link}} Part One or the other.
 *
 * @typedef {object} Options
 * @property {string} [label]
 * @property {number} [height] In pixels. It replaces `aspect`.
 * @property {number} [aspect]
 * @property {ArrayLike<number>} [values] What each slot holds now.
 * @property {Graph[]} [among] Graphs shown side by side, which then put the same node in the same place.
 * @property {(part: Part) => void} [onPick] A click, a tap or Enter on a node or a link.
 */

const REACH_PIXELS = 9;
const READOUT_GAP_PIXELS = 14;
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export const NETWORK_LEGEND = [
  { label: "Positive weight", colour: "positive", mark: "stroke" },
  { label: "Negative", colour: "negative", mark: "stroke" },
  { label: "Firing", colour: "firing" },
];

useStyles("views/brain.css");

/** @param {Graph[]} graphs @returns {Graph} */
function union(graphs) {
  /** @template {{id: number}} T @param {T[]} items */
  const once = (items) => [...new Map(items.map((item) => [item.id, item])).values()];
  const largestFirst = graphs.toSorted((a, b) => b.nodes.length - a.nodes.length);
  const nodes = once(largestFirst.flatMap((graph) => graph.nodes));
  return { ...graphs[0], nodes, links: once(graphs.flatMap((graph) => graph.links)) };
}

export class NetworkView extends Canvas {
  /** @type {Graph} */
  graph = { nodes: [], links: [] };
  /** @type {import("./graph.js").Layout | undefined} */
  layout;
  /** @type {Options} */
  #options = {};
  /** @type {ArrayLike<number> | undefined} */
  #values;
  /** @type {Map<number, number>} */
  #rows = new Map();
  /** @type {{link: Link, points: Point[], slot: number, recurrent: boolean}[]} */
  #paths = [];
  #laidOutFor = "";
  /** @type {Part} */
  #part = {};
  /** @type {number | undefined} */
  #lit;
  #readout = Object.assign(document.createElement("output"), { className: "readout" });

  constructor() {
    super();
    this.draw = this.#draw.bind(this);
    for (const type of /** @type {const} */ (["pointermove", "pointerdown"]))
      this.addEventListener(type, (event) => {
        this.#placeReadout(event.clientY);
        this.#point(this.#partAt(pointer(event)));
      });
    this.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.#point({}));
    this.addEventListener("blur", () => this.#point({}));
    this.addEventListener("click", () => this.#pick());
    this.addEventListener("keydown", (event) => this.#press(event));
  }

  connectedCallback() {
    super.connectedCallback();
    this.append(this.#readout);
  }

  /** @param {{graph: Graph, options: Options}} show */
  set show({ graph, options }) {
    if (graph !== this.graph) {
      const { node, link } = this.#part;
      this.#laidOutFor = "";
      this.#part = {
        node: graph.nodes.find(({ id }) => id === node?.id),
        link: graph.links.find(({ id }) => id === link?.id),
      };
    }
    this.graph = graph;
    this.#options = options;
    this.values = options.values;
  }

  /** Set this at each frame, which is cheaper than rendering again. @param {ArrayLike<number> | undefined} values */
  set values(values) {
    this.#values = values;
    this.paint();
  }

  /** The id of the link that the reader is pointing at, here or on a card. @param {number | undefined} id */
  set lit(id) {
    this.#lit = id;
    this.paint();
  }

  /** @param {Point} at @returns {Part} */
  #partAt(at) {
    const node = this.graph.nodes.find(({ id }) => {
      const spot = this.layout?.spots.get(id);
      return spot && Math.hypot(at.x - spot.x, at.y - spot.y) <= spot.radius + 2;
    });
    if (node) return { node };
    const gaps = this.#paths.map(({ points }) =>
      Math.min(...points.slice(1).map((to, step) => gapToSegment(at, points[step], to))),
    );
    const least = gaps.reduce((a, b) => Math.min(a, b), REACH_PIXELS);
    return { link: this.#paths[gaps.indexOf(least)]?.link };
  }

  /** @param {Part} part */
  #point(part) {
    if (part.node === this.#part.node && part.link === this.#part.link) return;
    this.#part = part;
    this.style.cursor = this.#options.onPick && (part.node || part.link) ? "pointer" : "";
    lightUp(this, part.link?.id);
    this.lit = part.link?.id;
  }

  /** It stands at the foot of the picture or, if that is out of sight, just above a height in the window. @param {number} y */
  #placeReadout(y) {
    const { left, width, bottom } = this.getBoundingClientRect();
    const isInSight =
      bottom + READOUT_GAP_PIXELS < innerHeight &&
      this.contains(document.elementFromPoint(left + width / 2, bottom - 1));
    this.#readout.style.bottom = isInSight ? "" : `${Math.max(0, bottom - y + READOUT_GAP_PIXELS)}px`;
  }

  #pick() {
    if (this.#part.node || this.#part.link) this.#options.onPick?.(this.#part);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key in KEY_STEPS) {
      const { nodes, links } = this.graph;
      const linked = new Set(links.flatMap(({ source, target }) => [source, target]));
      const shown = nodes.filter(({ id, role }) => linked.has(id) || role === "output");
      /** @type {Part[]} */
      const parts = [...links.map((link) => ({ link })), ...shown.map((node) => ({ node }))];
      const at = parts.findIndex(({ node, link }) => node === this.#part.node && link === this.#part.link);
      this.#placeReadout(innerHeight);
      this.#point(parts.at((at + KEY_STEPS[event.key]) % parts.length) ?? {});
    } else if (event.key === "Enter") this.#pick();
    else return;
    event.preventDefault();
  }

  /** @param {CanvasRenderingContext2D} context @param {import("./canvas.js").Size} size */
  #arrange(context, size) {
    const { graph } = this;
    const { among } = this.#options;
    // Views side by side must come to the same places, so they go by their graphs and not by their pasts.
    if (graph.fleeting || among) this.#rows.clear();
    const layout = layOut(
      union(among ?? [graph]),
      size,
      (name) => context.measureText(name).width,
      this.#rows,
    );
    const slots = new Map(graph.nodes.map(({ id }, slot) => [id, slot]));
    this.#paths = graph.links.flatMap((link) => {
      const [from, to] = [layout.spots.get(link.source), layout.spots.get(link.target)];
      const slot = slots.get(link.source) ?? 0;
      const recurrent = slot >= (slots.get(link.target) ?? 0);
      if (!from || !to) return [];
      const back = recurrent || (layout.down ? to.y <= from.y : to.x <= from.x);
      const fans = graph.board && !layout.down && graph.nodes[slot].role === "input";
      return { link, slot, recurrent, points: pathOf(from, to, back ? "back" : fans ? "fan" : "straight") };
    });
    return layout;
  }

  /** @param {CanvasRenderingContext2D} context @param {import("./canvas.js").Size} size */
  #draw(context, size) {
    context.font = font(11, 500);
    const purpose = `${size.width} ${size.height} ${context.measureText("m").width}`;
    if (!this.layout || purpose !== this.#laidOutFor) this.layout = this.#arrange(context, size);
    this.#laidOutFor = purpose;
    const { layout, graph } = this;
    /** @param {boolean} cells */
    const drawNodes = (cells) => {
      for (const [slot, node] of graph.nodes.entries()) {
        const spot = layout.spots.get(node.id);
        if (!spot || cells !== Boolean(graph.board && node.role === "input")) continue;
        const value = this.#values?.[slot] ?? 0;
        if (cells) drawCell(context, node, spot, value);
        else drawNeuron(context, node, spot, value, layout);
      }
    };
    drawNodes(true);
    this.#drawLinks(context);
    drawNodes(false);
    const text = this.#reading();
    if (this.#readout.value !== text) this.#readout.value = text;
  }

  /** @param {Link} link */
  #weightOf = ({ slot, weight }) => (slot === undefined ? weight : (this.#values?.[slot] ?? 0));

  /** @param {CanvasRenderingContext2D} context */
  #drawLinks(context) {
    const { node } = this.#part;
    const { links, board, nodes } = this.graph;
    // The more links there are, the finer each is drawn.
    const fineness = Math.min(1, Math.max(0.25, Math.sqrt(24 / links.length)));
    /** @param {Link} link */
    const isLit = ({ id, source, target }) => id === this.#lit || source === node?.id || target === node?.id;
    const someLit = links.some(isLit);
    context.lineCap = context.lineJoin = "round";
    for (const { link, points, slot, recurrent } of this.#paths) {
      const [weight, lit] = [this.#weightOf(link), isLit(link)];
      const signal = this.#values ? 0.3 + 0.7 * Math.min(1, Math.abs(this.#values[slot])) : 0.85;
      const alpha = lit ? 1 : (someLit ? 0.22 : 1) * signal * (0.35 + 0.65 * fineness);
      const width = link.enabled ? 0.5 + fineness * (0.3 + 5 * Math.tanh(Math.abs(weight) / 2)) : 1.25;
      context.beginPath();
      for (const { x, y } of points) context.lineTo(x, y);
      if (link.mark) stroke(context, colour(link.mark, someLit && !lit ? 0.1 : 0.28), width + 7);
      const paint = colour(link.enabled ? (weight < 0 ? "negative" : "positive") : "edge", alpha);
      stroke(context, paint, width + Number(lit), link.enabled ? [] : [3, 5]);
      context.fillStyle = paint;
      if (recurrent) drawArrowhead(context, points[8], points[9], 4 + width);
      if (board && nodes[slot].role === "input") disc(context, points[0], 1.5 + width / 2);
    }
  }

  #reading() {
    const { nodes, links } = this.graph;
    const { node, link = links.find(({ id }) => id === this.#lit) } = this.#part;
    if (node)
      return this.#values ? `${node.name}: ${number(this.#values[nodes.indexOf(node)], 2)}` : node.name;
    if (!link) return "";
    const [from, to] = [link.source, link.target].map((end) => nodes.find(({ id }) => id === end)?.name);
    const late = this.#paths.find((path) => path.link === link)?.recurrent;
    const notes = [link.enabled || "off", late && "one step late", link.slot === undefined || "learned"];
    const words = notes.filter((note) => typeof note === "string");
    return [`${from} → ${to}: ${signed(this.#weightOf(link))}`, ...words].join(", ");
  }
}
customElements.define("ui-network", NetworkView);

/** @param {CanvasRenderingContext2D} context @param {string} paint @param {number} width @param {number[]} dash */
function stroke(context, paint, width, dash = []) {
  context.strokeStyle = paint;
  context.lineWidth = width;
  context.setLineDash(dash);
  context.stroke();
}

/** @param {CanvasRenderingContext2D} context @param {Point} at @param {number} radius */
function disc(context, { x, y }, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** @param {CanvasRenderingContext2D} context @param {Point} at @param {Point} toward @param {number} size */
function drawArrowhead(context, at, toward, size) {
  const angle = Math.atan2(toward.y - at.y, toward.x - at.x);
  context.beginPath();
  for (const turn of [0, 2.4, -2.4])
    context.lineTo(at.x + size * Math.cos(angle + turn), at.y + size * Math.sin(angle + turn));
  context.fill();
}

/** An input on a board: food above zero, and body below. @param {CanvasRenderingContext2D} context @param {Node} node @param {Spot} spot @param {number} value */
function drawCell(context, node, spot, value) {
  const { x, y, radius } = spot;
  context.fillStyle = colour(value < 0 ? "ink" : "line", value < 0 ? 0.36 : 0.6);
  context.beginPath();
  context.roundRect(x - radius + 0.75, y - radius + 0.75, 2 * radius - 1.5, 2 * radius - 1.5, radius / 3);
  context.fill();
  if (node.mark) stroke(context, colour(node.mark), 2);
  context.fillStyle = colour(value > 0 ? "food" : "ink");
  if (value > 0) disc(context, spot, 0.8 * radius);
  else if (node.name === "(0, 0)") drawArrowhead(context, spot, { x, y: y - 1 }, 0.7 * radius);
}

/**
 * @param {CanvasRenderingContext2D} context @param {Node} node @param {Spot} spot @param {number} value
 * @param {import("./graph.js").Layout} layout
 */
function drawNeuron(context, { role, name, mark }, spot, value, { named, down }) {
  const { x, y, radius } = spot;
  const [level, tint] = [Math.min(1, Math.abs(value) || 0), value < 0 ? "negative" : "firing"];
  context.fillStyle = mark ? colour(mark, 0.4) : colour(tint, 0.28 * level);
  disc(context, spot, radius + Math.min(5, 0.6 * radius));
  context.fillStyle = colour(mix("surface", tint, level));
  disc(context, spot, radius);
  const rim = Math.min(role === "output" ? 2 : 1.25, radius / 3);
  stroke(context, colour(mark ?? (role === "output" ? "ink" : "edge")), rim);
  context.textBaseline = "middle";
  context.fillStyle = colour("ink");
  if (fitsInside(name, context.measureText(name).width, radius)) {
    context.textAlign = "center";
    // The glow is light in both themes, so a name on it is dark in both.
    if (level > 0.5) context.fillStyle = colour("shadow");
    context.fillText(name, x, y + 0.5);
  } else if (named && role !== "hidden") {
    const width = context.canvas.clientWidth;
    const side = (down ? x > width / 2 : role === "output") ? 1 : -1;
    const left = x + side * (radius + 6);
    context.textAlign = side > 0 ? "left" : "right";
    context.fillText(name, left, y + 0.5, side > 0 ? width - left : left);
  }
}

/** A graph in a template. @param {Graph} graph @param {Options} [options] */
export function network(graph, options = {}) {
  const { label = "The network", height, aspect = 3 / 2 } = options;
  const hidden = graph.nodes.filter(({ role }) => role === "hidden").length;
  const on = graph.links.filter(({ enabled }) => enabled).length;
  return html`<ui-network role="group" tabindex="0" .show=${{ graph, options }}
    aria-label="${label}. Links: ${on}. Hidden neurons: ${hidden}. Arrow keys read each."
    style=${height ? `height: ${height}px` : `aspect-ratio: ${aspect}`}></ui-network>`;
}

/** @type {WeakMap<object, Graph>} */
const replayGraphs = new WeakMap();

/** What each slot of a replay's network holds in a frame. @param {any} replay @param {number} frame @returns {Float32Array | undefined} */
export function valuesAt({ frames: { neurons } }, frame) {
  const [first, slots] = [Math.floor(frame), neurons?.shape[1]];
  return neurons?.subarray(first * slots, (first + 1) * slots);
}

/** The network of a replay, as it is in one frame. @param {any} replay @param {number} frame @param {Options & {ids?: number[]}} [options] */
export function firing(replay, frame, options = {}) {
  const { network: flat, ports, scene } = replay;
  const board = scene.side ** 2 === flat.inputs ? scene.side : undefined;
  const graph = replayGraphs.get(flat) ?? graphOf(flat, ports, { ids: options.ids, board });
  replayGraphs.set(flat, graph);
  return network(graph, { ...options, values: valuesAt(replay, frame) });
}

/**
 * The network of the replay in a widget's player, over its legend, and the `onFrame` that keeps it in step.
 * @param {HTMLElement} widget @param {any} replay @param {Options} options
 */
export function liveBrain(widget, replay, options) {
  const stage = playerOf(widget);
  const frame = stage && stage.replay === replay ? stage.frame : 0;
  return {
    brain: html`${firing(replay, frame, { ids: replay.ids, ...options })}${legend(NETWORK_LEGEND)}`,
    /** @param {number} now */
    onFrame: (now) =>
      Object.assign(widget.querySelector("ui-network") ?? {}, { values: valuesAt(replay, now) }),
  };
}
