/** A widget's inputs: one table that drives its attributes, its part of the URL and its controls. */
import { InputError } from "../runtime/python.js";

/**
 * @typedef {object} Input
 * @property {any} value The default. Its type is the input's: number, boolean, string, or JSON for any other.
 * @property {string} [label] An input without one gets no control.
 * @property {string} [help]
 * @property {string} [unit]
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step] A step of 1 asks for a whole number.
 * @property {boolean} [log] The slider moves by ratios; `min` must be above 0.
 * @property {Record<string, string>} [choices] Each value with its label.
 */

/** `binWidth` is the attribute `bin-width`. @param {string} key */
export const attributeName = (key) => key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** @param {unknown} value */
export const toText = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));

/**
 * The value that an attribute or a link gives, held to the same limits as the control.
 * @param {string} key @param {Input} input @param {string} text
 */
export function fromText(key, { value, choices, min = -Infinity, max = Infinity, step }, text) {
  /** @param {string} wanted */
  const refusal = (wanted) =>
    new InputError(`${attributeName(key)} must be ${wanted}, not “${text.slice(0, 60)}”.`, key);
  if (typeof value === "string") {
    if (choices && !Object.hasOwn(choices, text)) throw refusal(`one of ${Object.keys(choices).join(", ")}`);
    return text;
  }
  if (typeof value === "boolean") {
    if (!["", "true", "false"].includes(text)) throw refusal("true or false");
    return text !== "false";
  }
  if (typeof value === "number") {
    const number = text.trim() ? Number(text) : Number.NaN;
    if (!Number.isFinite(number)) throw refusal("a number");
    if (step === 1 && !Number.isInteger(number)) throw refusal("a whole number");
    if (number < min || number > max) throw refusal(`from ${min} to ${max}`);
    return number;
  }
  try {
    return JSON.parse(text);
  } catch {
    throw refusal("JSON");
  }
}

/** Safari refuses a page that rewrites its address many times a second. */
const ADDRESS_DELAY_MS = 300;
/** @type {Map<string, string | null>} */
const unwritten = new Map();
let timer = 0;

/** Put a parameter in the page's address, or take it out. @param {string} name @param {string | null} text */
export function writeAddress(name, text) {
  unwritten.set(name, text);
  clearTimeout(timer);
  timer = setTimeout(() => {
    const url = new URL(location.href);
    for (const [name, text] of unwritten) {
      if (text === null) url.searchParams.delete(name);
      else url.searchParams.set(name, text);
    }
    unwritten.clear();
    history.replaceState(history.state, "", url);
  }, ADDRESS_DELAY_MS);
}
