/** Edits a body of the world `course`, for the page draw/ and the Lab. Python checks what comes of it. */
import { html, nothing, svg } from "lit-html";
import { icon, number } from "../views/text.js";
import { Board, distance, through, viewBox } from "./board.js";

/**
 * @typedef {import("./board.js").Point} Point
 * @typedef {Point & {id: number}} Node One that keeps its id keeps its part of the brain.
 * @typedef {{a: number, b: number, is_muscle: boolean}} Link Between the nodes with these ids.
 * @typedef {{nodes: Node[], links: Link[]}} Skeleton As in evolarium.browser.skeletons.
 * @typedef {(skeleton: Skeleton, gesture?: unknown) => unknown} OnEdit
 */

const TOOLS = /** @type {const} */ ({
  bone: { label: "Bone", hint: "Drag to draw a bone. A triangle of bones is rigid." },
  muscle: { label: "Muscle", hint: "Drag from node to node to draw a muscle." },
  move: { label: "Move", hint: "Drag a node to move it." },
  erase: { label: "Erase", hint: "Tap a node, a bone or a muscle to erase it." },
});
/** In metres: the grid that points snap to, a key's step, and how near two nodes are taken to be one. */
const [GRID, KEY_STEP, SAME_SPOT] = [0.05, 0.1, 0.07];
const [LEAST_WIDTH, ASPECT, MARGIN] = [2.7, 1.25, 0.3];
const NEW_LINK_METRES = 0.5;
/** A new node up to this far under the floor is put on it. Any lower, the floor gives way and the whole view moves. */
const SINKING_METRES = 0.2;

/** @param {Point} at */
const snapped = ({ x, y }) => ({
  x: Math.round(x / GRID) / (1 / GRID),
  y: Math.round(y / GRID) / (1 / GRID),
});
/** @param {Point} at */
const mirrored = ({ x, y }) => ({ x: -x, y });

/** Centred on the mirror's line, with room to draw on every side. @param {Point[]} nodes */
function boxAround(nodes, least = LEAST_WIDTH, margin = MARGIN) {
  const bottom = Math.min(0, ...nodes.map(({ y }) => y)) - margin;
  const widths = nodes.map(({ x, y }) =>
    Math.max(2 * (Math.abs(x) + margin), ASPECT * (y + margin - bottom)),
  );
  const width = Math.max(least, ...widths);
  return { left: -width / 2, bottom, width, height: width / ASPECT };
}

/** A muscle is a spindle, so that its shape tells it from a bone. @param {Point} a @param {Point} b @param {boolean} isMuscle */
function linkShape(a, b, isMuscle) {
  if (!isMuscle) return svg`<path class="bone" d=${through(a, b)} />`;
  const bulge = 0.09 / (distance(a, b) || 1);
  /** @param {number} side */
  const control = (side) =>
    `${(a.x + b.x) / 2 + side * (a.y - b.y)} ${-(a.y + b.y) / 2 + side * (a.x - b.x)}`;
  return svg`<path class="muscle" d="M${a.x} ${-a.y}Q${control(bulge)} ${b.x} ${-b.y}Q${control(-bulge)} ${a.x} ${-a.y}" />`;
}

/** Muscles lie under bones. @param {Skeleton} skeleton */
function linksOf({ nodes, links }) {
  const ids = nodes.map(({ id }) => id);
  return links
    .map((link) => ({ link, a: ids.indexOf(link.a), b: ids.indexOf(link.b) }))
    .sort((one, other) => Number(other.link.is_muscle) - Number(one.link.is_muscle))
    .map(({ link, a, b }) => ({
      link,
      a,
      b,
      label: `${link.is_muscle ? "Muscle" : "Bone"} from ${a} to ${b}`,
      shape: linkShape(nodes[a], nodes[b], link.is_muscle),
    }));
}

/** A small picture. @param {Skeleton} skeleton */
export const skeletonPicture = (skeleton) =>
  html`<svg class="skeleton" aria-hidden="true" viewBox=${viewBox(boxAround(skeleton.nodes, 0.5, 0.1))}>
    ${linksOf(skeleton).map(({ shape }) => shape)}${skeleton.nodes.map(({ x, y }) => svg`<circle cx=${x} cy=${-y} r="0.06" />`)}
  </svg>`;

export class SkeletonEditor {
  /** @type {keyof typeof TOOLS} */
  tool = "bone";
  mirrors = false;
  /** @type {{gesture: unknown, id?: number}} The mirror image of the node that is being moved. */
  #twin = { gesture: undefined };
  #skeleton = /** @type {Skeleton} */ ({});
  #floor = 0;
  #board;
  #update;
  #onEdit;

  /** @param {() => unknown} update Renders its owner. @param {OnEdit} onEdit It is given a new skeleton. */
  constructor(update, onEdit) {
    this.#board = new Board(update);
    this.#update = update;
    this.#onEdit = onEdit;
  }

  get hint() {
    return this.#board.anchor === undefined ? TOOLS[this.tool].hint : "Now pick the other end.";
  }

  /** After the skeleton has been replaced, as by undo. */
  deselect() {
    this.#board.select({});
  }

  /** @param {(skeleton: Skeleton) => unknown} change It is given a copy. @param {unknown} [gesture] */
  #edit(change, gesture) {
    const copy = structuredClone(this.#skeleton);
    change(copy);
    if (JSON.stringify(copy) === JSON.stringify(this.#skeleton)) return;
    this.#skeleton = copy;
    this.#onEdit(copy, gesture);
  }

  /** The points as they are and, with the mirror on, reflected. @param {Point[]} points */
  #bothSides(...points) {
    return this.mirrors ? [points, points.map(mirrored)] : [points];
  }

  /** @param {Point} at */
  #snap({ x, y }) {
    return snapped({
      x: this.mirrors && Math.abs(x) < KEY_STEP - GRID / 2 ? 0 : x,
      y: y > this.#floor - SINKING_METRES ? Math.max(y, this.#floor) : y,
    });
  }

  /** The node that is there, or else a new one. @param {Skeleton} skeleton @param {Point} at */
  #nodeAt({ nodes }, at) {
    const spot = this.#snap(at);
    const there = nodeNear(nodes, at) ?? nodeNear(nodes, spot);
    return there ?? nodes[nodes.push({ ...spot, id: 1 + Math.max(0, ...nodes.map(({ id }) => id)) }) - 1];
  }

  /** A link that is there already changes its kind. @param {Point} from @param {Point} to */
  #join(from, to) {
    this.#edit((skeleton) => {
      for (const ends of this.#bothSides(from, to)) {
        const [a, b] = ends.map((end) => this.#nodeAt(skeleton, end).id);
        const link = linkBetween(skeleton, a, b);
        if (link) link.is_muscle = this.tool === "muscle";
        else if (a !== b) skeleton.links.push({ a, b, is_muscle: this.tool === "muscle" });
      }
    });
    this.#drawOnFrom(to);
  }

  /** @param {Point} at */
  #drawOnFrom(at) {
    const { nodes } = this.#skeleton;
    const node = nodes.indexOf(this.#nodeAt(this.#skeleton, at));
    this.#board.select({ node }, node);
  }

  /** @param {Point} at */
  #add(at) {
    this.#edit((skeleton) => this.#bothSides(at).map(([spot]) => this.#nodeAt(skeleton, spot)));
    this.#drawOnFrom(at);
  }

  /** For keys: a new node, joined to the selected one, where there is most room. It takes the focus. @param {Element} root */
  #grow(root) {
    const { nodes } = this.#skeleton;
    const from = nodes[this.#board.selected.node ?? -1] ?? nodes.at(-1);
    if (from) {
      const spots = Array.from({ length: 8 }, (_, turn) => ({
        x: from.x + NEW_LINK_METRES * Math.cos((turn * Math.PI) / 4),
        y: Math.max(0, from.y + NEW_LINK_METRES * Math.sin((turn * Math.PI) / 4)),
      }));
      const room = spots.map((spot) => Math.min(...nodes.map((node) => distance(node, spot))));
      this.#join(from, spots[room.indexOf(Math.max(...room))]);
    } else this.#add({ x: 0, y: NEW_LINK_METRES });
    const { node = 0 } = this.#board.selected;
    this.#board.select({ node });
    queueMicrotask(() => /** @type {SVGElement} */ (root.querySelectorAll(".board .node")[node])?.focus());
  }

  /** @param {number} place @param {Point} to @param {unknown} gesture */
  #move(place, to, gesture) {
    this.#edit(({ nodes }) => {
      const node = nodes[place];
      if (gesture !== this.#twin.gesture) this.#twin = { gesture, id: nodeNear(nodes, mirrored(node))?.id };
      const twin = this.mirrors && nodes.find(({ id }) => id === this.#twin.id);
      Object.assign(node, twin === node ? snapped({ x: 0, y: to.y }) : snapped(to));
      if (twin && twin !== node) Object.assign(twin, mirrored(node));
    }, gesture);
  }

  /** @param {Point[]} points A node, or the ends of a link. */
  #remove(points) {
    this.#edit((skeleton) => {
      for (const side of this.#bothSides(...points)) {
        const ids = side.map((at) => nodeNear(skeleton.nodes, at)?.id);
        skeleton.links = skeleton.links.filter(({ a, b }) => !ids.every((id) => id === a || id === b));
        // A node goes with its last link.
        const ends = skeleton.links.flatMap(({ a, b }) => [a, b]);
        skeleton.nodes = skeleton.nodes.filter(({ id }) => ends.includes(id) || !ids.includes(id));
      }
    });
  }

  /** @param {keyof typeof TOOLS} tool */
  #use(tool) {
    this.tool = tool;
    this.#board.select(this.#board.selected);
  }

  /** @param {Skeleton} skeleton @param {unknown} [corner] Buttons for the corner of the picture. */
  view(skeleton, corner) {
    this.#skeleton = skeleton;
    const [{ nodes }, links, box] = [skeleton, linksOf(skeleton), boxAround(skeleton.nodes)];
    this.#floor = box.bottom + MARGIN;
    const joins = this.tool === "bone" || this.tool === "muscle";
    /** @param {keyof typeof TOOLS} tool */
    const toolButton = (tool) =>
      html`<button type="button" data-tool=${tool} aria-pressed=${tool === this.tool} @click=${() => this.#use(tool)}>${icon(tool)}${TOOLS[tool].label}</button>`;
    const toggleMirror = () => {
      this.mirrors = !this.mirrors;
      this.#update();
    };
    /** @param {KeyboardEvent & {currentTarget: Element}} event */
    const press = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "n") this.#grow(event.currentTarget);
      else if (event.key === "b") this.#use("bone");
      else if (event.key === "m") this.#use("muscle");
    };
    /** @param {{currentTarget: Element}} event */
    const grow = ({ currentTarget }) => this.#grow(currentTarget.parentElement ?? currentTarget);
    /** @param {number} link */
    const endsOf = (link) => [nodes[links[link].a], nodes[links[link].b]];
    const board = this.#board.view({
      label: "The body",
      box,
      backdrop: svg`<path class="grid" d=${gridLines(box)} />
        <rect class="floor" x=${box.left - box.width} y=${-box.bottom - MARGIN + 0.06} width=${3 * box.width} height=${box.height} />
        ${this.mirrors ? svg`<path class="axis" d=${through({ x: 0, y: box.bottom }, { x: 0, y: box.bottom + box.height })} />` : nothing}`,
      nodes: nodes.map(({ x, y }, place) => ({
        x,
        y,
        label: `Node ${place}, at x ${number(x, 2)}, y ${number(y, 2)}`,
        shape: svg`<circle r="0.07" /><text transform="scale(0.007)">${place}</text>`,
      })),
      links,
      tool: joins ? "join" : /** @type {"move" | "erase"} */ (this.tool),
      step: KEY_STEP,
      move: (node, to, gesture) => this.#move(node, to, gesture),
      join: (from, to) => this.#join(from, to),
      add: (at) => joins && this.#add(at),
      tapLink: (link) => {
        if (joins) this.#join(endsOf(link)[0], endsOf(link)[1]);
        this.deselect();
      },
      remove: ({ node, link = 0 }) => this.#remove(node === undefined ? endsOf(link) : [nodes[node]]),
      preview: (from, to) =>
        svg`<g class="preview">${this.#bothSides(from, to).map(([a, b]) => linkShape(a, b, this.tool === "muscle"))}</g>`,
    });
    return html`<div class="skeleton-editor" @keydown=${press}>
      <div class="tools" role="group" aria-label="Tools">
        ${/** @type {(keyof typeof TOOLS)[]} */ (Object.keys(TOOLS)).map(toolButton)}
        <button type="button" aria-pressed=${this.mirrors} @click=${toggleMirror}>${icon("mirror")}Mirror</button>
      </div>
      <div class="easel skeleton" data-picture>
        <button type="button" class="for-keys" @click=${grow}>Add a node (N). Arrows move it, Enter on two joins them, and Delete erases</button>
        ${board}<div class="corner">${corner}</div>
      </div>
    </div>`;
  }
}

/** @param {Node[]} nodes @param {Point} at */
const nodeNear = (nodes, at) =>
  nodes.filter((node) => distance(node, at) < SAME_SPOT).sort((a, b) => distance(a, at) - distance(b, at))[0];

/** @param {Skeleton} skeleton @param {number} a @param {number} b */
const linkBetween = ({ links }, a, b) =>
  links.find((link) => (link.a === a && link.b === b) || (link.a === b && link.b === a));

/** Every quarter of a metre, and well past the box, which the picture may be wider or taller than. @param {import("./board.js").Box} box */
function gridLines({ width }) {
  const reach = Math.ceil(width);
  const steps = Array.from({ length: 8 * reach + 1 }, (_, step) => step / 4 - reach);
  return steps.map((at) => `M${at} ${-reach}V${reach}M${-reach} ${at}H${reach}`).join("");
}
