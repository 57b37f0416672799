/** Vertical rules on a chart, each with its label at its top. */
import { colour, font } from "./theme.js";

const [ROWS, ROW_PIXELS, GAP_PIXELS] = [4, 13, 5];
/** Rules that are closer than this look like one, so they share a label. */
const SAME_PIXELS = 3;

/**
 * Labels point towards the middle, each in the highest row that is free. The outermost are placed first,
 * so that the rules further in start below them. One that finds no room has no text.
 * @param {{at: number, label?: string}[]} marks `at` is in pixels.
 * @param {{left: number, right: number}} plot @param {(text: string) => number} widthOf
 */
export function placeMarks(marks, { left, right }, widthOf) {
  /** @type {{at: number, labels: Set<string>}[]} */
  const rules = [];
  for (const { at, label } of marks.toSorted((a, b) => a.at - b.at)) {
    if (at - (rules.at(-1)?.at ?? -Infinity) >= SAME_PIXELS) rules.push({ at, labels: new Set() });
    if (label) rules.at(-1)?.labels.add(label);
  }
  const middle = (left + right) / 2;
  /** @type {{at: number, text: string, row: number, from: number, to: number}[]} */
  const placed = [];
  for (const { at, labels } of rules.sort((a, b) => Math.abs(b.at - middle) - Math.abs(a.at - middle))) {
    const text = [...labels].join(", ");
    const width = Math.min(widthOf(text), Math.max(at - left, right - at) - GAP_PIXELS);
    const from = at > middle ? at - GAP_PIXELS - width : at + GAP_PIXELS;
    const to = from + width;
    const near = placed.filter(
      (one) => one.text && one.from < to + 2 * GAP_PIXELS && from < one.to + 2 * GAP_PIXELS,
    );
    const row = [...Array(ROWS).keys()].find((free) => near.every((one) => one.row !== free));
    placed.push({ at, text: row === undefined ? "" : text, row: text ? (row ?? ROWS) : 0, from, to });
  }
  return placed;
}

/**
 * @param {CanvasRenderingContext2D} context Scaled to CSS pixels. @param {{at: number, label?: string}[]} marks
 * @param {{left: number, right: number, top: number, bottom: number}} plot
 */
export function drawMarks(context, marks, plot) {
  context.save();
  Object.assign(context, { font: font(11, 500), textAlign: "left", textBaseline: "top" });
  Object.assign(context, { fillStyle: colour("ink", 0.75), strokeStyle: colour("surface", 0.9) });
  Object.assign(context, { lineWidth: 3, lineJoin: "round" });
  context.setLineDash([]);
  const placed = placeMarks(marks, plot, (text) => context.measureText(text).width);
  const topOf = (/** @type {number} */ row) => plot.top + ROW_PIXELS * row;
  for (const { at, row } of placed) context.fillRect(Math.round(at), topOf(row), 1, plot.bottom - topOf(row));
  for (const { text, row, from, to } of placed) {
    context.strokeText(text, from, topOf(row), to - from);
    context.fillText(text, from, topOf(row), to - from);
  }
  context.restore();
}
