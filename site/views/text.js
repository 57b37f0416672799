/** Numbers, legends and icons, set the same way everywhere. */
import { html } from "lit-html";

/** Outside these sizes, a number is written with a power of ten, such as 4e307. */
const [SMALLEST_PLAIN, LARGEST_PLAIN] = [1e-4, 1e9];

/** @type {Map<string, Intl.NumberFormat>} Making one is slow, and a replay writes numbers in every frame. */
const formats = new Map();

/** What rounds to zero has no sign. @param {number} value @param {Intl.NumberFormatOptions} options */
function formatted(value, options) {
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat("en", { ...options, signDisplay: "negative" });
  formats.set(key, format);
  return format.format(value).replaceAll("-", "−").replace("E", "e");
}

/** A number of any size, to at most `count` significant figures. @param {number} value @param {number} count */
export function significant(value, count) {
  const size = Math.abs(value);
  const isPlain = size === 0 || (size >= SMALLEST_PLAIN && size < LARGEST_PLAIN);
  return formatted(value, { maximumSignificantDigits: count, notation: isPlain ? "standard" : "scientific" });
}

/**
 * A number for reading: three figures or `digits` decimals, with a true minus sign. A dash stands for none, and
 * for NaN or an infinity, which is how an invalid score arrives.
 * @param {number | null | undefined} value @param {number} [digits]
 */
export function number(value, digits) {
  if (value == null || !Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  if (size >= LARGEST_PLAIN || (digits === undefined && size < 100)) return significant(value, 3);
  return formatted(value, { minimumFractionDigits: digits ?? 0, maximumFractionDigits: digits ?? 0 });
}

/** Ticks are round numbers, so this only hides the last bits of a binary fraction. */
export const TICK_FIGURES = 12;

/** About `count` round numbers within a range. @param {number} low @param {number} high @param {number} count */
export function roundTicks(low, high, count) {
  const ten = 10 ** Math.floor(Math.log10((high - low) / count));
  const step = ten * ([1, 2, 5].find((times) => (high - low) / (ten * times) <= count + 1) ?? 10);
  const [first, last] = [Math.ceil(low / step - 1e-9), Math.floor(high / step + 1e-9)];
  return Array.from({ length: last - first + 1 }, (_, n) => (first + n) * step);
}

/** For sorting scores: the highest first, and invalid ones last. @param {number} a @param {number} b */
export function highestFirst(a, b) {
  const [isValidA, isValidB] = [Number.isFinite(a), Number.isFinite(b)];
  return isValidA && isValidB ? b - a : Number(isValidB) - Number(isValidA);
}

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${number(count, 0)} ${count === 1 ? one : many}`;

/** Large figures under small labels. @param {Record<string, unknown>} figures */
export function stats(figures) {
  const items = Object.entries(figures).map(
    ([label, value]) =>
      html`<div><dt>${label}</dt><dd>${typeof value === "number" ? number(value) : value}</dd></div>`,
  );
  return html`<dl class="stats">${items}</dl>`;
}

/** @typedef {{label: string, colour: string, mark?: string, value?: string}} Key `mark` is "stroke" or "stroke dashed". */

/** @param {Key[]} keys */
export function legend(keys) {
  const items = keys.map(
    ({ label, colour, mark = "", value }) =>
      html`<li><i class="swatch ${mark}" style="--key: var(--${colour})"></i>${label} <b>${value}</b></li>`,
  );
  return html`<ul class="legend">${items}</ul>`;
}

const ICONS = {
  play: "M6 4v12l10-6z",
  pause: "M7 4v12M13 4v12",
  step: "M5 5v10l7-5zM15 5v10",
  fast: "M3 5v10l7-5zM11 5v10l7-5z",
  reset: "M4 4v4h4M4.5 8A6 6 0 1 1 4.3 12",
  code: "M7 6l-4 4 4 4M13 6l4 4-4 4",
  edit: "M4 16l1-4 8-8 3 3-8 8zM11.5 5.5l3 3",
  embed: "M3 4h14v12H3zM7 8h6v4H7z",
  open: "M9 4H4v12h12v-5M12 3h5v5M17 3l-7 7",
  undo: "M7 4 3 8l4 4M3 8h9a4 4 0 0 1 0 8H9",
  redo: "m13 4 4 4-4 4M17 8H8a4 4 0 0 0 0 8h3",
  bone: "m6.4 13.6 7.2-7.2M7 15a2 2 0 1 1-4 0 2 2 0 0 1 4 0M17 5a2 2 0 1 1-4 0 2 2 0 0 1 4 0",
  muscle: "M3 17Q7 7 17 3 13 13 3 17",
  move: "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2",
  erase: "m8 16-4.5-4.5 8-8L17 9l-7 7zM7 8l5.5 5.5M8 16h9",
  mirror: "M10 2v16M7 6v8H2zM13 6v8h5z",
  drop: "M10 3v10M6 9l4 4 4-4M4 17h12",
  close: "M5 5l10 10M15 5 5 15",
  dice: "M4 4h12v12H4zM7.5 7.5h.01M12.5 12.5h.01M10 10h.01",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  html`<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
