/** Edits the ground: a stroke draws it, and keys move its points. */
import { Board, through } from "../../../kit/board.js";
import { html, number, svg } from "../../../kit/index.js";

/** @typedef {[number, number][]} Ground Points from left to right, in metres. */

const BOX = { left: -3, bottom: -6, width: 24, height: 19 };
/** Heights are drawn up to this many times too tall, so that a finger can make a low step. */
const MOST_STRETCH = 3;
/** In metres: between the points of a stroke, a key's step, and between the marks of distance. */
const [SPACING, KEY_STEP, TICK] = [0.5, 0.1, 5];

/** @param {number} metres */
const rounded = (metres) => Math.round(100 * metres) / 100;

/** Level beyond its ends. @param {Ground} ground @param {number} left @param {number} right */
const outline = (ground, left, right, stretch = 1) =>
  through(
    ...[[left, ground[0][1]], ...ground, [right, ground[ground.length - 1][1]]].map(([x, y]) => ({
      x,
      y: stretch * y,
    })),
  );

/** A small picture. @param {Ground} ground */
export const groundPicture = (ground) =>
  html`<svg aria-hidden="true" viewBox="0 -5 12 8"><path class="land" d="${outline(ground, -99, 99, 2)}V9H-99" /></svg>`;

export class GroundEditor {
  hint = "Drag to draw the ground. Heights look taller here than they are.";
  #board;
  #onEdit;

  /** @param {() => unknown} update @param {(ground: Ground, gesture?: unknown) => unknown} onEdit */
  constructor(update, onEdit) {
    this.#board = new Board(update);
    this.#onEdit = onEdit;
  }

  /** @param {Ground} ground @param {unknown} corner */
  view(ground, corner) {
    const top = BOX.bottom + BOX.height;
    const stretch = Math.min(
      MOST_STRETCH,
      ...ground.map(([, y]) => (y > 0 ? top / y : y < 0 ? BOX.bottom / y : Infinity)),
    );
    /** @type {import("../../../kit/board.js").Plan["paint"]} */
    const paint = (from, to, gesture) => {
      const [first, last] = [from.x, to.x].map((x) => Math.round(x / SPACING)).sort((a, b) => a - b);
      /** @type {Ground} */
      const stroke = Array.from({ length: last - first + 1 }, (_, step) => {
        const x = SPACING * (first + step);
        const share = first === last ? 1 : Math.max(0, Math.min(1, (x - from.x) / (to.x - from.x)));
        const y = Math.max(BOX.bottom, Math.min(top, from.y + share * (to.y - from.y)));
        return [x, rounded(y / stretch)];
      });
      // The ground on either side stays as it is.
      const [left, right] = [SPACING * (first - 1), SPACING * (last + 1)];
      this.#onEdit(
        [
          ...ground.filter(([x]) => x < left),
          [left, heightAt(ground, left)],
          ...stroke,
          [right, heightAt(ground, right)],
          ...ground.filter(([x]) => x > right),
        ],
        gesture,
      );
    };
    const ticks = [0, 1, 2, 3, 4].map(
      (tick) => svg`<path class="grid" d="M${TICK * tick} -30V30" />
        <text transform="translate(${TICK * tick - 0.2} ${-BOX.bottom - 0.4}) scale(0.06)">${TICK * tick} m</text>`,
    );
    // Keys get a handle every two metres, which raises or lowers the ground there.
    const handles = Array.from({ length: 10 }, (_, place) => 2 * (place + 1));
    const board = this.#board.view({
      label: "The ground",
      box: BOX,
      backdrop: svg`<path class="land" d="${outline(ground, -99, 99, stretch)}V30H-99" />${ticks}
        <path class="flag" d="M0 ${-stretch * heightAt(ground, 0)}v-2.6l1.5 0.6-1.5 0.6" />`,
      nodes: handles.map((x) => ({
        x,
        y: stretch * heightAt(ground, x),
        label: `The ground at ${x} m, ${number(heightAt(ground, x), 1)} m high`,
        shape: "",
      })),
      links: [],
      tool: "paint",
      step: stretch * KEY_STEP,
      paint,
      move: (place, { y }, gesture) =>
        paint({ x: handles[place] - SPACING, y }, { x: handles[place] + SPACING, y }, gesture),
      remove: ({ node = 0 }) =>
        paint({ x: handles[node] - SPACING, y: 0 }, { x: handles[node] + SPACING, y: 0 }, undefined),
    });
    return html`<div class="easel draw-ground" data-picture>${board}<div class="corner">${corner}</div></div>`;
  }
}

/** @param {Ground} ground @param {number} x */
function heightAt(ground, x) {
  const after = ground.findIndex(([at]) => at > x);
  if (after <= 0) return ground[after < 0 ? ground.length - 1 : 0][1];
  const [[x0, y0], [x1, y1]] = [ground[after - 1], ground[after]];
  return rounded(y0 + ((y1 - y0) * (x - x0)) / (x1 - x0));
}
