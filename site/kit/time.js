/** Lengths of time, in words. */

import { number } from "../views/text.js";

/** @type {[string, number][]} */
const TIME_UNITS = [
  ["days", 86400],
  ["h", 3600],
  ["min", 60],
];

/** @param {number} seconds */
export function duration(seconds) {
  const [unit, size] = TIME_UNITS.find(([, size]) => seconds >= 2 * size) ?? ["s", 1];
  return `${number(seconds / size, 0)} ${unit}`;
}

/** @param {number} time In ms since 1970. */
export function ago(time) {
  const seconds = (Date.now() - time) / 1000;
  return seconds < 10 ? "just now" : `${duration(seconds)} ago`;
}
