/** A widget's inputs: one table that drives its attributes, its part of the URL and its controls. */
import { InputError, widgetPython } from "../runtime/python.js";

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
function fromText(key, { value, choices, min = -Infinity, max = Infinity, step }, text) {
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

/** Python reads what a person types, such as "50%" or "1,000". @param {Input} input @param {string} text @returns {Promise<number>} */
export const readNumber = ({ min, max, step }, text, python = widgetPython()) =>
  python.call("fields.number", { text, low: min, high: max, whole: step === 1 });

/** An attribute or a link may give whatever the control takes. @param {string} key @param {Input} input @param {string} text */
export async function readInput(key, input, text) {
  if (typeof input.value !== "number" || !Number.isNaN(Number(text)) || !/\d/.test(text))
    return fromText(key, input, text);
  return readNumber(input, text).catch((error) => {
    throw error instanceof InputError
      ? new InputError(error.message.replace(/^This/, attributeName(key)), key)
      : error;
  });
}
