/** Edits a body of the pellet world, seen from the side and from above. Python checks what comes of it. */

import { Board, through } from "../../kit/board.js";
import { button, colour, field, html, nothing, number, svg } from "../../kit/index.js";
import { frictionTint } from "../../views/solids.js";

/**
 * @typedef {"x" | "y" | "z"} Axis
 * @typedef {Record<string, any>} Part A node or a muscle, as in evolarium.worlds.pellets.drawing.
 * @typedef {{nodes: Part[], muscles: Part[], clock_hz: number}} Drawing
 * @typedef {{drawing: Drawing, ranges: Record<string, {low: number, high: number}>, node: Part, muscle: Part, fixed: Record<string, number>}} Sketch
 */

/** @type {Axis[]} */
const AXES = ["x", "y", "z"];
const MARGIN = 0.4;
const KEY_STEP = 0.1;
/** Three muscles hold a node in place. */
const BRACES = 3;
/** A new node goes to one of these heights and places across the cube, as shares of its side. */
const SPOTS = [0.5, 0.25, 0.75];
/** @type {Record<string, {label: string, help: string, unit?: string}>} */
const GENES = {
  diameter: { label: "Diameter", help: "A larger node is heavier." },
  friction: { label: "Friction", help: "From slippery to grippy." },
  tone: {
    label: "Tone",
    help: "Its rest length, as a share of the length drawn. The body settles to it before birth.",
  },
  stiffness: { label: "Stiffness", help: "How hard it pulls." },
  damping: { label: "Damping", help: "How soon it stops wobbling." },
  clock_hz: { label: "Clock", unit: "Hz", help: "The beat that the brain senses." },
};

export default class PelletsEditor {
  /** @type {import("../../kit/board.js").Part} The node or muscle that is being worked on. */
  #selected = { node: 0 };
  #boards;
  #sketch;
  #lab;
  #onEdit;

  /** @param {Sketch} sketch @param {import("../lab.js").Lab} lab @param {import("../parts/body-editor.js").OnEdit} onEdit */
  constructor(sketch, lab, onEdit) {
    this.#onEdit = onEdit;
    this.#sketch = sketch;
    this.#lab = lab;
    this.drawing = sketch.drawing;
    const board = () => new Board(({ selected }) => this.#select(selected));
    this.#boards = { y: board(), z: board() };
  }

  /** @param {import("../../kit/board.js").Part} part */
  #select(part) {
    this.#selected = part;
    this.#lab.update();
  }

  get #part() {
    const [{ node = 0, link = -1 }, { nodes, muscles }] = [this.#selected, this.drawing];
    return muscles[link] ?? nodes[node] ?? nodes[0];
  }

  /** @param {Part} node @param {Partial<Record<Axis, number>>} to */
  #place(node, to) {
    for (const [axis, value] of Object.entries(to)) {
      const { low, high } = this.#sketch.ranges[axis];
      node[axis] = Math.max(low, Math.min(high, Math.round(100 * value) / 100));
    }
    return node;
  }

  /** It is joined to its nearest neighbours. @param {Partial<Record<Axis, number>>} at What is left out keeps it clear of the others. */
  #addNode(at) {
    if (this.#isFull) return;
    const { nodes, muscles } = this.drawing;
    /** @param {Part} a @param {Part} b */
    const gap = (a, b) => Math.hypot(...AXES.map((axis) => a[axis] - b[axis]));
    /** @param {Part} spot */
    const clearance = (spot) => Math.min(...nodes.map((other) => gap(spot, other)));
    const along = SPOTS.map((share) => share * this.#sketch.ranges.x.high);
    const spots = along.flatMap((x) => along.flatMap((y) => along.map((z) => ({ x, y, z, ...at }))));
    const [spot] = spots.sort((a, b) => clearance(b) - clearance(a));
    const node = this.#place({ ...this.#sketch.node }, spot);
    // A muscle is left for each node that may still come.
    const toCome = this.#limit("body.max_nodes") - nodes.length - 1;
    const braces = Math.max(1, Math.min(BRACES, this.#musclesLeft - toCome));
    const nearest = [...nodes.keys()].sort((a, b) => gap(nodes[a], node) - gap(nodes[b], node));
    muscles.push(...nearest.slice(0, braces).map((a) => ({ ...this.#sketch.muscle, a, b: nodes.length })));
    this.#select({ node: nodes.push(node) - 1 });
    this.#onEdit();
  }

  /** @param {Part} part */
  #remove(part) {
    const { drawing } = this;
    const gone = drawing.nodes.indexOf(part);
    if (drawing.nodes.length === 1) return;
    drawing.nodes = drawing.nodes.filter((node) => node !== part);
    drawing.muscles = drawing.muscles.filter((one) => one !== part && one.a !== gone && one.b !== gone);
    for (const muscle of gone < 0 ? [] : drawing.muscles)
      for (const end of ["a", "b"]) if (muscle[end] > gone) muscle[end] -= 1;
    this.#select({ node: 0 });
    // Remove is about to be disabled, and would drop the focus.
    if (drawing.nodes.length === 1)
      /** @type {SVGElement} */ (document.querySelector(".lab-plans .node")).focus();
    this.#onEdit();
  }

  /** @param {string} key @returns {number} */
  #limit(key) {
    return this.#lab.info.settings.find((setting) => setting.key === key).value;
  }

  get #musclesLeft() {
    return this.#limit("body.max_muscles") - this.drawing.muscles.length;
  }

  get #isFull() {
    return this.drawing.nodes.length >= this.#limit("body.max_nodes") || this.#musclesLeft < 1;
  }

  /** @param {number} a @param {number} b */
  #muscleBetween(a, b) {
    return this.drawing.muscles.find((one) => (one.a === a && one.b === b) || (one.a === b && one.b === a));
  }

  /** @param {number} a @param {number} b */
  #join(a, b) {
    if (this.#muscleBetween(a, b) || this.#musclesLeft < 1) return;
    this.drawing.muscles.push({ ...this.#sketch.muscle, a, b });
    this.#onEdit();
  }

  /** @param {unknown} trial */
  view(trial) {
    const { nodes, muscles } = this.drawing;
    const part = this.#part;
    const place = nodes.indexOf(part);
    const genes = place < 0 ? ["tone", "stiffness", "damping"] : ["diameter", "friction"];
    return html`<div class="lab-plans">${this.#plan("From the side", "y")}${this.#plan("From above", "z")}</div>
      <p class="help">Drag a node, or move it with the arrow keys. Click a muscle to tune it, and empty space to add a node.
        Nodes: ${nodes.length} of ${this.#limit("body.max_nodes")}. Muscles: ${muscles.length} of ${this.#limit("body.max_muscles")}.</p>
      <div class="columns"><div class="panel stack">
        <div class="row">
          <b>${place < 0 ? `The muscle from ${part.a + 1} to ${part.b + 1}` : `Node ${place + 1}`}</b>
          <span class="row end">
            ${button("Remove", () => this.#remove(part), { disabled: nodes.length === 1, once: true })}
            ${button("Add a node", () => this.#addNode({}), { disabled: this.#isFull })}
          </span>
        </div>
        ${place < 0 ? nothing : this.#joins(place)}
        <div class="fields">${genes.map((gene) => this.#field(part, gene))}${this.#field(this.drawing, "clock_hz")}</div>
      </div>
      <div class="stack">${trial}</div></div>`;
  }

  /** @param {number} a */
  #joins(a) {
    const { drawing } = this;
    /** @param {Part} _ @param {number} b */
    const toggle = (_, b) => {
      const muscle = this.#muscleBetween(a, b);
      const flip = () => {
        if (!muscle) return this.#join(a, b);
        drawing.muscles = drawing.muscles.filter((one) => one !== muscle);
        this.#onEdit();
      };
      const disabled = !muscle && this.#musclesLeft < 1;
      return a === b ? nothing : button(String(b + 1), flip, { pressed: Boolean(muscle), disabled });
    };
    return html`<div class="row lab-joins" role="group" aria-label="Muscles to other nodes">Muscles to ${drawing.nodes.map(toggle)}</div>`;
  }

  /** @param {Part} part @param {string} gene */
  #field(part, gene) {
    const { low, high } = this.#sketch.ranges[gene];
    /** @param {unknown} entry */
    const onChange = async (entry) => {
      part[gene] = await this.#lab.call("fields.number", { text: String(entry), low, high });
      this.#onEdit(`${gene} ${[...this.drawing.nodes, ...this.drawing.muscles].indexOf(part)}`);
    };
    const initial = { ...this.#sketch.node, ...this.#sketch.muscle }[gene];
    return field({
      ...GENES[gene],
      name: gene,
      value: Number(part[gene].toPrecision(3)),
      min: low,
      max: high,
      initial,
      onChange,
    });
  }

  /** @param {string} title @param {"y" | "z"} up */
  #plan(title, up) {
    const { nodes, muscles } = this.drawing;
    const side = this.#sketch.ranges.x.high;
    const board = this.#boards[up];
    const [part, size] = [this.#part, side + 2 * MARGIN];
    board.selected = nodes.includes(part) ? { node: nodes.indexOf(part) } : { link: muscles.indexOf(part) };
    const balls = nodes.map((node, place) => ({
      x: node.x,
      y: node[up],
      label: `Node ${place + 1}, at x ${number(node.x, 1)}, ${up} ${number(node[up], 1)}`,
      shape: svg`<circle r=${node.diameter / 2} fill=${colour(frictionTint(node.friction))} />
        <text transform="scale(0.015)">${place + 1}</text>`,
    }));
    /** @param {any} end */
    const placeOf = (end) => balls.indexOf(end);
    const links = muscles.map(({ a, b, stiffness }) => ({
      a,
      b,
      // Each muscle is in both plans, and one stop of the Tab key is enough.
      label: up === "y" ? `Muscle from ${a + 1} to ${b + 1}` : undefined,
      shape: svg`<path d=${through(balls[a], balls[b])} stroke-width=${0.02 + 0.0003 * stiffness} />`,
    }));
    return html`<div><h3>${title}</h3>${board.view({
      label: title,
      box: { left: -MARGIN, bottom: -MARGIN, width: size, height: size },
      backdrop: svg`<rect y=${-side} width=${side} height=${side} rx="0.05" />`,
      nodes: balls,
      links,
      tool: "move",
      step: KEY_STEP,
      move: (node, { x, y }, gesture) => {
        this.#place(nodes[node], { x, [up]: y });
        this.#onEdit(gesture);
      },
      add: ({ x, y }) => this.#addNode({ x, [up]: y }),
      join: (from, to) => this.#join(placeOf(from), placeOf(to)),
      remove: ({ node = -1, link = -1 }) => this.#remove(nodes[node] ?? muscles[link]),
    })}</div>`;
  }
}
