/** Edits a body of the pellet world, seen from the side and from above. Python checks what comes of it. */

import { button, colour, field, html, nothing, number, svg } from "../../kit/index.js";
import { frictionTint } from "../../views/solids.js";

/**
 * @typedef {"x" | "y" | "z"} Axis
 * @typedef {Record<string, any>} Part A node or a muscle, as in evolarium.worlds.pellets.drawing.
 * @typedef {{nodes: Part[], muscles: Part[], clock_hz: number}} Drawing
 * @typedef {{drawing: Drawing, ranges: Record<string, {low: number, high: number}>, node: Part, muscle: Part}} Sketch
 */

/** @type {Axis[]} */
const AXES = ["x", "y", "z"];
const MARGIN = 0.4;
const KEY_STEP = 0.1;
/** Three muscles hold a node in place. */
const BRACES = 3;
/** @type {Record<string, [number, number]>} */
const KEY_MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, {label: string, help: string, unit?: string}>} */
const GENES = {
  diameter: { label: "Diameter", help: "A larger node is heavier." },
  friction: { label: "Friction", help: "From slippery to grippy." },
  tone: { label: "Tone", help: "Its rest length, as a share of the length drawn." },
  stiffness: { label: "Stiffness", help: "How hard it pulls." },
  damping: { label: "Damping", help: "How soon it stops wobbling." },
  clock_hz: { label: "Clock", unit: "Hz", help: "The beat that the brain senses." },
};

/** Browsers ignore touch-action on a shape, so a drag on a node would scroll the page. @param {TouchEvent} event */
const holdPage = (event) => event.preventDefault();

export default class PelletsEditor {
  /** @type {Part} The node or muscle that is being worked on. */
  #part;
  #sketch;
  #lab;
  #onEdit;

  /** @param {Sketch} sketch @param {import("../lab.js").Lab} lab @param {import("../parts/body-editor.js").OnEdit} onEdit */
  constructor(sketch, lab, onEdit) {
    this.#onEdit = onEdit;
    this.#sketch = sketch;
    this.#lab = lab;
    this.drawing = sketch.drawing;
    this.#part = this.drawing.nodes[0];
  }

  /** @param {Part} part */
  #select(part) {
    this.#part = part;
    this.#lab.update();
  }

  /** @param {Part} node @param {Partial<Record<Axis, number>>} to */
  #move(node, to) {
    this.#place(node, to);
    this.#onEdit(`move ${this.drawing.nodes.indexOf(node)}`);
  }

  /** @param {Part} node @param {Partial<Record<Axis, number>>} to */
  #place(node, to) {
    for (const [axis, value] of Object.entries(to)) {
      const { low, high } = this.#sketch.ranges[axis];
      node[axis] = Math.max(low, Math.min(high, Math.round(100 * value) / 100));
    }
    this.#select(node);
  }

  /** It is joined to its nearest neighbours. @param {Partial<Record<Axis, number>>} at What is left out is the body's middle. */
  #addNode(at) {
    const { nodes, muscles } = this.drawing;
    const middle = AXES.map((axis) => [
      axis,
      nodes.reduce((sum, node) => sum + node[axis], 0) / nodes.length,
    ]);
    const node = { ...this.#sketch.node };
    this.#place(node, { ...Object.fromEntries(middle), ...at });
    /** @param {number} place */
    const gap = (place) => Math.hypot(...AXES.map((axis) => nodes[place][axis] - node[axis]));
    const room = this.#limit("body.max_muscles") - muscles.length;
    const nearest = [...nodes.keys()]
      .sort((a, b) => gap(a) - gap(b))
      .slice(0, Math.max(1, Math.min(BRACES, room)));
    muscles.push(...nearest.map((a) => ({ ...this.#sketch.muscle, a, b: nodes.length })));
    nodes.push(node);
    this.#onEdit();
  }

  #remove() {
    const { drawing } = this;
    const gone = drawing.nodes.indexOf(this.#part);
    drawing.nodes = drawing.nodes.filter((node) => node !== this.#part);
    drawing.muscles = drawing.muscles.filter((one) => one !== this.#part && one.a !== gone && one.b !== gone);
    for (const muscle of gone < 0 ? [] : drawing.muscles)
      for (const end of ["a", "b"]) if (muscle[end] > gone) muscle[end] -= 1;
    this.#select(drawing.nodes[0]);
    // Remove is about to be disabled, and would drop the focus.
    if (drawing.nodes.length === 1)
      /** @type {SVGElement} */ (document.querySelector(".lab-plans .node")).focus();
    this.#onEdit();
  }

  /** @param {string} key @returns {number} */
  #limit(key) {
    return this.#lab.info.settings.find((setting) => setting.key === key).value;
  }

  get #isFull() {
    return this.drawing.nodes.length >= this.#limit("body.max_nodes");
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
            ${button("Remove", () => this.#remove(), { disabled: nodes.length === 1, once: true })}
            ${button("Add a node", () => this.#addNode({ y: this.#sketch.ranges.y.high / 2 }), { disabled: this.#isFull })}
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
      const muscle = drawing.muscles.find(
        (one) => (one.a === a && one.b === b) || (one.a === b && one.b === a),
      );
      const flip = () => {
        const others = drawing.muscles.filter((one) => one !== muscle);
        drawing.muscles = muscle ? others : [...others, { ...this.#sketch.muscle, a, b }];
        this.#onEdit();
      };
      return a === b ? nothing : button(String(b + 1), flip, { pressed: Boolean(muscle) });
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

  /** @param {string} title @param {Axis} up */
  #plan(title, up) {
    const { nodes, muscles } = this.drawing;
    const side = this.#sketch.ranges.x.high;
    /** @param {MouseEvent} event */
    const at = (event) => {
      const plan = /** @type {SVGSVGElement} */ (/** @type {Element} */ (event.currentTarget).closest("svg"));
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
        plan.getScreenCTM()?.inverse(),
      );
      return { x, [up]: side - y };
    };
    /** @param {Part} muscle */
    const muscleLine = (muscle) => {
      const [a, b] = [nodes[muscle.a], nodes[muscle.b]];
      const path = `M${a.x} ${side - a[up]}L${b.x} ${side - b[up]}`;
      // Each muscle is in both plans, and one stop of the Tab key is enough.
      return svg`<g class="muscle" role="button" tabindex=${up === "y" ? 0 : -1} aria-pressed=${muscle === this.#part}
        aria-label="Muscle from ${muscle.a + 1} to ${muscle.b + 1}" @focus=${() => this.#select(muscle)} @click=${() => this.#select(muscle)}>
        <path d=${path} /><path d=${path} stroke-width=${0.02 + 0.0003 * muscle.stiffness} />
      </g>`;
    };
    /** @param {Part} node @param {number} place */
    const ball = (node, place) => {
      /** @param {PointerEvent & {currentTarget: Element}} event */
      const grip = (event) => {
        // A value that is being typed belongs to the part that was selected until now.
        if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
        event.currentTarget.setPointerCapture(event.pointerId);
        this.#select(node);
      };
      /** @param {PointerEvent & {currentTarget: Element}} event */
      const drag = (event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && this.#move(node, at(event));
      /** @param {KeyboardEvent} event */
      const nudge = (event) => {
        if (!(event.key in KEY_MOVES)) return;
        event.preventDefault();
        const [right, upward] = KEY_MOVES[event.key];
        this.#move(node, { x: node.x + KEY_STEP * right, [up]: node[up] + KEY_STEP * upward });
      };
      return svg`<g class="node" role="button" tabindex="0" aria-pressed=${node === this.#part}
        aria-label="Node ${place + 1}, at x ${number(node.x, 1)}, ${up} ${number(node[up], 1)}" transform="translate(${node.x} ${side - node[up]})"
        @focus=${() => this.#select(node)} @pointerdown=${grip} @pointermove=${drag} @keydown=${nudge}
        @touchstart=${holdPage}>
        <circle r="0.3" /><circle r=${node.diameter / 2} fill=${colour(frictionTint(node.friction))} />
        <text transform="scale(0.015)">${place + 1}</text>
      </g>`;
    };
    return html`<div><h3>${title}</h3>
      <svg role="group" aria-label=${title} viewBox="${-MARGIN} ${-MARGIN} ${side + 2 * MARGIN} ${side + 2 * MARGIN}">
        <rect width=${side} height=${side} rx="0.05" @click=${(/** @type {MouseEvent} */ event) => this.#isFull || this.#addNode(at(event))} />
        ${muscles.map(muscleLine)}${nodes.map(ball)}
      </svg>
    </div>`;
  }
}
