/** The grid of MAP-Elites: a cell for each way of behaving, coloured by the fitness of the best that behaves so. */
import { html, nothing, render } from "lit-html";
import { pointer } from "./canvas.js";
import { counted, number, roundTicks, significant, TICK_FIGURES } from "./text.js";
import { colour, font, mix, useStyles } from "./theme.js";

/**
 * @typedef {{measure: string, low: number, high: number, cells: number}} Axis
 * @typedef {{id: number, column: number, row: number, scores: Record<string, number>, tests: number}} Cell
 * @typedef {{generation: number, x?: Axis, y?: Axis, cells: Cell[], waiting: number}} Grid Its cells come fittest first.
 * @typedef {import("./canvas.js").Size} Size
 *
 * @typedef {object} Options
 * @property {(cell: Cell) => void} [onPick] Called for a click, a tap, Enter or Space.
 * @property {number} [picked] The id of the one to ring.
 * @property {Record<string, string>} [labels] Words for `fitness` and the measures, in place of their names.
 * @property {number} [height] In pixels. By default it follows the width.
 */

useStyles("views/map.css");

const SHADES = ["scale-0", "scale-1", "scale-2", "scale-3", "scale-4"];
/** So that a few disasters do not leave one colour for all the rest, this share of the cells has the lowest. */
const LOWEST_SHARE = 0.05;
const MARGIN = { top: 4, right: 12, bottom: 38, left: 58 };
const [TICK_SPACING_PIXELS, FINGER_PIXELS] = [64, 24];
/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/** @param {number} share From 0 to 1. */
function shade(share) {
  const along = Math.min(1, Math.max(0, share)) * (SHADES.length - 1);
  const step = Math.min(Math.floor(along), SHADES.length - 2);
  return colour(mix(SHADES[step], SHADES[step + 1], along - step));
}

/** The fitness at each end of the colours. @param {Cell[]} cells */
function fitnessRange(cells) {
  const at = (/** @type {number} */ place) => cells.at(place)?.scores.fitness ?? NaN;
  return { low: at(-1 - Math.floor(LOWEST_SHARE * cells.length)), high: at(0), least: at(-1) };
}

/** The cell with the least cost, if any has a finite one. @param {Cell[]} cells @param {(cell: Cell) => number} cost */
function cheapest(cells, cost) {
  let [best, least] = [/** @type {Cell | undefined} */ (undefined), Infinity];
  for (const cell of cells) if (cost(cell) < least) [best, least] = [cell, cost(cell)];
  return best;
}

class MapElement extends HTMLElement {
  #spec = /** @type {Options & {grid: Grid}} */ ({});
  /** @type {{column: number, row: number} | undefined} Where the pointer or the keys are. It outlasts a cell's elite. */
  #cursor;

  /** @param {Options & {grid: Grid}} spec */
  set spec(spec) {
    this.#spec = spec;
    this.#render();
  }

  get #pointed() {
    const at = this.#cursor;
    return this.#spec.grid.cells.find(({ column, row }) => column === at?.column && row === at.row);
  }

  get #picked() {
    return this.#spec.grid.cells.find(({ id }) => id === this.#spec.picked);
  }

  /** @param {string} name */
  #label(name) {
    const { labels = {} } = this.#spec;
    return Object.hasOwn(labels, name)
      ? labels[name]
      : name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
  }

  /** The plot's box, and a cell's place in it. @param {Size} size */
  #layout({ width, height }) {
    const { x, y } = this.#spec.grid;
    const [left, bottom] = [y ? MARGIN.left : MARGIN.right, height - MARGIN.bottom];
    const [wide, tall] = [width - left - MARGIN.right, bottom - MARGIN.top];
    const [across, up] = [wide / (x?.cells ?? 1), tall / (y?.cells ?? 1)];
    /** @param {{column: number, row: number}} cell @returns {[number, number, number, number]} */
    const box = ({ column, row }) => [left + column * across, bottom - (row + 1) * up, across, up];
    return { left, bottom, wide, tall, across, up, box };
  }

  /** @param {CanvasRenderingContext2D} context @param {Size} size */
  #draw(context, size) {
    const { x, y, cells } = this.#spec.grid;
    const { left, bottom, wide, tall, across, up, box } = this.#layout(size);
    const { low, high } = fitnessRange(cells);
    const gap = Math.min(across, up) >= 7 ? 1 : 0;
    /** @param {{column: number, row: number}} cell */
    const fill = (cell) => {
      const [x, y, width, height] = box(cell);
      const [x0, y0, x1, y1] = [x, y, x + width, y + height].map(Math.round);
      context.fillRect(x0, y0, x1 - x0 - gap, y1 - y0 - gap);
    };
    context.fillStyle = colour("line", 0.45);
    for (let column = 0; column < (x?.cells ?? 1); column++)
      for (let row = 0; row < (y?.cells ?? 1); row++) fill({ column, row });
    for (const cell of cells) {
      // Halved, so that no difference can overflow.
      context.fillStyle = shade(high > low ? (cell.scores.fitness / 2 - low / 2) / (high / 2 - low / 2) : 1);
      fill(cell);
    }
    context.textAlign = "center";
    context.textBaseline = "middle";
    if (cells.length) {
      const [x, y] = box(cells[0]);
      context.fillStyle = colour("surface");
      context.font = font(Math.min(16, 0.85 * Math.min(across, up)));
      context.fillText("★", x + (across - gap) / 2, y + up / 2);
    }
    for (const [cell, name] of /** @type {const} */ ([
      [this.#pointed, "ink"],
      [this.#picked, "changed"],
    ])) {
      if (!cell) continue;
      for (const [stroke, lineWidth] of /** @type {const} */ ([
        ["surface", 5],
        [name, 2.5],
      ])) {
        Object.assign(context, { strokeStyle: colour(stroke), lineWidth });
        context.strokeRect(...box(cell));
      }
    }
    if (x) this.#drawAxis(context, x, wide, 0, [left, bottom], [12, 30]);
    if (y) this.#drawAxis(context, y, tall, -Math.PI / 2, [left, bottom], [-6, 8 - MARGIN.left]);
  }

  /**
   * @param {CanvasRenderingContext2D} context @param {Axis} axis @param {number} length @param {number} angle
   * @param {[number, number]} origin @param {[number, number]} offsets Of its numbers and its name, from the plot's edge.
   */
  #drawAxis(context, { measure, low, high }, length, angle, [left, bottom], [toNumbers, toName]) {
    context.save();
    context.translate(left, bottom);
    context.fillStyle = colour("muted");
    context.font = font(11);
    context.textAlign = angle ? "right" : "center";
    for (const tick of roundTicks(low, high, Math.max(2, Math.floor(length / TICK_SPACING_PIXELS)))) {
      const [along, text] = [(length * (tick - low)) / (high - low), significant(tick, TICK_FIGURES)];
      if (angle) context.fillText(text, toNumbers, Math.max(-along, 2 - length), MARGIN.left - 22);
      else context.fillText(text, along, toNumbers, TICK_SPACING_PIXELS - 8);
    }
    context.rotate(angle);
    context.textAlign = "center";
    context.fillStyle = colour("ink");
    context.font = font(12, 500);
    context.fillText(this.#label(measure), length / 2, toName, length);
    context.restore();
  }

  /** The filled cell under a pointer, or else the nearest within `reach` pixels. @param {MouseEvent} event */
  #near(event, reach = 0) {
    const { x, y, ...size } = pointer(event);
    const { box } = this.#layout(size);
    return cheapest(this.#spec.grid.cells, (cell) => {
      const [left, top, width, height] = box(cell);
      const gap = Math.hypot(Math.max(left - x, x - left - width, 0), Math.max(top - y, y - top - height, 0));
      return gap <= reach ? gap : Infinity;
    });
  }

  /** @param {Cell} [cell] */
  #point(cell) {
    if (cell?.column === this.#cursor?.column && cell?.row === this.#cursor?.row) return;
    this.#cursor = cell;
    this.#render();
  }

  /** @param {Cell} [cell] */
  #pick(cell) {
    this.#point(cell);
    if (cell) this.#spec.onPick?.(cell);
  }

  /** An arrow goes to the nearest filled cell on that side, so that every one can be reached. @param {KeyboardEvent} event */
  #press(event) {
    const { cells } = this.#spec.grid;
    const [from, move] = [this.#cursor ?? this.#picked, MOVES[event.key]];
    if (event.key === "Enter" || event.key === " ") this.#pick(this.#pointed ?? this.#picked ?? cells[0]);
    else if (event.key === "Home" || (move && !from)) this.#point(cells[0]);
    else if (move && from) {
      const next = cheapest(cells, ({ column, row }) => {
        const [right, up] = [column - from.column, row - from.row];
        const [ahead, aside] = [right * move[0] + up * move[1], Math.abs(right * move[1] + up * move[0])];
        return ahead > 0 ? ahead + 3 * aside : Infinity;
      });
      if (next) this.#point(next);
    } else return;
    event.preventDefault();
  }

  /** @param {Cell} cell */
  #readout({ scores }) {
    const { x, y } = this.#spec.grid;
    const names = ["fitness", x?.measure ?? [], y?.measure ?? []].flat();
    return names.map((name) => html`<span>${this.#label(name)} <b>${number(scores[name])}</b></span> `);
  }

  #render() {
    const { grid, height, onPick } = this.#spec;
    const { x, y, cells, waiting } = grid;
    const { low, high, least } = fitnessRange(cells);
    const filled = x
      ? `${number(cells.length, 0)} of ${counted(x.cells * (y?.cells ?? 1), "cell")}`
      : "No cells yet";
    const measures = [x, y].flatMap((axis) => (axis ? this.#label(axis.measure) : [])).join(" and ");
    const [pointed, shown] = [this.#pointed, this.#pointed ?? this.#picked];
    const shape = height ? `height: ${height}px` : y || !x ? "" : "height: 6rem";
    /** @type {import("./canvas.js").Draw} */
    const draw = (context, size) => this.#draw(context, size);
    render(
      html`<div class="map-head">
          <span>${filled}${waiting ? `, and ${number(waiting, 0)} to score again` : ""}</span>
          ${cells.length ? html`<span class="map-scale">${this.#label("fitness")} <b>${least < low ? "≤ " : ""}${number(low)}</b><i role="img" aria-label="to"></i><b>${number(high)} ★</b></span>` : nothing}
        </div>
        <ui-canvas role="application" tabindex="0" style=${shape} ?data-pickable=${Boolean(pointed && onPick)}
          aria-label="The map of ${measures || "elites"}. Arrow keys move among its cells${onPick ? ", and Enter picks one" : ""}."
          .draw=${draw}
          @pointermove=${(/** @type {PointerEvent} */ event) => event.pointerType === "touch" || this.#point(this.#near(event))}
          @pointerleave=${() => this.#point()}
          @blur=${() => this.#point()}
          @click=${(/** @type {MouseEvent} */ event) => this.#pick(this.#near(event, FINGER_PIXELS))}
          @keydown=${(/** @type {KeyboardEvent} */ event) => this.#press(event)}></ui-canvas>
        <p class="map-readout" role="status" aria-live=${pointed ? "polite" : "off"}>${shown ? this.#readout(shown) : nothing}</p>`,
      this,
    );
  }
}
customElements.define("ui-map", MapElement);

/** A map in a template. @param {Grid} grid From `session.map()`. @param {Options} [options] */
export const eliteMap = (grid, options = {}) => html`<ui-map .spec=${{ ...options, grid }}></ui-map>`;
