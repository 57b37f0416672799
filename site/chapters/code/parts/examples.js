/** What the editor shows until something is typed. */
import { PythonStopped } from "../../../runtime/python.js";

/** @type {Record<string, {title: string, mode: string}>} All but the formula are files in examples/. */
export const EXAMPLES = {
  flappy: { title: "Flappy Bird", mode: "world" },
  compiled_flappy: { title: "A compiled game", mode: "world" },
  maze: { title: "A maze", mode: "world" },
  formula: { title: "A fitness formula", mode: "formula" },
  operators: { title: "A set of operators", mode: "operators" },
};

/** @type {Record<string, string>} Any other world starts with its own fitness. */
const FORMULAS = {
  pellets: "# The same chase, on as little effort as possible.\n100 * pellets + progress - 60 * effort",
  snake: "# Stay alive, and never mind the food.\nmoves",
  walker: "# Walk backwards.\n-distance",
};

/** @param {string} world */
export const exampleFormula = (world) => FORMULAS[world] ?? "fitness";

/** @returns {Promise<Record<string, string>>} The text of each file, by its key. */
export async function fetchExamples() {
  const names = Object.keys(EXAMPLES).filter((name) => name !== "formula");
  const texts = names.map(async (name) => {
    const response = await fetch(new URL(`../../../examples/${name}.py`, import.meta.url)).catch(() => {});
    if (!response?.ok)
      throw new PythonStopped("The examples did not load. Check the connection and try again.");
    return [name, await response.text()];
  });
  return Object.fromEntries(await Promise.all(texts));
}
