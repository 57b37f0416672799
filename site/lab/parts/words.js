/** How the Lab puts individuals, settings and failures into words. */

import { number } from "../../kit/index.js";
import { InputError, PythonStopped } from "../../runtime/python.js";
import { StorageError } from "../../runtime/storage/database.js";

const ACRONYMS = new Map(Object.entries({ cma: "CMA-ES", neat: "NEAT", hyperneat: "HyperNEAT" }));

/** A key as a title. @param {string} key */
export const capitalised = (key) =>
  ACRONYMS.get(key) ?? key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");

/** These are amounts of energy, but their keys read as counts. */
const ENERGIES = new Map(
  Object.entries({
    eaten: "Energy eaten",
    plants: "Energy from plants",
    prey: "Energy from prey",
    lost: "Energy lost to bites",
    spent: "Energy spent",
  }),
);

/** @param {string} world @param {string} key Of one of its measures. */
export const measureName = (world, key) => (world === "ecosystem" && ENERGIES.get(key)) || capitalised(key);

/** An id ends in five digits, which count those born in one generation: 1200007 is #12-7. @param {number} id */
export const nameOf = (id) => `#${String(id).slice(0, -5)}-${Number(String(id).slice(-5))}`;

/** @param {number | undefined} value */
export const score = (value) => (value === undefined || Number.isFinite(value) ? number(value) : "invalid");

/** Python's refusals start with a setting's key or a file's name as often as with a word, so their case is kept. @param {unknown} error */
export function inWords(error) {
  if (error instanceof StorageError || error instanceof PythonStopped) return error.message;
  if (error instanceof InputError)
    return `That did not work: ${error.message.replace(/^This must/, "it must").replace(/\.$/, "")}.`;
  console.error(error);
  return `Something went wrong: ${String(error).trim().split("\n").at(-1)}`;
}
