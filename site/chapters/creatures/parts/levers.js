/** The benchmark's steps from the original recipe to the default, as site/data/levers.json has them. */

import { html, nothing, number } from "../../../kit/index.js";
import { fetchData } from "../../../runtime/showcase.js";

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {string} note
 * @property {Record<string, unknown>} settings What it lays over the step before. The first lies over `original`.
 * @property {number[]} seeds
 * @property {number[]} pellets The population's mean on unseen episodes, for each seed.
 * @property {number[]} curve The population's mean pellets by generation, as a mean of the seeds.
 *
 * @typedef {{generations: number, steps: Step[]}} Levers
 */

/** @returns {Promise<Levers>} */
export async function fetchLevers() {
  return (await fetchData("levers.json")).json();
}

/** @param {number[]} values */
export const meanOf = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** A bar to the mean and a dot for each seed, on a scale of whole pellets. @param {number[]} pellets @param {number} most */
export function seedDots(pellets, most, { axis = false } = {}) {
  const ticks = Array.from(
    { length: most + 1 },
    (_, tick) => html`<b style="--at: ${tick / most}">${axis ? tick : nothing}</b>`,
  );
  return html`<span class="seed-dots" ?data-axis=${axis} style="--share: ${meanOf(pellets) / most}" role="img"
    aria-label="Pellets by seed: ${pellets.map((one) => number(one, 2)).join(", ")}">
    ${ticks}${pellets.map((one) => html`<i style="--at: ${one / most}" title=${number(one, 2)}></i>`)}
  </span>`;
}
