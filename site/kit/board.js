/** Nodes and links that a mouse, a finger or keys can select, drag, join and remove. Its owner holds the drawing. */
import { html, nothing, svg } from "lit-html";
import { useStyles } from "../views/theme.js";

/**
 * @typedef {{x: number, y: number}} Point In the drawing's units, with y upward.
 * @typedef {{node?: number, link?: number}} Part One of the two, by its place.
 * @typedef {{left: number, bottom: number, width: number, height: number}} Box
 *
 * @typedef {object} Plan What to show, and what the reader's acts do. Shapes are SVG, in which y is negated.
 * @property {string} label
 * @property {Box} box
 * @property {(Point & {label: string, shape: unknown})[]} nodes A node's shape is centred on 0, 0.
 * @property {{a: number, b: number, label?: string, shape: unknown}[]} links One without a label is no stop of the Tab key.
 * @property {unknown} [backdrop]
 * @property {"move" | "join" | "erase" | "paint"} tool What a pointer does. Keys can always move, join and remove.
 * @property {number} step How far an arrow key moves a node.
 * @property {(node: number, to: Point, gesture: unknown) => unknown} move
 * @property {(part: Part) => unknown} remove
 * @property {(at: Point) => unknown} [add] For a tap on empty space.
 * @property {(from: Point, to: Point) => unknown} [join] An end is one of `nodes`, or else where a new one is wanted.
 * @property {(link: number) => unknown} [tapLink]
 * @property {(from: Point, to: Point, gesture: unknown) => unknown} [paint]
 * @property {(from: Point, to: Point) => unknown} [preview] The shape of a link that is being drawn.
 *
 * @typedef {{id: number, part: Part, from: Point, to: Point, reach: number, isDrag: boolean, box: Box}} Grip
 */

/** How near to a node a pointer has to come. A link takes half of that. */
const [MOUSE_PIXELS, FINGER_PIXELS] = [15, 22];
/** @type {Record<string, [number, number]>} */
const KEY_MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} at @param {Point} a @param {Point} b */
function distanceToLink(at, a, b) {
  const [x, y] = [b.x - a.x, b.y - a.y];
  const share = Math.max(0, Math.min(1, ((at.x - a.x) * x + (at.y - a.y) * y) / (x * x + y * y || 1)));
  return distance(at, { x: a.x + share * x, y: a.y + share * y });
}

/** The place of the least, if that is under the limit. @param {number[]} gaps @param {number} limit */
const nearest = (gaps, limit) => (Math.min(...gaps) < limit ? gaps.indexOf(Math.min(...gaps)) : undefined);

/** A path through points. @param {Point[]} points */
export const through = (...points) => `M${points.map(({ x, y }) => `${x} ${-y}`).join("L")}`;

/** @param {Box} box */
export const viewBox = ({ left, bottom, width, height }) => `${left} ${-bottom - height} ${width} ${height}`;

export class Board {
  /** @type {Part} */
  selected = {};
  /** @type {number | undefined} The node from which the next tap or Enter draws a link. */
  anchor;
  #plan = /** @type {Plan} */ ({});
  /** @type {Grip | undefined} */
  #grip;
  #onChange;

  /** @param {(board: Board) => unknown} onChange Called when it needs to be rendered again. */
  constructor(onChange) {
    this.#onChange = () => onChange(this);
    useStyles("kit/styles/board.css");
  }

  /** @param {Part} part @param {number} [anchor] */
  select(part, anchor) {
    [this.selected, this.anchor] = [part, anchor];
    this.#onChange();
  }

  /** @param {Plan} plan */
  view(plan) {
    this.#plan = plan;
    const { label, nodes, links, backdrop, tool, preview } = plan;
    const grip = this.#grip;
    // The view holds still under a drag.
    const box = grip?.box ?? plan.box;
    /** @param {Part} part */
    const focus = (part) => () => this.#grip || this.select(part, this.anchor);
    /** @param {Plan["links"][0]} one @param {number} link */
    const line = ({ a, b, label, shape }, link) =>
      svg`<g class="link" role=${label ? "button" : nothing} tabindex=${label ? 0 : nothing} aria-label=${label ?? nothing}
        aria-pressed=${label ? link === this.selected.link : nothing} @focus=${label ? focus({ link }) : nothing}>
        <path class="halo" d=${through(nodes[a], nodes[b])} />${shape}</g>`;
    /** @param {Plan["nodes"][0]} one @param {number} node */
    const dot = ({ x, y, label, shape }, node) =>
      svg`<g class="node" role="button" tabindex="0" aria-label=${label} aria-pressed=${node === this.selected.node}
        ?data-anchor=${node === this.anchor} transform="translate(${x} ${-y})" @focus=${focus({ node })}>
        <path class="halo" d="M0 0h0" />${shape}</g>`;
    const ends = tool === "join" && grip?.isDrag && this.#ends(grip);
    return html`<svg class="board" role="group" tabindex="-1" aria-label=${label} data-tool=${tool} viewBox=${viewBox(box)}
      @pointerdown=${this.#down} @pointermove=${this.#drag} @pointerup=${this.#up} @lostpointercapture=${this.#letGo}
      @touchstart=${this.#holdPage} @keydown=${this.#press}>
      ${backdrop}${links.map(line)}${ends ? preview?.(ends[0], ends[1]) : nothing}${nodes.map(dot)}
    </svg>`;
  }

  /** Where a pointer is, and how near a node must be to count as under it. @param {PointerEvent} event */
  #locate({ currentTarget, clientX, clientY, pointerType }) {
    const board = /** @type {SVGSVGElement} */ (currentTarget);
    const [{ left, right, top, bottom }, toUnits] = [
      board.getBoundingClientRect(),
      board.getScreenCTM()?.inverse(),
    ];
    const inside = new DOMPoint(
      Math.max(left, Math.min(right, clientX)),
      Math.max(top, Math.min(bottom, clientY)),
    );
    const { x, y } = inside.matrixTransform(toUnits);
    const at = { x, y: -y };
    return { at, reach: (pointerType === "touch" ? FINGER_PIXELS : MOUSE_PIXELS) * (toUnits?.a ?? 0) };
  }

  /** @param {Point} at @param {number} reach @returns {Part} */
  #partAt(at, reach) {
    const { nodes, links } = this.#plan;
    const node = nearest(
      nodes.map((one) => distance(one, at)),
      reach,
    );
    if (node !== undefined) return { node };
    return {
      link: nearest(
        links.map(({ a, b }) => distanceToLink(at, nodes[a], nodes[b])),
        reach / 2,
      ),
    };
  }

  /** Of the link that a drag would draw. @param {Grip} grip */
  #ends({ from, to, reach }) {
    return [from, to].map((at) => this.#plan.nodes[this.#partAt(at, reach).node ?? -1] ?? at);
  }

  /** @param {PointerEvent & {currentTarget: SVGSVGElement}} event */
  #down = (event) => {
    if (this.#grip || event.button) return;
    const { at, reach } = this.#locate(event);
    const { box, tool, paint } = this.#plan;
    const part = tool === "paint" ? {} : this.#partAt(at, reach);
    // A value that is being typed belongs to the part that was selected until now.
    event.currentTarget.focus({ preventScroll: true });
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    this.#grip = { id: event.pointerId, part, from: at, to: at, reach, isDrag: false, box };
    if (tool === "paint") paint?.(at, at, this.#grip);
    if ((part.node ?? part.link) !== undefined) this.select(part, this.anchor);
  };

  /** Unless a finger has something to drag, it scrolls the page. @param {TouchEvent} event */
  #holdPage = (event) => {
    if (["join", "paint"].includes(this.#plan.tool) || this.#grip?.part.node !== undefined)
      event.preventDefault();
  };

  /** @param {PointerEvent} event */
  #drag = (event) => {
    const grip = this.#grip;
    if (grip?.id !== event.pointerId) return;
    const [{ at }, { tool, move, paint }] = [this.#locate(event), this.#plan];
    grip.isDrag ||= distance(at, grip.from) > grip.reach / (tool === "join" ? 1.5 : 4);
    if (!grip.isDrag) return;
    if (tool === "paint") paint?.(grip.to, at, grip);
    if (tool === "move" && grip.part.node !== undefined) move(grip.part.node, at, grip);
    grip.to = at;
    this.#onChange();
  };

  /** @param {PointerEvent} event */
  #up = (event) => {
    const grip = this.#grip;
    if (grip?.id !== event.pointerId) return;
    const { tool, nodes, join, add, tapLink } = this.#plan;
    const { part, from, isDrag } = grip;
    const [start, end] = this.#ends(grip);
    const anchor = nodes[this.anchor ?? -1];
    if (tool === "paint" || (isDrag && tool !== "join")) return;
    if (isDrag) {
      if (start !== end && distance(start, end) > grip.reach) join?.(start, end);
      this.select({});
    } else if (tool === "erase") this.#remove(part);
    else if (part.link !== undefined) tapLink?.(part.link);
    else if (part.node !== undefined) tool === "join" && this.#joinAnchorTo(part.node);
    else if (tool === "join" && anchor) join?.(anchor, from);
    else add?.(from);
  };

  #letGo = () => {
    this.#grip = undefined;
    this.#onChange();
  };

  /** The first node that is picked becomes the anchor, and the second is joined to it. @param {number} node */
  #joinAnchorTo(node) {
    const { nodes, join } = this.#plan;
    const anchor = nodes[this.anchor ?? -1];
    if (anchor && node !== this.anchor) join?.(anchor, nodes[node]);
    this.select({ node }, anchor || !join ? undefined : node);
  }

  /** @param {Part} part */
  #remove(part) {
    const { nodes, links, remove } = this.#plan;
    if (!(nodes[part.node ?? -1] ?? links[part.link ?? -1])) return;
    this.select({});
    remove(part);
  }

  /** @param {KeyboardEvent & {currentTarget: SVGSVGElement}} event */
  #press = (event) => {
    const { nodes, step, move, tapLink } = this.#plan;
    const [{ node = -1, link }, { key }] = [this.selected, event];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in KEY_MOVES && nodes[node]) {
      const [right, up] = KEY_MOVES[key];
      move(node, { x: nodes[node].x + step * right, y: nodes[node].y + step * up }, `keys ${node}`);
    } else if (key === "Enter" || key === " ") {
      if (nodes[node]) this.#joinAnchorTo(node);
      else if (link !== undefined) tapLink?.(link);
    } else if (key === "Delete" || key === "Backspace") {
      // What has the focus is about to go.
      event.currentTarget.focus({ preventScroll: true });
      this.#remove(this.selected);
    } else if (key === "Escape") this.select({});
    else return;
    event.preventDefault();
  };
}
