/** How the Lab puts individuals, times, settings and failures into words. */

import { number } from "../../kit/index.js";
import { InputError, PythonStopped } from "../../runtime/python.js";
import { StorageError } from "../../runtime/storage/database.js";

/** @type {[string, number][]} */
const TIME_UNITS = [
  ["days", 86400],
  ["h", 3600],
  ["min", 60],
];

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1).replaceAll("_", " ");

/** An id ends in five digits, which count those born in one generation: 1200007 is #12-7. @param {number} id */
export const nameOf = (id) => `#${String(id).slice(0, -5)}-${Number(String(id).slice(-5))}`;

/** @param {number | undefined} value */
export const score = (value) => (value === undefined || Number.isFinite(value) ? number(value) : "invalid");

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

/** Python's refusals start with a setting's key or a file's name as often as with a word, so their case is kept. @param {unknown} error */
export function inWords(error) {
  if (error instanceof StorageError || error instanceof PythonStopped) return error.message;
  if (error instanceof InputError)
    return `That did not work: ${error.message.replace(/^This must/, "it must").replace(/\.$/, "")}.`;
  console.error(error);
  return `Something went wrong: ${String(error).trim().split("\n").at(-1)}`;
}
